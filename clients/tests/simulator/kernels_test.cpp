// The specialised kernels, as a GPU would run them.
#include <set>

#include "cases/problem_of.h"
#include "native_kernels.h"
#include "plan/plan.h"
#include "planner/planner.h"
#include "simulation.h"
#include "tests/draw/draw.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {
namespace {

using namespace client;

constexpr auto specialised = SimulatedDevice::Kernels::specialised;

// The cases are first planned on a device that runs nothing, so that their kernels compile together.
testing::AssertionResult simulate(const Traits& traits, const std::vector<Case>& cases) {
  {
    RecordingDevice recorder(traits);
    const UsingDevice scope(recorder);
    for (const Case& problem : cases) passes(problem, [&] { PlanHandle{problem}; });
    native_kernels(kernel_texts(recorder.take()));
  }
  const Simulation simulation{{traits, specialised}};
  return check_all(cases);
}

class SpecialisedKernels : public ForArchitecture {
 protected:
  void SetUp() override {
    if (is_quick() && traits().architecture != "gfx942") GTEST_SKIP() << "the scope is quick";
  }
};

TEST_P(SpecialisedKernels, SmoothLengths) {
  EXPECT_TRUE(
      simulate(traits(), expand({"c2c f32 op 2|16|100|1024|2187 batch=37",
                                 "c2c-inv f64 ip 64|1001|4096 batch=3", "c2c f32 op 16384 batch=2"})));
}

TEST_P(SpecialisedKernels, Primes) {
  EXPECT_TRUE(
      simulate(traits(), expand({"c2c f32 op 17|257|509 batch=21", "c2c-inv f64 ip 94|1009 batch=3"})));
}

TEST_P(SpecialisedKernels, RealData) {
  EXPECT_TRUE(
      simulate(traits(), expand({"r2c|c2r f32 op 7|400|75|254 batch=19", "r2c|c2r f64 ip 12x10 batch=5"})));
}

TEST_P(SpecialisedKernels, PlanesAndCubes) {
  EXPECT_TRUE(simulate(traits(), expand({"c2c f32 op 32x32|8x6x10 batch=5", "c2c-inv f64 ip 200x144"})));
}

TEST_P(SpecialisedKernels, Layouts) {
  EXPECT_TRUE(simulate(
      traits(), expand({"c2c f32 op 64 batch=50 is=50 id=1 os=50 od=1",
                        "c2c f64 op 60 batch=7 is=3 id=200 os=2 od=131 ioff=5 ooff=1 scale=0.5",
                        "c2c f32 op 128 batch=9 iplanar oplanar", "c2c|r2c f16 op 96 batch=9 |misalign",
                        "c2c f32 op 1024 batch=37 misalign"})));
}

TEST_P(SpecialisedKernels, SeveralPasses) {
  EXPECT_TRUE(simulate(traits(), expand({"c2c f32 op 65536"})));
  EXPECT_TRUE(simulate(with_shared_bytes(traits(), 8192),
                       expand({"c2c f32 ip 3600|1543 batch=2", "r2c|c2r f64 op 4096", "c2r f32 op 2187",
                               "r2c|c2r f32 op 4757"})));
}

TEST_P(SpecialisedKernels, AnArrayBetweenPassesWithAnOverflowColumn) {
  EXPECT_TRUE(simulate(with_shared_bytes(traits(), 8192),
                       expand({"r2c f32 op 177147 batch=2", "c2r f64 op 64x60|45x100 batch=35"})));
}

TEST_P(SpecialisedKernels, Transposes) {
  EXPECT_TRUE(simulate(traits(),
                       expand({"real f32 op 256x128|199x131|3x1000 batch=2", "real f64 op 24x40 batch=9",
                               "complex f32 op 130x70 |iplanar", "complex f64 op 70x130 oplanar misalign"})));
}

INSTANTIATE_TEST_SUITE_P(PlannedFor, SpecialisedKernels, testing::Values("gfx942", "gfx1100", "sm_90"),
                         ForArchitecture::name);

TEST(ExtendedKernels, CosinesSinesAndWindows) {
  EXPECT_TRUE(
      simulate(*known_traits("gfx942"),
               expand({"r2r f32 op dct2:1024|dst3:75|dct1:33|dst4:40 loop:9",
                       "r2r f64 ip loop:21 dst1:31|dct4:15", "real-inverse f32 op 24/i8+0c 24/i8+7 loop:3",
                       "forward bf16 op 96/o9+8c loop:9", "real-forward f32 op 60 loop:9 full"})));
  EXPECT_TRUE(
      simulate(with_shared_bytes(*known_traits("sm_90"), 8192), expand({"r2r f32 op dct2:4096|dst3:4096"})));
}

TEST(ExtendedKernels, Convolutions) {
  EXPECT_TRUE(simulate(
      *known_traits("sm_90"),
      expand({"convolve f32 ip 4096|97 each:3", "real-correlate f64 op 128/i64+0c/o64+0c|75 loop:9"})));
  EXPECT_TRUE(simulate(fusing(*known_traits("gfx942"), 8192, 64 << 10),
                       expand({"real-convolve f32 op 64 60 loop:13", "real-convolve f32 op 4096 each:13"})));
}

TEST(ExtendedKernels, Copies) {
  EXPECT_TRUE(simulate(
      *known_traits("gfx942"),
      expand({"copy f32 ip 300 300 2 to=1,0,2", "copy f32 ip 40 30 30 to=0,2,1",
              "copy f64 ip 24 40|300 9 to=1,0,2 ireal oreal", "copy f16 op 70 50 to=1,0 iplanar|ireal"})));
}

TEST(ExtendedKernels, CallbacksAsSourceText) {
  const auto sourced = [](const char* line) { return with_sources(parse_case(line)); };
  EXPECT_TRUE(simulate(
      *known_traits("gfx942"),
      {sourced("real-forward f32 op 60 loop:5"), sourced("real-forward f32 op 32 ofactor=real"),
       sourced("real-inverse f32 op 32 ifactor=complex ofactor=real"), sourced("inverse f64 op 64 loop:5")}));
}

void check_features_against_solvers() {
  std::vector<Draw> draws =
      draws_for({{*known_traits("gfx942"), *known_traits("sm_90")}, {Through::pointers, Through::source}},
                is_quick() ? 12 : 60);
  native_kernels(kernel_texts(plan_ahead(draws)));
  const Simulation simulation{{*known_traits("gfx942"), specialised}};
  EXPECT_TRUE(check_draws(draws));
}

void check_instant_effort() {
  const ScopedVariable effort("WAVEFFT_EFFORT", "instant");
  EXPECT_TRUE(simulate(*known_traits("gfx942"), expand({"real f32 op 70x50|3x999 batch=2"})));
  for (const Traits& traits : {*known_traits("sm_90"), with_shared_bytes(*known_traits("gfx942"), 4096)}) {
    std::vector<Case> cases;
    for (uint64_t seed = 0; cases.size() < 100; ++seed) {
      const Case problem = random_transform(traits.wave_size * 1000 + seed, 1 << 12);
      if (!problem.is_transpose()) cases.push_back(problem);
    }
    for (const Case& problem : random_extended(traits.wave_size * 1000, 70, 1 << 11)) {
      if (!problem.is_copy()) cases.push_back(problem);
    }
    EXPECT_TRUE(simulate(traits, cases));
  }
}

// These share a test because both need the general kernels, which take a minute to compile.
TEST(Features, AreRightWithEverySolverAndAtInstantEffort) {
  check_features_against_solvers();
  check_instant_effort();
}

TEST(Candidates, EveryOneGivesTheRightAnswer) {
  Simulation simulation{{*known_traits("gfx942"), specialised}};
  for (const Case& problem :
       expand({"c2c f32 op 12 batch=70", "r2c f64 op 16 batch=70", "real f32 op 70x50"})) {
    const std::vector<Schedule> schedules =
        candidate_schedules(problem_of(problem), simulation.device.traits(), is_quick() ? 8 : 1000);
    EXPECT_GT(schedules.size(), 1) << to_line(problem);
    std::vector<KernelSpec> specs;
    for (const Schedule& schedule : schedules) append(specs, kernel_specs(schedule));
    native_kernels(kernel_texts(specs));
    for (const Schedule& schedule : schedules) {
      EXPECT_TRUE(passes(problem, [&] {
        const Trial trial(problem);
        Operands operands;
        operands.in = trial.in();
        operands.out = trial.out();
        Plan(schedule, simulation.device).execute(operands);
        trial.verify();
      })) << kernel_specs(schedule).front().template_id;
    }
  }
}

TEST(Callbacks, AreCalledOnceForEachElementAndMayReadInt8FromElsewhere) {
  const Simulation simulation{{with_shared_bytes(*known_traits("gfx942"), 8192), specialised}};
  for (const Case& problem :
       expand({"c2c f32 op 100|4096 batch=3", "r2c|c2r f64 op 60 batch=5", "c2c f16 ip 67"})) {
    EXPECT_TRUE(passes(problem, [&] { verify_callbacks(problem, Callbacks::both); }));
  }
}

TEST(Grids, AreSplitWhenTheyAreTooLargeForOneLaunch) {
  Traits few_groups = *known_traits("gfx942"), few_threads = few_groups;
  few_groups.max_grid_groups = 2;
  few_threads.max_grid_threads = 1024;
  for (const Traits& traits : {few_groups, few_threads}) {
    for (const Case& problem : expand({"c2c f32 op 1024 batch=37", "real f32 op 256x128 batch=5"})) {
      const Simulation simulation{{traits, specialised}};
      EXPECT_TRUE(check(problem));
      EXPECT_GT(simulation.device.launches, 1) << to_line(problem);
    }
  }
}

// These fuse in the output, through a ring buffer, with real data, in two dimensions, and for Bluestein.
std::vector<Case> fused_cases() {
  return expand({"c2c f32 op|ip 2048 batch=19", "r2c f32 op 4096 batch=13", "c2c-inv f64 ip 40x30 batch=11",
                 "c2c f32 op 1031 batch=13"});
}

TEST(FusedPasses, AreRightInAnyOrderAndWrongWithoutTheirWaits) {
  const Traits traits = fusing(*known_traits("gfx942"), 8192, 64 << 10);
  ASSERT_TRUE(simulate(traits, fused_cases()));
  for (const Case& problem : fused_cases()) {
    Simulation simulation{{traits, specialised}};
    int caught = 0;
    for (int seed = 1; seed <= 2; ++seed) {
      simulation.device.seed = seed;
      simulation.device.waits = true;
      EXPECT_TRUE(check(problem));
      simulation.device.waits = false;
      caught += check(problem) ? 0 : 1;
    }
    EXPECT_EQ(simulation.device.launches, 4) << to_line(problem) << " is not one launch";
    EXPECT_GT(caught, 0) << to_line(problem) << " passes without waiting";
  }
}

TEST(TilesInRegisters, ServeEveryKindOfPass) {
  const Traits traits = holding(*known_traits("gfx942"), 4096);
  const std::vector<Case> cases =
      expand({"c2c f32|f64 op 1024 batch=7", "r2c|c2r f64 ip 2000|945 batch=3", "r2c f32 op 40x48 batch=3",
              "c2c f64 op 503 batch=3", "c2c f16 op 1000 batch=3 oplanar", "r2c f64 op 262144",
              "r2r f64 op dct2:2048 loop:3", "convolve f32 ip 1000/i700+0 loop:3"});
  for (const Case& problem : cases)
    EXPECT_NE(best_schedule(problem_of(problem), traits).derivation.find("held"), std::string::npos)
        << to_line(problem);
  EXPECT_TRUE(simulate(traits, cases));
}

// Either job may have the rendezvous, along any axis, with batch tiles that are partial or have its loop.
class Rendezvous : public testing::Test {
 protected:
  Rendezvous() {
    PlanOptions lean;
    lean.small_work_bytes = lean.spare_work_bytes = 4096;
    std::vector<KernelSpec> specs;
    for (const Case& problem :
         expand({"c2c f32 ip 64x96|12x14x15 batch=2", "c2c-inv f64 ip 2048 iplanar oplanar",
                 "r2c|c2r f32 ip 50x160|45x18x10"})) {
      const Schedule schedule = best_schedule(problem_of(problem), simulation.device.traits(), lean);
      EXPECT_NE(schedule.derivation.find("rendezvous"), std::string::npos) << to_line(problem);
      append(specs, kernel_specs(schedule));
      cases.emplace_back(problem, schedule);
    }
    native_kernels(kernel_texts(specs));
  }

