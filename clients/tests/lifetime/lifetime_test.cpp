// Plans beside other plans, on many threads, and at the end of the process.
#include <malloc.h>

#include <atomic>
#include <optional>
#include <thread>

#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "common/device_memory.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/own_stream.h"
#include "tests/helpers/threads.h"
// After HIP's names, which it uses.
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

// Tables are shared between live plans, so a key that says too little would hand one of these another's.
TEST(Lifetime, LivePlansOfLikeLengthsDoNotDisturbEachOther) {
  const Cases cases = expand({"c2c|r2c|c2r f32|f64 op 32x24|64x24|24x32|64|127|254"});
  std::vector<std::optional<PlanHandle>> alive(cases.size());
  on_threads(cases.size(), [&](size_t index) {
    EXPECT_TRUE(passes(cases[index], [&] { alive[index].emplace(cases[index]); }));
  });
  EXPECT_TRUE(check_all(cases));
}

TEST(Lifetime, ManyThreadsPlanAndExecuteAtOnce) {
  const Cases cases = expand({"c2c|r2c|c2r f32 op 64|127|32x24|10007"});
  on_threads(64, [&](size_t thread) {
    for (size_t round = 0; round < 3; ++round) {
      EXPECT_EQ(rocfft_setup(), success);
      EXPECT_TRUE(check(cases[(thread + round) % cases.size()]));
      EXPECT_EQ(rocfft_cleanup(), success);
    }
  });
}

TEST(Lifetime, ManyThreadsShareOnePlanAndItsAutomaticWorkBuffer) {
  const Case problem = parse_case("c2c f32 ip 100003");
  const PlanHandle plan(problem);
  on_threads(8, [&](size_t /*thread*/) {
    EXPECT_TRUE(passes(problem, [&] {
      const Trial trial(problem);
      plan.execute(trial.in(), trial.out());
      trial.verify();
    }));
  });
}

TEST(Lifetime, ManyThreadsShareOneHipfftHandleAndItsWorkArea) {
  const Case problem = parse_case("c2c f32 ip 100003");
  for (const bool lends : {false, true}) {
    const Hipfft plan(hipfftPlan1d, 100003, HIPFFT_C2C, 1);
    size_t bytes = 0;
    require_success(hipfftGetSize(plan, &bytes));
    const DeviceMemory area = allocate_on_device(bytes);
    if (lends) require_success(hipfftSetWorkArea(plan, area.get()));
#ifndef WAVEFFT_GPU_NONE
    if (uses_gpu()) require_success(hipfftSetStream(plan, hipStreamPerThread));
#endif
    const std::vector<Trial> trials = trials_of(problem, 6);
    std::atomic<size_t> ready{0};
    on_threads(trials.size(), [&](size_t thread) {
      for (++ready; ready < trials.size();) std::this_thread::yield();
      void* const data = trials[thread].in()[0];
      EXPECT_EQ(typed_exec(plan, problem, data, data), HIPFFT_SUCCESS);
    });
    for (const Trial& trial : trials) EXPECT_NO_THROW(trial.verify());
  }
}

TEST(Lifetime, APlanOutlivesCleanup) {
  const Case problem = parse_case("r2c f32 op 64");
  ASSERT_EQ(rocfft_setup(), success);
  const PlanHandle plan(problem);
  ASSERT_EQ(rocfft_cleanup(), success);
  const Trial trial(problem);
  plan.execute(trial.in(), trial.out());
  EXPECT_NO_THROW(trial.verify());
}

// Made before main, so destroyed after every static of the library and of the GPU's runtime.
struct UsedAtExit {
  std::optional<PlanHandle> before_cleanup, after_cleanup;

  ~UsedAtExit() {
    if (!before_cleanup) return;
    before_cleanup.reset();
    rocfft_cleanup();
    after_cleanup.reset();
    rocfft_plan_get_print(nullptr);
    std::fputs(wavefft_last_error(), stderr);
  }
} used_at_exit;

[[noreturn]] void exit_with_live_plans() {
  const Case problem = parse_case("c2c f32 ip 100003");
  require_success(rocfft_setup());
  const Trial trial(problem);
  used_at_exit.before_cleanup.emplace(problem).execute(trial.in(), trial.out());
  used_at_exit.after_cleanup.emplace(problem).execute(trial.in(), trial.out());
  std::exit(0);
}

TEST(LifetimeDeathTest, StaticDestructorsMayCallTheLibrary) {
  EXPECT_EXIT(exit_with_live_plans(), testing::ExitedWithCode(0), "plan is NULL");
}

int64_t heap_bytes_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
}

TEST(Lifetime, TenThousandPlansLeaveNoMemoryBehind) {
  // Between them these have every sort of table, and an automatic work buffer.
  const Cases cases = expand({"c2c f64 op 37", "c2r f32 op 256x256"});
  const DeviceMemory in = allocate_on_device(1 << 20), out = allocate_on_device(1 << 20);
  const auto churn = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      const PlanHandle unused(cases.front());
      if (round % 100 != 0) continue;
      for (const Case& problem : cases) PlanHandle(problem).execute({in.get()}, {out.get()});
    }
  };
  churn(200);
  const int64_t heap = heap_bytes_in_use(), gpu = gpu_bytes_in_use();
  churn(10000);
  // The least that a plan could leak is 32 bytes of the heap, or 512 of a GPU's blocks of 2 MiB.
  EXPECT_LE(heap_bytes_in_use() - heap, 128 << 10);
  EXPECT_LE(gpu_bytes_in_use() - gpu, 4 << 20);
}

}  // namespace
}  // namespace wavefft::client
