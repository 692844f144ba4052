// Sizes too large for FFTW, checked where they lie by known tones and a round trip.
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "accuracy_test_common.h"
#include "cases/checker/reference.h"
#include "cases/device_arrays.h"

#ifndef WAVEFFT_GPU_NONE
#include "device/hip/hip_api.h"
#endif

namespace wavefft::client {
namespace {

// Goes where a result is due, so that an old right answer cannot pass for a new one.
constexpr Pattern poison{Pattern::Kind::random, 1, {1, 1, 1}, 1000};

size_t free_memory() {
#ifndef WAVEFFT_GPU_NONE
  size_t free = 0, total = 0;
  if (uses_gpu() && hipMemGetInfo(&free, &total) == hipSuccess) return free - (size_t{256} << 20);
#endif
  return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2;
}

Case inverse_of(Case problem) {
  problem.kind = problem.is_real_fft() ? wavefft_kind_real_inverse : wavefft_kind_complex_inverse;
  problem.scale = 1 / static_cast<double>(problem.points());
  std::swap(problem.in, problem.out);
  return resolved(problem);
}

class OnDevice : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override {
    const size_t in_bytes = problem_.buffer_bytes(input);
    const size_t out_bytes = problem_.in_place ? 0 : problem_.buffer_bytes(output);
    if (!uses_gpu() && settings().scope != Scope::full && in_bytes > (size_t{64} << 20)) {
      GTEST_SKIP() << "on the host this needs --scope full";
    }
    size_t work_bytes = 0;
    if (in_bytes + out_bytes <= free_memory()) {
      forward_.emplace(problem_);
      if (!problem_.is_transpose()) inverse_.emplace(inverse_of(problem_));
      work_bytes = std::max(forward_->work_bytes(), inverse_ ? inverse_->work_bytes() : 0);
    }
    if (const size_t needed = in_bytes + out_bytes + work_bytes; needed > free_memory()) {
      GTEST_SKIP() << GetParam() << " needs " << (needed >> 20) << " MiB, and " << (free_memory() >> 20)
                   << " are free";
    }
    in_ = allocate(in_bytes);
    out_ = problem_.in_place ? in_ : allocate(out_bytes);
    require_success(rocfft_execution_info_set_work_buffer(info_.get(), allocate(work_bytes)[0], work_bytes));
  }

  void check_fft() {
    const DeviceArray from = device_array(problem_, input, in_);
    const DeviceArray to = device_array(problem_, output, out_);
    const KnownTones tones = known_tones(problem_);
    if (!problem_.in_place) fill(to, poison);
    fill(from, tones.input);
    forward_->execute(in_, out_, info_.get());
    EXPECT_LE(compare(to, tones.output).relative_l2(), error_bound(problem_)) << "tones";

    const Pattern noise = random_input(problem_);
    fill(from, noise);
    forward_->execute(in_, out_, info_.get());
    if (!problem_.in_place) {
      EXPECT_EQ(count_differences(from, noise), 0) << "the input was changed";
      fill(from, poison);
    }
    inverse_->execute(out_, in_, info_.get());
    EXPECT_LE(compare(from, noise).relative_l2(), 2 * error_bound(problem_)) << "round trip";
  }

  void check_transpose() {
    const DeviceArray to = device_array(problem_, output, out_);
    fill(to, poison);
    fill(device_array(problem_, input, in_), {Pattern::Kind::random});
    forward_->execute(in_, out_);
    EXPECT_EQ(count_differences(to, {Pattern::Kind::random}), 0);
  }

  const Case problem_ = parse_case(GetParam());

 private:
  Planes allocate(size_t bytes) { return {memory_.emplace_back(allocate_on_device(bytes)).get()}; }

  std::optional<PlanHandle> forward_, inverse_;
  std::vector<DeviceMemory> memory_;
  Planes in_{}, out_{};
  execution_info info_;
};

TEST_P(OnDevice, IsRight) {
  SCOPED_TRACE(to_line(problem_));
  problem_.is_transpose() ? check_transpose() : check_fft();
}

std::string test_name(const testing::TestParamInfo<const char*>& test) {
  std::string name = test.param;
  std::replace_if(
      name.begin(), name.end(), [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

// These run everywhere, so the method itself is always under test.
INSTANTIATE_TEST_SUITE_P(Modest, OnDevice,
                         testing::Values("c2c f64 op 100003 batch=2", "r2c f32 ip 60x50x44 batch=2",
                                         "r2c f16 op 4096 batch=3", "complex f32 op 300x200 batch=2"),
                         test_name);

INSTANTIATE_TEST_SUITE_P(
    Huge, OnDevice,
    testing::Values("r2c f32 ip 396x396x396", "r2c f64 op 1152 batch=178958", "c2c f32 ip 1073741824 batch=5",
                    "r2c f32 op 1024x1024x1024", "c2c f64 op 268435457",
                    // More than 2^32 elements in a batch, in one transform, and in a stride.
                    "c2c f16 ip 16 batch=268435459", "r2c f32 op 4299816960", "c2c f32 ip 2048x2048x1080",
                    "c2c f16 op 64x3 is=1,2147483651", "r2c f16 op 64 batch=2 id=4294967299",
                    "real f32 op 65537x65539"),
    test_name);

}  // namespace
}  // namespace wavefft::client
