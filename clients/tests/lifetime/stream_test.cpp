// What only a GPU has: streams, graphs and pinned memory. Built only for a GPU platform.
#include <future>
#include <list>
#include <optional>

#include "cases/checker/check.h"
#include "cases/device_arrays.h"
#include "cases/generators/generators.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/own_stream.h"
#include "tests/helpers/scoped_variable.h"
// After HIP's names, which it uses.
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

Cases one_of_each_kind() {
  return expand({"c2c|c2c-inv|r2c|c2r f32 op 64|100003|300x200 batch=2", "c2c|r2c|c2r f64 ip 65536"});
}

void check_graph(const Case& problem, bool lend_work_buffer) {
  const PlanHandle plan(problem);
  const OwnStream stream;
  Trial trial(problem);
  execution_info info = trial.make_info(lend_work_buffer ? plan.work_bytes() : 0);
  info.set_stream(stream.handle());
  const auto replay = stream.capture([&] { plan.execute(trial.in(), trial.out(), info.get()); });
  require_hip(hipDeviceSynchronize());
  trial.verify_nothing_ran();
  for (int run = 0; run < 2; ++run) {
    trial.reset();
    replay();
    trial.verify();
  }
}

TEST_F(Gpu, RunsOnTheCallersStream) {
  EXPECT_TRUE(all_pass(one_of_each_kind(), [](const Case& problem) {
    const PlanHandle plan(problem);
    const OwnStream stream;
    const Trial trial(problem);
    plan.execute(trial.in(), trial.out(), stream.info());
    stream.synchronize();
    trial.verify();
  }));
}

// One at a time, since a global capture forbids the checker's own copies on other threads.
TEST_F(Gpu, ACapturedGraphReplays) {
  for (const Case& problem : one_of_each_kind()) {
    EXPECT_TRUE(passes(problem, [&] { check_graph(problem, true); })) << "with the caller's work buffer";
    EXPECT_TRUE(passes(problem, [&] { check_graph(problem, false); })) << "with an automatic work buffer";
  }
}

TEST_F(Gpu, EveryFeatureOfTheExtendedInterfaceReplaysInAGraph) {
  Cases cases = expand({"real-convolve f32 op 64/i40+0c/o40+0c 30 each:3", "r2r f64 op dct2:64 dst1:31",
                        "copy f32 ip 300 270 2 to=1,0,2", "copy f32 ip 300 300 to=1,0",
                        "real-forward bf16 op 64 loop:3 full", "forward f32 op 64 loop:3"});
  cases.back() = with_sources(cases.back());
  for (const Case& problem : cases) EXPECT_TRUE(passes(problem, [&] { check_graph(problem, false); }));
}

TEST_F(Gpu, ATransposeWithAnInfoIsOnlyEnqueuedOnItsStream) {
  const Trial trial(parse_case("real f32 op 256x128"));
  const std::array<size_t, 2> lengths{256, 128}, in_strides{1, 256}, out_strides{1, 128};
  const OwnStream stream;
  rocfft_transpose_plan plan = nullptr;
  rocfft_transpose_execution_info info = nullptr;
  require_success(rocfft_transpose_plan_create(&plan, rocfft_transpose_precision_single,
                                               rocfft_transpose_array_type_real_to_real,
                                               rocfft_transpose_placement_notinplace, 2, lengths.data(),
                                               in_strides.data(), out_strides.data(), 0, 0, 1, nullptr));
  require_success(rocfft_transpose_execution_info_create(&info));
  require_success(rocfft_transpose_execution_info_set_stream(info, stream.handle()));
  const auto replay = stream.capture(
      [&] { require_success(rocfft_transpose_execute(plan, trial.in().data(), trial.out().data(), info)); });
  EXPECT_NO_THROW(trial.verify_nothing_ran());
  replay();
  EXPECT_NO_THROW(trial.verify());
  rocfft_transpose_execution_info_destroy(info);
  rocfft_transpose_plan_destroy(plan);
}

