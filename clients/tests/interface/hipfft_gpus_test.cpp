// hipFFT on several GPUs: the host's numbered devices, or one card that stands for several.
#include <numeric>

#include "tests/helpers/expectations.h"
#include "tests/helpers/hipfft_arrays.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::client {
namespace {

struct Shape {
  std::vector<int> n;
  int batch = 1;
  hipfftType type = HIPFFT_Z2Z;
  int stride = 0;  // 0 for no embeds

  [[nodiscard]] bool has_reals(bool is_input) const { return type == (is_input ? HIPFFT_D2Z : HIPFFT_Z2D); }
  [[nodiscard]] int row(bool is_input) const {
    return type == HIPFFT_Z2Z || has_reals(is_input) ? n.back() : n.back() / 2 + 1;
  }
  [[nodiscard]] size_t rows() const {
    return std::accumulate(n.begin(), n.end() - 1, batch, std::multiplies());
  }
  [[nodiscard]] size_t reals(bool is_input) const {
    return rows() * row(is_input) * (has_reals(is_input) ? 1 : 2) * std::max(1, stride);
  }

  // With no GPUs, it is an ordinary plan. Returns the work sizes.
  std::vector<size_t> plan(hipfftHandle handle, int count) const {
    std::vector<int> gpus(count), lengths = n, inembed = n, onembed = n;
    if (!uses_gpu()) std::iota(gpus.rbegin(), gpus.rend(), 0);
    if (count != 0) require_success(hipfftXtSetGPUs(handle, count, gpus.data()));
    require_success(hipfftExtPlanScaleFactor(handle, 0.5));
    inembed.back() = row(true);
    onembed.back() = row(false);
    std::vector<size_t> sizes(std::max(1, count), 1);
    require_success(hipfftMakePlanMany(
        handle, static_cast<int>(n.size()), lengths.data(), stride != 0 ? inembed.data() : nullptr, stride, 0,
        stride != 0 ? onembed.data() : nullptr, stride, 0, type, batch, sizes.data()));
    return sizes;
  }

