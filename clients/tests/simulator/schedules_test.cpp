// A wide sweep of the schedules planned for GPUs, run by the general kernels.
#include "simulation.h"
#include "tests/helpers/field_calls.h"

namespace wavefft::test {
namespace {

using namespace client;

// The quick scope takes a fifth of the random problems, and of the lengths past 256.
size_t in_scope(size_t count) { return is_quick() ? count / 5 : count; }

class Schedules : public ForArchitecture {
 protected:
  static testing::AssertionResult run(const Traits& traits, const std::vector<Case>& cases) {
    const Simulation simulation{{traits, SimulatedDevice::Kernels::general}};
    return check_all(cases);
  }

  static testing::AssertionResult run_extended(const Traits& traits, uint64_t first_seed, size_t count,
                                               Through through = Through::memory) {
    // CTest's runs all have seed 0. Another comes with --gtest_shuffle.
    first_seed += uint64_t{1'000'000} *
                  (testing::FLAGS_gtest_shuffle ? testing::UnitTest::GetInstance()->random_seed() : 0);
    return run(traits, random_extended(first_seed, in_scope(count), 1 << 14, through));
  }

  static std::vector<Case> random_cases(uint64_t first_seed, uint64_t count) {
    std::vector<Case> cases;
    cases.reserve(count);
    for (uint64_t i = 0; i < in_scope(count); ++i) cases.push_back(random_transform(first_seed + i, 1 << 15));
    return cases;
  }
};

TEST_P(Schedules, EveryLengthTo2048) {
  std::vector<Case> cases;
  for (size_t length = 1; length <= 2048; length += is_quick() && length > 256 ? 5 : 1) {
    // Each length is complex in one precision and direction, and real in the others.
    const std::string shape = " op " + std::to_string(length) + " batch=3";
    const bool swaps = length / 2 % 2 != 0;
    const std::string complex = swaps ? "c2c-inv f64" : "c2c f32";
    const std::string real = swaps ? "r2c|c2r f32" : "r2c|c2r f64";
    for (Case& problem : expand({complex + shape, real + shape})) cases.push_back(problem);
  }
  EXPECT_TRUE(run(traits(), cases));
}

TEST_P(Schedules, RandomProblems) { EXPECT_TRUE(run(traits(), random_cases(100'000, 1000))); }

TEST_P(Schedules, RandomProblemsInManyPasses) {
  EXPECT_TRUE(run(with_shared_bytes(traits(), 4096), random_cases(200'000, 500)));
  EXPECT_TRUE(run(with_shared_bytes(traits(), 16384), random_cases(300'000, 500)));
}

TEST_P(Schedules, RandomProblemsWithTilesInRegisters) {
  EXPECT_TRUE(run(holding(traits(), 4096), random_cases(250'000, 300)));
  EXPECT_TRUE(run_extended(holding(traits(), 4096), 650'000, 200));
}

TEST_P(Schedules, LongRealAxes) {
  const auto cases =
      expand({"r2c|c2r f32|f64 ip|op 4096|6000|2187|3375|2058|2062|19683|100000 batch=3 |misalign",
              "r2c f32 op 3000|3375 batch=2 is=3 id=11000 |oplanar", "r2c|c2r f16 op 3000|3375",
              "c2r f32|f64 op 64x64|63x50|30x1000|3000x6|2187x4|1x900|2x900|22x601|20x18x16|15x40x30 "
              "batch=3 |misalign"});
  EXPECT_TRUE(run(with_shared_bytes(traits(), 4096), cases));
}

TEST_P(Schedules, RandomProblemsInFusedPasses) {
  std::vector<Case> cases;
  for (const Case& problem : random_cases(400'000, 1500)) {
    if (problem.batch() > 2) cases.push_back(problem);
  }
  EXPECT_TRUE(run(fusing(traits(), 2048, 32 << 10), cases));
}

TEST_P(Schedules, ExtendedProblems) { EXPECT_TRUE(run_extended(traits(), 500'000, 300)); }

TEST_P(Schedules, ExtendedProblemsInManyPasses) {
  EXPECT_TRUE(run_extended(with_shared_bytes(traits(), 4096), 600'000, 400));
}

TEST_P(Schedules, ExtendedProblemsInFusedPasses) {
  EXPECT_TRUE(run_extended(fusing(traits(), 2048, 32 << 10), 700'000, 200));
}

TEST_P(Schedules, ExtendedProblemsThroughCallbacks) {
  if (traits().vendor == Vendor::nvidia) GTEST_SKIP() << "NVIDIA takes no function pointers";
  EXPECT_TRUE(run_extended(with_shared_bytes(traits(), 4096), 800'000, 200, Through::pointers));
}

TEST_P(Schedules, FieldsWithinThreeShares) {
  std::vector<FieldCase> cases;
  for (const Case& problem : expand({"r2c|c2r|c2c f32 op 1031x32|32x1031|521x16x17"}))
    cases.push_back(even_case(to_line(problem), 2, 2, 1));
  for (uint64_t i = 0; i < in_scope(100); ++i)
    cases.push_back(random_field_case(900'000 + i, 1, 1 + static_cast<int>(i % 2), true));
  const Simulation simulation{{with_shared_bytes(traits(), 4096), SimulatedDevice::Kernels::general}};
  for (const FieldCase& test : cases) {
    SCOPED_TRACE(to_text(test));
    const client::FftPlan plan = plan_fields(test);
    EXPECT_TRUE(fits_three_shares(test));
    FieldTrial trial(test);
    require_success(execute_fields(plan, trial));
    EXPECT_NO_THROW(trial.verify());
  }
}

INSTANTIATE_TEST_SUITE_P(PlannedFor, Schedules, testing::Values("gfx942", "sm_90"), ForArchitecture::name);

}  // namespace
}  // namespace wavefft::test