TEST_F(Gpu, PlansAreMadeAndDestroyedDuringACapture) {
  // No other test has these lengths, so their kernels and tables are new.
  const Case problem = parse_case("r2c f32 op 60022 batch=2");
  EXPECT_TRUE(passes(problem, [&] {
    const OwnStream stream;
    const Trial trial(problem);
    std::optional<PlanHandle> plan;
    const auto replay = stream.capture([&] {
      plan.emplace(parse_case("c2c f32 op 3011"));
      plan.emplace(problem).execute(trial.in(), trial.out(), stream.info());
    });
    replay();
    trial.verify();
  }));
}

TEST_F(Gpu, MeasuringBreaksNoCapture) {
  const Case problem = parse_case("c2c f32 op 48 batch=1001");
  const ScopedVariable effort("WAVEFFT_EFFORT", "measure");
  const OwnStream stream;
  const Trial trial(problem);
  std::optional<PlanHandle> plan;
  const auto replay =
      stream.capture([&] { plan.emplace(problem).execute(trial.in(), trial.out(), stream.info()); });
  replay();
  EXPECT_NO_THROW(trial.verify());
}

TEST_F(Gpu, AHundredHipfftHandlesFirstRunUnderCaptureAndReplayInParallel) {
  const Cases transforms =
      expand({"c2c-inv f32 ip 1024|100003|65536 batch=2", "c2r f64 ip 4096|200000 batch=2"});
  const OwnStream stream;
  std::list<Hipfft> handles;
  std::vector<Trial> trials;
  hipGraph_t parent = nullptr;
  require_hip(hipGraphCreate(&parent, 0));
  const Graph all(parent, hipGraphDestroy);
  size_t with_work_areas = 0;
  for (size_t index = 0; index < 100; ++index) {
    const Case& problem = transforms[index % transforms.size()];
    const Hipfft& plan = handles.emplace_back(hipfftPlan1d, problem.points(), hipfft_type(problem), 2);
    const Trial& trial = trials.emplace_back(problem);
    size_t bytes = 0;
    require_success(hipfftGetSize(plan, &bytes));
    with_work_areas += bytes != 0 ? 1 : 0;
    require_success(hipfftSetStream(plan, stream.handle()));
    const Graph child =
        stream.graph_of([&] { require_success(typed_exec(plan, problem, trial.in()[0], trial.in()[0])); });
    hipGraphNode_t node = nullptr;
    require_hip(hipGraphAddChildGraphNode(&node, parent, nullptr, 0, child.get()));
  }
  EXPECT_GE(with_work_areas, 40);
  require_hip(hipDeviceSynchronize());
  for (const Trial& trial : trials) trial.verify_nothing_ran();
  const auto replay = stream.replay_of(all);
  for (int run = 0; run < 2; ++run) {
    for (const Trial& trial : trials) trial.reset();
    replay();
    for (const Trial& trial : trials) EXPECT_NO_THROW(trial.verify());
  }
}

TEST_F(Gpu, OnePlanRunsOnManyStreamsAtOnce) {
  const Case problem = parse_case("c2c f32 ip 100003 batch=4");
  EXPECT_TRUE(passes(problem, [&] {
    const PlanHandle plan(problem);
    const std::array<OwnStream, 6> streams;
    const std::vector<Trial> trials = trials_of(problem, streams.size());
    // The first round allocates each stream's work buffer, which may keep the streams from overlapping.
    for (int round = 0; round < 2; ++round) {
      for (const Trial& trial : trials) trial.reset();
      for (size_t i = 0; i < trials.size(); ++i)
        plan.execute(trials[i].in(), trials[i].out(), streams[i].info());
      require_hip(hipDeviceSynchronize());
    }
    for (const Trial& trial : trials) trial.verify();
  }));
}

bool is_fused(const PlanHandle& plan) { return contains(printed(plan.fft()), "fused"); }