  [[nodiscard]] Reals without_padding(Reals values) const {
    const size_t padded = values.size() / rows();
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = has_reals(false) && i % padded >= static_cast<size_t>(n.back()) ? 0 : values[i];
    return values;
  }
};

void check_out_of_place(const Shape& shape, hipfftHandle plan, hipfftHandle local, int direction) {
  const Reals input = noise(shape.reals(true)), gaps(shape.reals(false), 7);
  const Descriptor in(plan, HIPFFT_XT_FORMAT_INPUT), out(plan, HIPFFT_XT_FORMAT_OUTPUT);
  in.upload(plan, input);
  require_success(hipfftXtExecDescriptor(plan, in, out, direction));
  EXPECT_TRUE(agree(out.download(plan, gaps), transformed(local, direction, input, gaps)));
  EXPECT_EQ(in.download(plan, shape.stride != 0 ? input : Reals(input.size())), input);
}

void check_in_place(const Shape& shape, hipfftHandle plan, hipfftHandle local, int direction,
                    hipfftXtSubFormat format) {
  const Reals input = noise(std::max(shape.reals(true), shape.reals(false))), zeros(input.size());
  const Reals expected = shape.without_padding(transformed(local, direction, input));
  const Descriptor data(plan, format), natural(plan, HIPFFT_XT_FORMAT_INPLACE);
  data.upload(plan, input);
  require_success(hipfftXtExecDescriptor(plan, data, data, direction));
  EXPECT_TRUE(agree(shape.without_padding(data.download(plan, zeros)), expected));
  require_success(hipfftXtMemcpy(plan, natural, data, HIPFFT_COPY_DEVICE_TO_DEVICE));
  EXPECT_TRUE(agree(shape.without_padding(natural.download(plan, zeros)), expected));
}

TEST(HipfftGpus, GiveWhatOneGives) {
  const ScopedVariable effort("WAVEFFT_EFFORT", "instant");  // these are hundreds of local plans
  for (Shape shape : std::vector<Shape>{{{30}, 7},
                                        {{6, 9}, 2},
                                        {{64}},
                                        {{15}},
                                        {{11, 20}},
                                        {{2, 3}},
                                        {{7, 10, 9}},
                                        {{8, 5, 12}, 1, HIPFFT_Z2Z, 2}}) {
    for (const hipfftType type : {HIPFFT_Z2Z, HIPFFT_D2Z, HIPFFT_Z2D}) {
      for (const int count : {1, 3}) {
        SCOPED_TRACE(testing::PrintToString(std::tuple(shape.n, shape.batch, int{type}, count)));
        shape.type = type;
        const Hipfft plan, local;
        shape.plan(plan, count);
        shape.plan(local, 0);
        const int direction = count == 1 ? HIPFFT_FORWARD : HIPFFT_BACKWARD;
        check_out_of_place(shape, plan, local, direction);
        if (shape.stride != 0) continue;
        check_in_place(shape, plan, local, direction, HIPFFT_XT_FORMAT_INPLACE);
        if (type != HIPFFT_D2Z)
          check_in_place(shape, plan, local, direction, HIPFFT_XT_FORMAT_INPLACE_SHUFFLED);
      }
    }
  }
}

TEST(HipfftGpus, TakeHalfPrecision) {
  const Hipfft plan;
  std::array<int, 2> gpus{0, uses_gpu() ? 0 : 1};
  std::array<long long, 2> lengths{4, 4};
  std::array<size_t, 2> sizes{};
  require_success(hipfftXtSetGPUs(plan, 2, gpus.data()));
  require_success(hipfftXtMakePlanMany(plan, 2, lengths.data(), nullptr, 1, 0, HIP_C_16F, nullptr, 1, 0,
                                       HIP_C_16F, 1, sizes.data(), HIP_C_16F));
  constexpr uint32_t one = 0x3C00;  // and an imaginary part of 0
  std::vector<uint32_t> values(16);
  values[0] = one;
  const Descriptor data(plan, HIPFFT_XT_FORMAT_INPLACE);
  require_success(hipfftXtMemcpy(plan, data, values.data(), HIPFFT_COPY_HOST_TO_DEVICE));
  require_success(hipfftXtExecDescriptor(plan, data, data, HIPFFT_FORWARD));
  require_success(hipfftXtMemcpy(plan, values.data(), data, HIPFFT_COPY_DEVICE_TO_HOST));
  for (const uint32_t value : values) EXPECT_EQ(value << 1 >> 1, one);  // that 0 may have either sign
}

TEST(HipfftGpus, LeaveASpectrumShuffledInTheCallersWorkAreas) {
  const Shape shape{{6, 8, 10}};
  const Hipfft plan, local;
  require_success(hipfftSetAutoAllocation(plan, 0));
  const std::vector<size_t> sizes = shape.plan(plan, 2);
  shape.plan(local, 0);
  std::vector<size_t> estimates(2);
  require_success(hipfftGetSize3d(plan, 6, 8, 10, HIPFFT_Z2Z, estimates.data()));
  EXPECT_EQ(estimates, sizes);
  const DeviceMemory first = allocate_on_device(sizes[0]), second = allocate_on_device(sizes[1] + 1);
  const Reals input = noise(shape.reals(true));
  const std::vector<char> unused(sizes[0], 1);
  require_success(wavefft_memcpy(first.get(), unused.data(), unused.size()));
  require_success(hipfftXtSetWorkArea(plan, std::array{first.get(), second.get()}.data()));

  const Descriptor data(plan, HIPFFT_XT_FORMAT_INPLACE);
  data.upload(plan, input);
  require_success(hipfftXtExecDescriptorZ2Z(plan, data, data, HIPFFT_FORWARD));
  EXPECT_EQ(data->subFormat, HIPFFT_XT_FORMAT_INPLACE_SHUFFLED);
  // The second GPU has the upper half of the middle axis.
  const Reals whole = transformed(local, HIPFFT_FORWARD, input);
  Reals part(whole.size() / 2), expected;
  for (size_t i = 0; i < whole.size(); ++i) {
    if (i / 20 % 8 >= 4) expected.push_back(whole[i]);
  }
  require_success(wavefft_memcpy(part.data(), data->descriptor->data[1], data->descriptor->size[1]));
  EXPECT_TRUE(agree(part, expected));
  require_success(hipfftXtExecDescriptorZ2Z(plan, data, data, HIPFFT_BACKWARD));
  EXPECT_EQ(data->subFormat, HIPFFT_XT_FORMAT_INPLACE);
  EXPECT_TRUE(agree(data.download(plan, input), transformed(local, HIPFFT_BACKWARD, whole)));
  std::vector<char> used(sizes[0]);
  require_success(wavefft_memcpy(used.data(), first.get(), used.size()));
  EXPECT_NE(used, unused);
}

TEST(HipfftGpus, RefuseWhatDoesNotFit) {
  const Hipfft plan, larger, other, blank;
  Shape{{6, 8}, 1, HIPFFT_D2Z}.plan(plan, 2);
  Shape{{8, 8}, 1, HIPFFT_D2Z}.plan(larger, 2);
  Shape{{6, 8}, 1, HIPFFT_D2Z}.plan(other, 3);
  const Descriptor in(plan, HIPFFT_XT_FORMAT_INPUT), out(plan, HIPFFT_XT_FORMAT_OUTPUT),
      shuffled(plan, HIPFFT_XT_FORMAT_INPLACE_SHUFFLED);
  const auto invalid = [](hipfftResult result, const char* words) {
    return refused(result, HIPFFT_INVALID_VALUE, words);
  };
  int gpu = 64;
  hipLibXtDesc* none = nullptr;
  void* pointer = &gpu;
  EXPECT_TRUE(invalid(hipfftXtSetGPUs(blank, 0, &gpu), "count is 0"));
  EXPECT_TRUE(invalid(hipfftXtSetGPUs(blank, 2, nullptr), "gpus is NULL"));
  EXPECT_TRUE(invalid(hipfftXtSetGPUs(blank, 1, &gpu), "64"));
  EXPECT_TRUE(invalid(hipfftXtMalloc(plan, &none, HIPFFT_FORMAT_UNDEFINED), "the format is 5"));
  EXPECT_TRUE(invalid(hipfftXtMemcpy(plan, in, nullptr, HIPFFT_COPY_HOST_TO_DEVICE), "is NULL"));
  EXPECT_TRUE(invalid(hipfftXtMemcpy(plan, in, in, HIPFFT_COPY_UNDEFINED), "type is 3"));
  EXPECT_TRUE(invalid(hipfftXtExecDescriptorD2Z(plan, in, nullptr), "the output is NULL"));
  EXPECT_TRUE(invalid(hipfftXtExecDescriptorD2Z(plan, in, in), "in place"));
  EXPECT_TRUE(invalid(hipfftXtExecDescriptorD2Z(plan, in, shuffled), "out of place"));
  EXPECT_TRUE(invalid(hipfftXtExecDescriptorD2Z(plan, shuffled, shuffled), "real data"));
  EXPECT_TRUE(invalid(hipfftXtExecDescriptorD2Z(larger, in, out), "bytes, but needs"));
  EXPECT_TRUE(invalid(hipfftXtExecDescriptorD2Z(other, in, out), "the plan's GPUs"));
  EXPECT_TRUE(refused(hipfftXtExecDescriptorR2C(plan, in, out), HIPFFT_INVALID_PLAN, "another kind"));
  EXPECT_TRUE(refused(hipfftXtExec(plan, pointer, pointer, -1), HIPFFT_INVALID_PLAN, "takes descriptors"));
  EXPECT_TRUE(refused(hipfftXtMalloc(blank, &none, HIPFFT_XT_FORMAT_INPUT), HIPFFT_INVALID_PLAN, "no plan"));
  EXPECT_EQ(hipfftXtFree(none), HIPFFT_SUCCESS);
}

}  // namespace
}  // namespace wavefft::client
