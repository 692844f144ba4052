// What some release of hipFFT accepts, and later ones refuse.
#include "common/device_memory.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

TEST(HipfftLeniency, TheSlowestEmbedMayBeZero) {
  int n = 12, embed = 0;
  EXPECT_TRUE(computes(Hipfft(hipfftPlanMany, 1, &n, &embed, 2, 30, &embed, 1, 12, HIPFFT_C2C, 3),
                       parse_case("c2c f32 op 12 batch=3 is=2 id=30")));
}

TEST(HipfftLeniency, AHandleMayBePlannedAgain) {
  const Hipfft plan(hipfftPlan1d, 8, HIPFFT_C2C, 1);
  const Case first = parse_case("c2c f32 op 8");
  EXPECT_EQ(hipfftMakePlan2d(plan, -1, 1, HIPFFT_C2C, nullptr), HIPFFT_INVALID_SIZE);
  EXPECT_TRUE(computes(plan, first));
  require_success(hipfftExtPlanScaleFactor(plan, 3));
  EXPECT_TRUE(refused(typed_exec(plan, first, nullptr, nullptr), HIPFFT_INVALID_PLAN, "plan again"));
  require_success(hipfftMakePlan1d(plan, 30, HIPFFT_D2Z, 2, nullptr));
  EXPECT_TRUE(computes(plan, parse_case("r2c f64 op 30 batch=2 scale=3")));
}

TEST(HipfftLeniency, AWorkAreaOfUnknownSizeIsNeverUsed) {
  const Hipfft plan;
  const GuardedBuffer area("work area", 256, 256, 0, input_filler, {});
  area.upload();
  size_t bytes = 1;
  require_success(hipfftGetSize(plan, &bytes));
  EXPECT_EQ(bytes, 0);
  require_success(hipfftSetAutoAllocation(plan, 0));
  require_success(hipfftSetWorkArea(plan, area.device()));
  require_success(hipfftMakePlan1d(plan, 100003, HIPFFT_C2C, 1, &bytes));
  EXPECT_GT(bytes, 256);
  EXPECT_TRUE(computes(plan, parse_case("c2c f32 ip 100003")));
  EXPECT_EQ(area.download(), area.initial());
}

TEST(HipfftLeniency, ARealPlanIgnoresTheDirection) {
  for (const char* line : {"r2c f32 op 10", "c2r f32 op 10"}) {
    const Case problem = parse_case(line);
    const Hipfft plan(hipfftPlan1d, 10, hipfft_type(problem), 1);
    for (const int direction : {-1, 0, 1}) {
      const Trial trial(problem);
      require_success(hipfftXtExec(plan, trial.in()[0], trial.out()[0], direction));
      EXPECT_NO_THROW(trial.verify());
    }
  }
}

TEST(HipfftLeniency, ABatchOfZeroDoesNothing) {
  const Case problem = parse_case("c2c f32 op 8");
  const Trial trial(problem);
  require_success(typed_exec(Hipfft(hipfftPlan1d, 8, HIPFFT_C2C, 0), problem, trial.in()[0], trial.out()[0]));
  EXPECT_NO_THROW(trial.verify_nothing_ran());
  EXPECT_EQ(hipfftEstimate1d(8, HIPFFT_C2C, 1, nullptr), HIPFFT_SUCCESS);
  EXPECT_EQ(hipfftSetAutoAllocation(nullptr, 0), HIPFFT_SUCCESS);
}

TEST(HipfftLeniency, ACallbackMayComeBeforeThePlan) {
  if (uses_gpu()) GTEST_SKIP() << "the callback is a host function";
  const hipfftJITCallbackLoadR load = [](void* data, unsigned long long offset, void* /*info*/,
                                         void* /*shared*/) { return 2 * static_cast<float*>(data)[offset]; };
  void* function = reinterpret_cast<void*>(load);
  const Hipfft plan;
  require_success(hipfftXtSetCallback(plan, &function, HIPFFT_CB_LD_REAL, nullptr));
  EXPECT_TRUE(
      refused(hipfftMakePlan1d(plan, 8, HIPFFT_C2C, 1, nullptr), HIPFFT_INVALID_VALUE, "cbtype is 2"));
  require_success(hipfftMakePlan1d(plan, 8, HIPFFT_R2C, 1, nullptr));
  EXPECT_TRUE(computes(plan, parse_case("r2c f32 op 8 scale=2")));
}

// Earlier releases of HIP have no names for these types.
#if !defined(WAVEFFT_GPU_AMD) || HIP_VERSION_MAJOR >= 6
TEST(HipfftLeniency, TakesBfloat16) {
  long long n = 48;
  for (const auto& [line, in] :
       {std::pair{"forward bf16 op 48 loop:3", HIP_C_16BF}, {"real-forward bf16 op 48 loop:3", HIP_R_16BF}}) {
    const Hipfft plan;
    const Trial trial(parse_case(line));
    require_success(hipfftXtMakePlanMany(plan, 1, &n, nullptr, 1, 0, in, nullptr, 1, 0, HIP_C_16BF, 3,
                                         nullptr, HIP_C_16BF));
    require_success(hipfftXtExec(plan, trial.in()[0], trial.out()[0], HIPFFT_FORWARD));
    EXPECT_NO_THROW(trial.verify());
  }
}
#endif

}  // namespace
}  // namespace wavefft::client