// Out of place, each run starts from an output of NaNs, so one that reads ahead of its first pass cannot look
// right.
template <size_t stream_count>
void expect_the_same_bits(const Case& problem, const PlanHandle& plan, int runs) {
  const size_t out_bytes = problem.buffer_bytes(output);
  const Case crowd = parse_case("c2c f32 op 1024 batch=16384");
  const DeviceMemory signal = allocate_on_device(problem.buffer_bytes(input)),
                     expected = allocate_on_device(out_bytes);
  const DeviceMemory unrelated = allocate_on_device(crowd.buffer_bytes(input));
  std::vector<DeviceMemory> outputs;
  while (outputs.size() < stream_count) outputs.push_back(allocate_on_device(out_bytes));
  const std::array<OwnStream, stream_count> streams;
  const auto enqueue = [&](const DeviceMemory& out, const OwnStream& stream) {
    require_hip(problem.in_place
                    ? hipMemcpyAsync(out.get(), signal.get(), out_bytes, hipMemcpyDefault, stream.handle())
                    : hipMemsetAsync(out.get(), 0xFF, out_bytes, stream.handle()));
    plan.execute({problem.in_place ? out.get() : signal.get()}, {out.get()}, stream.info());
  };
  fill(device_array(problem, input, {signal.get()}), random_input(problem));
  require_hip(hipDeviceSynchronize());
  enqueue(expected, streams[0]);
  require_hip(hipDeviceSynchronize());

  const auto replay = streams.back().capture([&] { enqueue(outputs.back(), streams.back()); });
  for (size_t round = 0; round < runs / stream_count; ++round) {
    for (int repeat = 0; repeat < 2; ++repeat) {
      fill(device_array(crowd, input, {unrelated.get()}), random_input(crowd));
    }
    for (size_t i = 0; i + 1 < stream_count; ++i) enqueue(outputs[i], streams[i]);
    round % 10 == 0 ? replay() : enqueue(outputs.back(), streams.back());
    require_hip(hipDeviceSynchronize());
    for (const DeviceMemory& result : outputs) {
      ASSERT_EQ(compare(device_array(problem, output, {result.get()}),
                        device_array(problem, output, {expected.get()}))
                    .error_squares,
                0)
          << to_line(problem) << ", round " << round;
    }
  }
}

// The first plan works in its output, and the second reuses a ring in the work buffer.
TEST_F(Gpu, AFusedPlanGivesTheSameBitsOnTwoStreamsOfABusyDevice) {
  for (const Case& problem : expand({"c2c f32|f16 op 65536 batch=200"})) {
    const PlanHandle plan(problem);
    if (!is_fused(plan)) GTEST_SKIP() << "this device does not fuse " << to_line(problem);
    expect_the_same_bits<2>(problem, plan, 10000);
  }
}

TEST_F(Gpu, ARendezvousGivesTheSameBitsOnFourStreamsOfABusyDevice) {
  const Case problem = parse_case("c2c f32 ip 4096x4096");
  const PlanHandle plan(problem);
  ASSERT_TRUE(contains(printed(plan.fft()), "+swap"));
  expect_the_same_bits<4>(problem, plan, 10000);
}

TEST_F(Gpu, APlanMayBeTheFirstUseOfTheGpuOnAThread) {
  const Case problem = parse_case("c2c f32 op 64 batch=2");
  EXPECT_TRUE(passes(problem, [&] {
    const PlanHandle plan(problem);
    const Trial trial(problem);
    std::async(std::launch::async, [&] { plan.execute(trial.in(), trial.out(), nullptr); }).get();
    trial.verify();
  }));
}

TEST_F(Gpu, PinnedHostBuffers) {
  CheckOptions options;
  options.allocator.allocate = [](void** memory, size_t bytes) {
    require_hip(hipHostMalloc(memory, bytes));
    return success;
  };
  options.allocator.release = [](void* memory) {
    return hipHostFree(memory) == hipSuccess ? success : failure;
  };
  EXPECT_TRUE(check_all(one_of_each_kind(), options));
  EXPECT_TRUE(check(parse_case("real f32 op 256x128"), options));
}

}  // namespace
}  // namespace wavefft::client
