// Printed plans, and the logs of ROCFFT_LAYER.
#include "cases/plan.h"
#include "cases/text.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/files.h"
#include "tests/helpers/scoped_variable.h"
#include "tests/helpers/threads.h"

namespace wavefft::client {
namespace {

TEST(Print, ShowsTheParametersAndEachLaunch) {
  const std::string text =
      printed(PlanHandle(parse_case("r2c f64 ip 8x4 batch=3 ioff=6 ooff=3 scale=0.1")).fft());
  for (const char* line :
       {"precision: double\n", "transform type: real_forward\n", "result placement: inplace\n",
        "dimensions: 2\n", "lengths: 8 4\n", "batch size: 3\n", "input array type: real\n",
        "input offset: 6\n", "input strides: 1 10\n", "input distance: 40\n",
        "output array type: hermitian_interleaved\n", "output strides: 1 5\n", "output distance: 20\n",
        "scale factor: 0.1\n", "launch 1: ", " bytes moved\n"}) {
    EXPECT_TRUE(contains(text, line));
  }
}

TEST(Description, KeepsWhatALaterCallLeavesOutAndIsCopiedByThePlan) {
  const size_t stride = 3, offset = 5;
  rocfft_plan_description description = nullptr;
  require_success(rocfft_plan_description_create(&description));
  require_success(rocfft_plan_description_set_data_layout(description, rocfft_array_type_complex_interleaved,
                                                          rocfft_array_type_complex_planar, &offset, nullptr,
                                                          1, &stride, 100, 0, nullptr, 0));
  require_success(rocfft_plan_description_set_data_layout(description, rocfft_array_type_unset,
                                                          rocfft_array_type_unset, nullptr, nullptr, 7,
                                                          nullptr, 0, 1, &stride, 0));
  FftPlan plan;
  require_success(try_plan(parse_case("c2c f32 op 8 batch=2"), description, plan));
  rocfft_plan_description_destroy(description);
  EXPECT_TRUE(contains(
      printed(plan.get()),
      "input offset: 5\ninput strides: 3\ninput distance: 100\noutput array type: complex_interleaved\n"
      "output offset: 0\noutput strides: 3\noutput distance: 24\n"));
}

class Logs : public testing::Test {
 protected:
  // What `calls` write to one log's file, between a setup and a cleanup.
  std::string logged(const std::string& mask, const char* path_variable, void (*calls)()) {
    const std::string file = folder_.path() + "/log";
    const ScopedVariable layer("ROCFFT_LAYER", mask), path(path_variable, file);
    require_success(rocfft_setup());
    calls();
    require_success(rocfft_cleanup());
    return contents_of(file);
  }

  static void plan_one() {
    const PlanHandle plan(parse_case("c2c-inv f32 op 8x4 batch=3 oplanar ooff=1,2 scale=-0.5"));
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(Logs, Trace) {
  const std::string text = logged("1", "ROCFFT_LOG_TRACE_PATH", plan_one);
  EXPECT_EQ(text.find("rocfft_setup\n"), 0U);
  EXPECT_TRUE(contains(text,
                       ",placement,notinplace,transform_type,complex_inverse,precision,single,dimensions,2,"
                       "lengths,[8 4],number_of_transforms,3,"));
  EXPECT_TRUE(contains(text, ",scale_factor,-0.5\n"));
  EXPECT_TRUE(contains(text, "\nrocfft_plan_destroy,plan,0x"));
  EXPECT_TRUE(contains(text, "\nrocfft_cleanup\n"));
}

TEST_F(Logs, TraceLinesStayWholeAcrossThreads) {
  const std::string text = logged("1", "ROCFFT_LOG_TRACE_PATH", [] {
    on_threads(8, [](size_t /*thread*/) {
      for (int call = 0; call < 500; ++call) rocfft_plan_destroy(nullptr);
    });
  });
  std::string expected = "rocfft_setup\n";
  for (int call = 0; call < 8 * 500; ++call) expected += "rocfft_plan_destroy,plan,0\n";
  EXPECT_TRUE(text == expected + "rocfft_cleanup\n");
}

TEST_F(Logs, Bench) {
  EXPECT_EQ(logged("2", "ROCFFT_LOG_BENCH_PATH", plan_one),
            "rocfft-bench -t 1 --length 4 8 -b 3 --precision single -o --itype 0 --istride 8 1 --idist 32 "
            "--ioffset 0 "
            "--otype 1 --ostride 8 1 --odist 32 --ooffset 1 2 --scalefactor -0.5\n");
}

TEST_F(Logs, Plan) {
  const std::string text = logged("0x8", "ROCFFT_LOG_PLAN_PATH", plan_one);
  EXPECT_TRUE(contains(text, "lengths: 8 4\n"));
  EXPECT_TRUE(contains(text, "launch 1: "));
}

TEST_F(Logs, LastUntilTheLastCleanup) {
  const std::string text = logged("2", "ROCFFT_LOG_BENCH_PATH", [] {
    require_success(rocfft_setup());
    require_success(rocfft_cleanup());
    plan_one();
  });
  EXPECT_TRUE(contains(text, "rocfft-bench"));
}

TEST_F(Logs, GoToStandardErrorAndOnlyIfAsked) {
  const auto errors = [&](const char* mask, const char* bench_path) {
    const ScopedVariable path("ROCFFT_LOG_BENCH_PATH", bench_path);
    testing::internal::CaptureStderr();
    logged(mask, "ROCFFT_LOG_TRACE_PATH", plan_one);
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(errors("", ""), "");
  EXPECT_EQ(errors("2", "").find("rocfft-bench"), 0U);
  EXPECT_TRUE(contains(errors("bench", ""), "not a number"));
  const std::string unwritable = errors("2", "/dev/null/log");
  EXPECT_TRUE(contains(unwritable, "cannot open ROCFFT_LOG_BENCH_PATH"));
  EXPECT_TRUE(contains(unwritable, "rocfft-bench"));
}

}  // namespace
}  // namespace wavefft::client
