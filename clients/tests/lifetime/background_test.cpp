// The change-over from the general kernels, on a real GPU with the real compiler.
#include <atomic>
#include <chrono>

#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "tests/helpers/own_stream.h"
#include "tests/helpers/scoped_variable.h"
#include "tests/helpers/threads.h"

namespace wavefft::client {
namespace {

bool is_general(const PlanHandle& plan) {
  testing::internal::CaptureStdout();
  require_success(rocfft_plan_get_print(plan.fft()));
  return testing::internal::GetCapturedStdout().find("kernels: general") != std::string::npos;
}

// No other test has these problems, so their kernels are not at hand.
TEST_F(Gpu, APlanKeepsItsBitsOnTwoThreadsAndInAGraphAllThroughItsChangeOver) {
  const ScopedVariable effort("WAVEFFT_EFFORT", "default"), cache("WAVEFFT_CACHE_PATH", "off");
  for (const Case& problem : expand({"c2r f32 op 1482x338", "c2c f64 op 40009 batch=2"})) {
    const PlanHandle plan(problem);
    ASSERT_TRUE(is_general(plan)) << "the library was built with no general kernels for this GPU";
    const size_t work_bytes = plan.work_bytes();
    std::vector<Trial> trials = trials_of(problem, 3);
    const std::array<OwnStream, 3> streams;
    const auto run = [&](size_t i) { plan.execute(trials[i].in(), trials[i].out(), streams.at(i).info()); };
    const auto replay = streams[2].capture([&] { run(2); });
    replay();
    const std::vector<Bytes> first = trials[2].verify();

    std::atomic<bool> has_changed{false};
    const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(3);
    on_threads(3, [&](size_t i) {
      for (int afterwards = 0; afterwards < 3 && std::chrono::steady_clock::now() < limit;
           afterwards += has_changed ? 1 : 0) {
        trials[i].reset();
        i == 2 ? replay() : run(i);
        streams.at(i).synchronize();
        ASSERT_TRUE(trials[i].result() == first) << to_line(problem);
        if (i == 0) has_changed = !is_general(plan);
      }
    });
    EXPECT_TRUE(has_changed);
    EXPECT_EQ(plan.work_bytes(), work_bytes);
    // This frees what the general kernels had, unless the graph holds it.
    const PlanHandle other(parse_case("c2c f32 op 8"));
    trials[2].reset();
    replay();
    EXPECT_TRUE(trials[2].result() == first);
  }
}

}  // namespace
}  // namespace wavefft::client
