// Plans, streams, graphs and the GPU itself may end in any order. Built only for a GPU platform.
#include <optional>

#include "cases/checker/check.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/own_stream.h"
// After HIP's names, which it uses.
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

class GpuLifetime : public Gpu {
 protected:
  // It has tables, and needs a work buffer.
  const Case problem = parse_case("c2c f32 ip 100003");
};

// Takes whatever has just been freed, and spoils it.
std::vector<DeviceMemory> spoil_free_memory() {
  std::vector<DeviceMemory> blocks;
  for (size_t bytes = size_t{4} << 20; bytes >= 512; bytes /= 2) {
    for (int i = 0; i < 8; ++i)
      require_hip(hipMemset(blocks.emplace_back(allocate_on_device(bytes)).get(), 0xFF, bytes));
  }
  require_hip(hipDeviceSynchronize());
  return blocks;
}

class GraphLifetime : public GpuLifetime {
 protected:
  void SetUp() override {
    GpuLifetime::SetUp();
#if defined(WAVEFFT_GPU_AMD) && HIP_VERSION < 60200000
    GTEST_SKIP() << "the graphs of this ROCm cannot hold anything";
#endif
  }

  // Captures what `enqueue` does, and replays that once its plan has gone.
  template <class Plan>
  void expect_a_replay_without(std::optional<Plan>& plan, const std::function<void()>& enqueue) {
    const auto replay = stream.capture(enqueue);
    plan.reset();
    const auto spoilt = spoil_free_memory();
    replay();
    EXPECT_NO_THROW(trial.verify());
  }

  const OwnStream stream;
  const Trial trial{problem};
};

TEST_F(GraphLifetime, AGraphOutlivesItsPlan) {
  std::optional<PlanHandle> plan(problem);
  expect_a_replay_without(plan, [&] { plan->execute(trial.in(), trial.out(), stream.info()); });
}

TEST_F(GraphLifetime, AGraphOutlivesItsHipfftHandle) {
  std::optional<Hipfft> plan(std::in_place, hipfftPlan1d, 100003, HIPFFT_C2C, 1);
  require_success(hipfftSetStream(*plan, stream.handle()));
  expect_a_replay_without(plan,
                          [&] { require_success(typed_exec(*plan, problem, trial.in()[0], trial.in()[0])); });
}

TEST_F(GraphLifetime, TenThousandShortLivedGraphsLeaveNoMemoryBehind) {
  const PlanHandle lasting(problem);
  const auto churn = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      std::optional<PlanHandle> passing;
      const PlanHandle& plan = round % 20 == 0 ? passing.emplace(problem) : lasting;
      const Graph graph = stream.graph_of([&] { plan.execute(trial.in(), trial.out(), stream.info()); });
      passing.reset();
      if (round % 100 == 0) stream.replay_of(graph)();
    }
  };
  churn(100);
  const int64_t before = gpu_bytes_in_use();
  churn(10000);
  // The runtime tells of a graph's end a little later, so a few buffers are always on their way back.
  EXPECT_LE(gpu_bytes_in_use() - before, 64 * static_cast<int64_t>(lasting.work_bytes()));
}

TEST_F(GpuLifetime, TenThousandShortLivedStreamsShareAFewWorkBuffers) {
  const PlanHandle plan(problem);
  const std::vector<Trial> trials = trials_of(problem, 20);
  const auto churn = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      require_hip(hipDeviceSynchronize());
      for (const Trial& trial : trials) {
        if (round + 1 == rounds) trial.reset();
      }
      for (const Trial& trial : trials) plan.execute(trial.in(), trial.out(), OwnStream().info());
    }
    require_hip(hipDeviceSynchronize());
  };
  churn(1);
  const int64_t before = gpu_bytes_in_use();
  churn(500);
  const int64_t grown = gpu_bytes_in_use() - before;
  std::cout << "10,000 streams took " << grown << " more bytes; a work buffer has " << plan.work_bytes()
            << '\n';
  EXPECT_LE(grown, 8 * static_cast<int64_t>(plan.work_bytes()) + (4 << 20));
  for (const Trial& trial : trials) EXPECT_NO_THROW(trial.verify());
}

TEST_F(GpuLifetime, AHipfftHandleMayChangeStreamsWhileItRuns) {
  const Case batch = parse_case("c2c f32 ip 100003 batch=8");
  const Hipfft plan(hipfftPlan1d, 100003, HIPFFT_C2C, 8);
  const std::array<OwnStream, 6> streams;
  const std::vector<Trial> trials = trials_of(batch, streams.size());
  for (size_t i = 0; i < trials.size(); ++i) {
    require_success(hipfftSetStream(plan, streams[i].handle()));
    require_success(typed_exec(plan, batch, trials[i].in()[0], trials[i].in()[0]));
  }
  require_hip(hipDeviceSynchronize());
  for (const Trial& trial : trials) EXPECT_NO_THROW(trial.verify());
}

// Prints what is wrong, and returns how many things are.
int faults_after_resets(const Case& problem) {
  int faults = 0;
  const auto expect = [&](const testing::AssertionResult& result) {
    if (!result) std::cerr << "fault " << ++faults << ": " << result.message() << '\n';
  };
  expect(check(problem));
  require_hip(hipDeviceReset());
  expect(check(problem));

  // A plan that was left over neither runs, nor lends its tables, nor frees what now has their addresses.
  std::optional<PlanHandle> stale(problem);
  stale->execute(Trial(problem).in(), {});
  require_hip(hipDeviceReset());
  const auto spoilt = spoil_free_memory();
  const Trial trial(problem);
  expect(
      refused(rocfft_execute(stale->fft(), trial.in().data(), nullptr, nullptr), failure, "has been reset"));
  const PlanHandle fresh(problem);
  stale.reset();
  expect(passes(problem, [&] {
    for (const DeviceMemory& block : spoilt) require_hip(hipMemset(block.get(), 0, 512));
    fresh.execute(trial.in(), trial.out());
    trial.verify();
  }));
  return faults;
}

using GpuLifetimeDeathTest = GpuLifetime;

// In a process of its own, since a reset ends everything else too.
TEST_F(GpuLifetimeDeathTest, PlansWorkAfterADeviceReset) {
  EXPECT_EXIT(std::exit(faults_after_resets(problem)), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace wavefft::client
