// Any arguments give a plan, or a status and a message.
#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

#include "common/recording_device.h"
#include "wavefft/wavefft.h"

using namespace wavefft;

namespace {

// A length's tables are really computed, so a length is small, or too large for the device.
class Arguments : public FuzzedDataProvider {
 public:
  using FuzzedDataProvider::FuzzedDataProvider;

  size_t number() {
    switch (ConsumeIntegralInRange(0, 15)) {
      case 0: return size_t{1} << ConsumeIntegralInRange(36, 63);
      case 1: return -ConsumeIntegralInRange<size_t>(0, 300);
      case 2: return ConsumeIntegralInRange<size_t>(0, 20000);
      default: return ConsumeIntegralInRange<size_t>(0, 64);
    }
  }

  template <class Enum>
  Enum one_of(int count) {
    return static_cast<Enum>(ConsumeIntegralInRange(0, count - 1));
  }

  // A stride usually packs the array, so that many of the problems are valid.
  size_t stride(size_t packed) { return ConsumeIntegralInRange(0, 7) == 7 ? number() : packed; }
};

rocfft_status plan_as_rocfft(Arguments& arguments, rocfft_plan* plan) {
  std::array<size_t, 3> lengths{}, in{}, out{};
  std::array<size_t, 2> offsets{};
  for (auto* list : {&lengths, &in, &out}) {
    for (size_t& value : *list) value = arguments.number();
  }
  for (size_t& offset : offsets) offset = arguments.stride(0);
  const auto rank = arguments.ConsumeIntegralInRange<size_t>(0, 3);
  rocfft_plan_description description = nullptr;
  rocfft_plan_description_create(&description);
  wavefft_plan_description_set_effort(description, arguments.one_of<wavefft_effort>(2));
  if (arguments.ConsumeBool()) {
    rocfft_plan_description_set_data_layout(description, arguments.one_of<rocfft_array_type>(6),
                                            arguments.one_of<rocfft_array_type>(6), offsets.data(),
                                            offsets.data(), rank, in.data(), arguments.stride(0), rank,
                                            out.data(), arguments.stride(0));
  }
  const rocfft_status status = rocfft_plan_create(
      plan, arguments.one_of<rocfft_result_placement>(2), arguments.one_of<rocfft_transform_type>(4),
      arguments.one_of<rocfft_precision>(3), rank, lengths.data(), arguments.number(), description);
  rocfft_plan_description_destroy(description);
  return status;
}

void set_operator(Arguments& arguments, wavefft_problem problem, size_t number) {
  const auto side = arguments.one_of<wavefft_side>(2);
  const auto stride = static_cast<ptrdiff_t>(arguments.stride(number));
  switch (arguments.ConsumeIntegralInRange(0, 8)) {
    case 0: wavefft_problem_set_factor(problem, side, arguments.one_of<wavefft_values>(3)); break;
    case 1: wavefft_problem_set_factor_axis_stride(problem, side, number % 4, stride); break;
    case 2: wavefft_problem_set_factor_loop_stride(problem, side, number % 4, stride); break;
    case 3: wavefft_problem_set_accumulate(problem, 1); break;
    case 4: wavefft_problem_set_spectrum_values(problem, arguments.one_of<wavefft_values>(3)); break;
    case 5: wavefft_problem_add_channels(problem, side, number, stride); break;
    case 6: wavefft_problem_set_energy(problem, 1); break;
    case 7: wavefft_problem_set_resampling(problem, number % 4, arguments.number()); break;
    default: wavefft_problem_set_format(problem, side, arguments.one_of<wavefft_format>(4));
  }
}

rocfft_status plan_as_wavefft(Arguments& arguments, rocfft_plan* plan) {
  wavefft_problem problem = nullptr;
  wavefft_problem_create(&problem, arguments.one_of<wavefft_kind>(10), arguments.one_of<rocfft_precision>(3),
                         arguments.one_of<rocfft_result_placement>(2));
  for (size_t packed = 1; arguments.remaining_bytes() != 0;) {
    const int action = arguments.ConsumeIntegralInRange(0, 9);
    const size_t number = arguments.number(), index = number % 4;
    if (action < 3) {
      (action == 0 ? wavefft_problem_add_loop : wavefft_problem_add_axis)(
          problem, number, static_cast<ptrdiff_t>(arguments.stride(packed)),
          static_cast<ptrdiff_t>(arguments.stride(packed)));
      packed *= std::max<size_t>(1, number);
    } else if (action == 3) {
      wavefft_problem_set_transform(problem, index, arguments.one_of<wavefft_transform>(9));
    } else if (action == 4) {
      wavefft_problem_set_window(problem, arguments.one_of<wavefft_side>(2), index, arguments.number(),
                                 arguments.number(), arguments.one_of<wavefft_storage>(2));
    } else if (action == 5) {
      wavefft_problem_set_array_types(problem, arguments.one_of<rocfft_array_type>(6),
                                      arguments.one_of<rocfft_array_type>(6));
    } else if (action == 6) {
      (number < 32 ? wavefft_problem_set_spectrum_axis_stride : wavefft_problem_set_spectrum_loop_stride)(
          problem, index, static_cast<ptrdiff_t>(arguments.number()));
    } else if (action > 7) {
      set_operator(arguments, problem, number);
    } else {
      wavefft_problem_set_overwrite_input(problem, static_cast<int>(number % 2));
      wavefft_problem_set_effort(problem, arguments.one_of<wavefft_effort>(2));
    }
  }
  const rocfft_status status = wavefft_plan_create(plan, problem);
  wavefft_problem_destroy(problem);
  return status;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Arguments arguments(data, size);
  test::RecordingDevice device(*known_traits(arguments.ConsumeBool() ? "gfx942" : "sm_90"), size_t{1} << 30);
  const test::UsingDevice scope(device);
  rocfft_plan plan = nullptr;
  const rocfft_status status = (arguments.ConsumeBool() ? plan_as_rocfft : plan_as_wavefft)(arguments, &plan);
  const bool made = status == rocfft_status_success;
  if (made != (plan != nullptr) ||
      (!made && std::string(wavefft_last_error()).find("plan_create: ") == std::string::npos))
    std::abort();
  rocfft_plan_destroy(plan);
  return 0;
}