  static Traits small_device() {
    Traits traits = holding(*known_traits("gfx942"), 4096);
    traits.weights = favouring_rendezvous();
    traits.compute_units = 48;
    traits.die_units = 16;
    return traits;
  }

  std::vector<Bytes> verified_result(const Case& problem, const Schedule& schedule) {
    const Trial trial(problem);
    Operands operands;
    operands.in = operands.out = trial.in();
    Plan(schedule, simulation.device).execute(operands);
    return trial.verify();
  }

  Simulation simulation{{small_device(), specialised}};
  std::vector<std::pair<Case, Schedule>> cases;
};

TEST_F(Rendezvous, GivesTheSameBitsInAnyOrderAndWithAnyRoom) {
  for (const auto& [problem, schedule] : cases) {
    std::set<std::vector<Bytes>> results;
    // With room for one work-group every set gives up, with room for all none need, and between them some do.
    for (const auto& [room, in_order] : {std::pair{1, true}, {5, false}, {16, true}, {100, false}}) {
      simulation.device.most_resident = room;
      simulation.device.starts_in_order = in_order;
      EXPECT_NO_THROW(results.insert(verified_result(problem, schedule)))
          << to_line(problem) << ", room for " << room;
    }
    EXPECT_EQ(results.size(), 1U) << to_line(problem);
  }
}

TEST_F(Rendezvous, IsWrongWithoutItsWait) {
  simulation.device.waits = false;
  simulation.device.most_resident = 1;  // or a small set may load together by chance
  // A set that is all in one tile has nobody to wait for.
  const auto has_others = [](const Launch& launch) { return launch.order.for_sets.fast.value > 1; };
  erase_if(cases, [&](const auto& one) { return !any_of(one.second.launches, has_others); });
  ASSERT_GE(cases.size(), 6U);
  for (const auto& [problem, schedule] : cases)
    EXPECT_ANY_THROW(verified_result(problem, schedule)) << to_line(problem);
}

// Rows, columns whose neighbours share the work, a partial tile, a rendezvous, and an overflow column.
TEST(Prefetching, AsksOnceForMostOfEachPassesInputAndForNothingElse) {
  Traits traits = with_shared_bytes(*known_traits("sm_90"), 8192);
  traits.fused_bytes = 0;
  traits.prefetch_bytes = 8192;
  traits.prefetch_run_bytes = 512;
  traits.weights = favouring_rendezvous();
  Simulation simulation{{traits, specialised}};
  for (const Case& problem :
       expand({"c2c f32 ip 300x64 batch=2", "c2c f64 ip 64x384", "c2r f32 op 500x64 batch=3"})) {
    const Schedule schedule = best_schedule(problem_of(problem), traits);
    ASSERT_GT(schedule.launches.size(), 1U) << to_line(problem);
    native_kernels(kernel_texts(kernel_specs(schedule)));
    for (const Launch& launch : schedule.launches) {
      const Trial trial(problem);
      const Role role = launch.passes[0].in.buffer == Buffer::input ? input : output;
      const auto* const array = static_cast<const char*>((role == input ? trial.in() : trial.out())[0]);
      std::vector<int> asked(problem.buffer_bytes(role));
      size_t strays = 0;
      simulation.device.on_prefetch = [&](const char* start, size_t bytes) {
        for (size_t at = start - array; bytes-- > 0; ++at) at < asked.size() ? ++asked[at] : ++strays;
      };
      Schedule alone = schedule;
      alone.launches = {launch};
      Operands operands;
      operands.in = trial.in();
      operands.out = trial.out();
      Plan(alone, simulation.device).execute(operands);
      EXPECT_EQ(strays, 0U) << launch.task;
      EXPECT_EQ(*std::max_element(asked.begin(), asked.end()), 1) << launch.task;
      EXPECT_GT(std::count(asked.begin(), asked.end(), 1), asked.size() * 3 / 4) << launch.task;
    }
  }
}

TEST(Barriers, RemovingAnyOneFailsTheCheck) {
  for (const Case& problem :
       expand({"c2c f32 op 1024 batch=37", "real f32 op 256x128 batch=2", "c2c f32 op 16384"})) {
    Simulation simulation{{*known_traits("gfx942"), specialised}};
    ASSERT_TRUE(check(problem));
    const int barriers = simulation.device.last_barriers;
    ASSERT_GT(barriers, 0);
    for (int barrier = 0; barrier < barriers; ++barrier) {
      simulation.device.removed_barrier = barrier;
      EXPECT_FALSE(check(problem)) << to_line(problem) << " passes without barrier " << barrier;
    }
  }
}

}  // namespace
}  // namespace wavefft::test
