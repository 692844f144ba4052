// Fails each call to the device in turn.
#include <algorithm>
#include <set>

#include "tests/helpers/expectations.h"
#include "tests/helpers/failing_device.h"
#include "tests/helpers/field_calls.h"
#include "tests/helpers/hipfft_calls.h"
#include "tests/helpers/scoped_variable.h"
#include "tests/simulator/simulation.h"

namespace wavefft::test {
namespace {

using namespace client;

// Returns how many calls there were to fail. After each, the same plan or a new one must work.
int fail_each_call(const Traits& traits, const std::string& line, bool may_go_on = false) {
  const Case problem = parse_case(line);
  FailingDevice device(traits);
  const UsingDevice scope(device);
  for (int call = 0;; ++call) {
    {
      Trial trial(problem);
      std::optional<PlanHandle> plan;
      device.failed = false;
      device.calls_left = call;
      const testing::AssertionResult first =
          passes(problem, [&] { plan.emplace(problem).execute(trial.in(), trial.out()); });
      device.calls_left = -1;
      if (!device.failed) return call;
      if (!first || !may_go_on) {
        EXPECT_TRUE(contains(first.message(), "told not to")) << line << ", call " << call;
      }
      if (!plan) {
        EXPECT_NO_THROW(trial.verify_nothing_ran());
        if (may_go_on) continue;
        plan.emplace(problem);
      }
      trial.reset();
      plan->execute(trial.in(), trial.out());
      EXPECT_NO_THROW(trial.verify()) << line << ", call " << call;
    }
    EXPECT_EQ(device.live_allocations, 0) << line << ", call " << call;
  }
}

TEST(FailingDevice, EveryFailureIsAStatusAndLeavesNothingBehind) {
  const Traits small = with_shared_bytes(*known_traits("gfx942"), 8192);
  EXPECT_GT(fail_each_call(small, "c2r f32 ip 1543 batch=2"), 15);
  EXPECT_GT(fail_each_call(small, "real f32 op 70x50"), 1);
  EXPECT_GT(fail_each_call(fusing(small, 8192, 64 << 10), "c2c f32 ip 2048 batch=19"), 8);
  const ScopedVariable effort("WAVEFFT_EFFORT", "instant");
  EXPECT_GT(fail_each_call(small, "r2c f64 op 100"), 6);
}

// With no memory to measure in, the plan is the default one.
TEST(FailingDevice, EveryFailureWhileMeasuring) {
  const ScopedVariable effort("WAVEFFT_EFFORT", "measure");
  EXPECT_GT(fail_each_call(*known_traits("gfx942"), "c2c f32 op 12 batch=3", true), 50);
}

TEST(FailingDevice, EveryFailureOfHipfftLeavesABlankOrAWorkingHandle) {
  FailingDevice device(with_shared_bytes(*known_traits("gfx942"), 8192));
  const UsingDevice scope(device);
  const Case problem = parse_case("c2c-inv f32 ip 1543");
  std::set<hipfftResult> results;
  for (int call = 0; results.count(HIPFFT_SUCCESS) == 0; ++call) {
    {
      const Hipfft plan;
      const Trial trial(problem);
      device.calls_left = call;
      const hipfftResult planned = hipfftMakePlan1d(plan, 1543, HIPFFT_C2C, 1, nullptr);
      results.insert(planned != HIPFFT_SUCCESS ? planned
                                               : typed_exec(plan, problem, trial.in()[0], trial.in()[0]));
      device.calls_left = -1;
      if (planned != HIPFFT_SUCCESS) require_success(hipfftMakePlan1d(plan, 1543, HIPFFT_C2C, 1, nullptr));
      EXPECT_TRUE(computes(plan, problem));
    }
    EXPECT_EQ(device.live_allocations, 0);
  }
  EXPECT_EQ(results,
            (std::set{HIPFFT_SUCCESS, HIPFFT_ALLOC_FAILED, HIPFFT_INTERNAL_ERROR, HIPFFT_EXEC_FAILED}));
}

TEST(Hipfft, AShortComplexPlansFourVariantsShareOneKernel) {
  RecordingDevice device(*known_traits("gfx942"));
  const UsingDevice scope(device);
  for (const hipfftType type : {HIPFFT_C2C, HIPFFT_Z2Z}) {
    const Hipfft plan(hipfftPlan1d, 1024, type, 10000);
    const std::vector<std::string> texts = kernel_texts(device.take());
    EXPECT_GT(texts.size(), 1);
    EXPECT_EQ(std::set(texts.begin(), texts.end()).size(), 1) << type;
  }
}

TEST(Fields, WorkMemoryIsAllocatedOnceAndOnlyIfNeeded) {
  FailingDevice device(*known_traits("host"));
  const UsingDevice scope(device);
  for (const auto& [line, allocations] : {std::pair{"c2c f32 op 8x12", 0}, {"c2r f32 op 47x33", 1}}) {
    const FieldCase test = even_case(line, 2, 2, 1);
    const client::FftPlan plan = plan_fields(test);
    FieldTrial trial(test, 0);
    device.calls.clear();
    for (int execution = 0; execution < 3; ++execution) require_success(execute_fields(plan, trial));
    EXPECT_EQ(std::count(device.calls.begin(), device.calls.end(), "allocate"), allocations) << line;
    EXPECT_NO_THROW(trial.verify());
  }
}

TEST(Hipfft, AnExecutionOnlyLaunches) {
  FailingDevice device(with_shared_bytes(*known_traits("gfx942"), 8192));
  const UsingDevice scope(device);
  const Hipfft plan(hipfftPlan1d, 3600, HIPFFT_C2C, 1);
  const hipfftCallbackStoreC store = [](void* data, size_t offset, hipfftComplex value, void*, void*) {
    static_cast<hipfftComplex*>(data)[offset] = value;
  };
  for (void* callback : {static_cast<void*>(nullptr), reinterpret_cast<void*>(store)}) {
    require_success(hipfftXtSetCallback(plan, &callback, HIPFFT_CB_ST_COMPLEX, nullptr));
    for (const Case& problem : expand({"c2c-inv|c2c f32 ip|op 3600"})) {
      const Trial trial(problem);
      device.calls.clear();
      require_success(typed_exec(plan, problem, trial.in()[0], trial.out()[0]));
      EXPECT_EQ(std::set(device.calls.begin(), device.calls.end()),
                (std::set<std::string>{"identify a stream", "launch"}));
      EXPECT_NO_THROW(trial.verify());
    }
  }
}

}  // namespace
}  // namespace wavefft::test
