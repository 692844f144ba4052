// The specialised kernels, as a GPU would run them.
#include "checker/extended_trial.h"
#include "common/problem_of.h"
#include "draw/draw.h"
#include "native_kernels.h"
#include "plan/plan.h"
#include "planner/planner.h"
#include "scoped_variable.h"
#include "simulation.h"

namespace wavefft::test {
namespace {

using client::expand;
using client::Transform;

constexpr auto specialised = SimulatedDevice::Kernels::specialised;

// First a rehearsal finds the kernels, so that they compile together.
testing::AssertionResult simulate(const Traits& traits, const std::vector<Transform>& cases) {
  {
    RecordingDevice recorder(traits);
    const UsingDevice scope(recorder);
    for (const Transform& transform : cases)
      client::passes(transform, [&] { client::PlanHandle{transform}; });
    native_kernels(kernel_texts(recorder.take()));
  }
  const Simulation simulation{{traits, specialised}};
  return client::check_all(cases);
}

testing::AssertionResult simulate_extended(const Traits& traits, std::initializer_list<std::string> patterns,
                                           client::Through through = client::Through::memory) {
  const std::vector<client::Extended> cases = client::expand_extended(patterns);
  {
    RecordingDevice recorder(traits);
    const UsingDevice scope(recorder);
    for (const client::Extended& problem : cases)
      const wavefft::plan plan(
          describe(through == client::Through::source ? with_sources(problem) : problem));
    native_kernels(kernel_texts(recorder.take()));
  }
  const Simulation simulation{{traits, specialised}};
  return client::check_all(cases, through);
}

class specialised_kernels : public ForArchitecture {};

TEST_P(specialised_kernels, smooth_lengths) {
  EXPECT_TRUE(
      simulate(traits(), expand({"c2c f32 op 2|16|100|1024|2187 batch=37",
                                 "c2c-inv f64 ip 64|1001|4096 batch=3", "c2c f32 op 16384 batch=2"})));
}

TEST_P(specialised_kernels, primes) {
  EXPECT_TRUE(
      simulate(traits(), expand({"c2c f32 op 17|257|509 batch=21", "c2c-inv f64 ip 94|1009 batch=3"})));
}

TEST_P(specialised_kernels, real_data) {
  EXPECT_TRUE(
      simulate(traits(), expand({"r2c|c2r f32 op 7|400|75|254 batch=19", "r2c|c2r f64 ip 12x10 batch=5"})));
}

TEST_P(specialised_kernels, planes_and_cubes) {
  EXPECT_TRUE(simulate(traits(), expand({"c2c f32 op 32x32|8x6x10 batch=5", "c2c-inv f64 ip 200x144"})));
}

TEST_P(specialised_kernels, layouts) {
  EXPECT_TRUE(simulate(traits(), expand({
                                     "c2c f32 op 64 batch=50 is=50 id=1 os=50 od=1",
                                     "c2c f64 op 60 batch=7 is=3 id=200 os=2 od=131 ioff=5 ooff=1 scale=0.5",
                                     "c2c f32 op 128 batch=9 iplanar oplanar",
                                     "c2c|r2c f16 op 96 batch=9 |misalign",
                                     "c2c f32 op 1024 batch=37 misalign",
                                 })));
}

TEST_P(specialised_kernels, several_passes) {
  EXPECT_TRUE(simulate(traits(), expand({"c2c f32 op 65536"})));
  EXPECT_TRUE(simulate(with_shared_bytes(traits(), 8192),
                       expand({"c2c f32 ip 3600|1543 batch=2", "r2c|c2r f64 op 4096", "c2r f32 op 2187"})));
}

TEST_P(specialised_kernels, an_array_between_passes_that_is_partly_on_the_side) {
  EXPECT_TRUE(simulate(with_shared_bytes(traits(), 8192),
                       expand({"r2c f32 op 177147 batch=2", "c2r f64 op 64x60|45x100 batch=35"})));
}

TEST_P(specialised_kernels, transposes) {
  EXPECT_TRUE(simulate(traits(),
                       expand({"real f32 op 256x128|199x131|3x1000 batch=2", "real f64 op 24x40 batch=9",
                               "complex f32 op 130x70 |iplanar", "complex f64 op 70x130 oplanar misalign"})));
}

INSTANTIATE_TEST_SUITE_P(planned_for, specialised_kernels,
                         testing::ValuesIn(is_quick() ? std::vector{"gfx942"}
                                                      : std::vector{"gfx942", "gfx1100", "sm_90"}),
                         ForArchitecture::name);

TEST(extended_kernels, cosines_sines_and_windows) {
  EXPECT_TRUE(
      simulate_extended(*known_traits("gfx942"),
                        {"r2r f32 op dct2:1024|dst3:75|dct1:33|dst4:40 loop:9",
                         "r2r f64 ip loop:21 dst1:31|dct4:15", "real-inverse f32 op 24/i8+0c 24/i8+7 loop:3",
                         "forward bf16 op 96/o9+8c loop:9", "real-forward f32 op 60 loop:9 full"}));
  EXPECT_TRUE(
      simulate_extended(with_shared_bytes(*known_traits("sm_90"), 8192), {"r2r f32 op dct2:4096|dst3:4096"}));
}

TEST(extended_kernels, convolutions) {
  EXPECT_TRUE(simulate_extended(
      *known_traits("sm_90"),
      {"convolve f32 ip 4096|97 each:3", "real-correlate f64 op 128/i64+0c/o64+0c|75 loop:9"}));
  EXPECT_TRUE(simulate_extended(fusing(*known_traits("gfx942"), 8192, 64 << 10),
                                {"real-convolve f32 op 64 60 loop:13", "real-convolve f32 op 4096 each:13"}));
}

TEST(extended_kernels, copies) {
  EXPECT_TRUE(simulate_extended(*known_traits("gfx942"), {"copy f32 ip 300 300 2 to=1,0,2",
                                                          "copy f64 ip 24 40|300 9 to=1,0,2 ireal oreal",
                                                          "copy f16 op 70 50 to=1,0 iplanar|ireal"}));
}

TEST(extended_kernels, callbacks_as_source_text) {
  EXPECT_TRUE(simulate_extended(*known_traits("gfx942"),
                                {"real-forward f32 op 60 loop:5", "inverse f64 op 64 loop:5"},
                                client::Through::source));
}

TEST(features, are_right_with_every_solver) {
  const std::vector<Draw> draws = draws_for({{*known_traits("gfx942"), *known_traits("sm_90")},
                                             {client::Through::pointers, client::Through::source}},
                                            is_quick() ? 12 : 60);
  std::vector<KernelSpec> specs;
  for (const Draw& draw : draws) {
    for (const KernelSpec& spec : kernel_specs(schedule_of(draw))) specs.push_back(spec);
  }
  native_kernels(kernel_texts(specs));
  const Simulation simulation{{*known_traits("gfx942"), specialised}};
  EXPECT_TRUE(check_draws(draws));
}

// The general kernel as a GPU runs it, which differs from the host's.
TEST(instant_effort, random_problems) {
  const client::ScopedVariable effort("WAVEFFT_EFFORT", "instant");
  EXPECT_TRUE(simulate(*known_traits("gfx942"), expand({"real f32 op 70x50|3x999 batch=2"})));
  for (const Traits& traits : {*known_traits("sm_90"), with_shared_bytes(*known_traits("gfx942"), 4096)}) {
    std::vector<Transform> cases;
    for (uint64_t seed = 0; cases.size() < 100; ++seed) {
      const Transform transform = client::random_transform(traits.wave_size * 1000 + seed, 1 << 12);
      if (!transform.is_transpose()) cases.push_back(transform);
    }
    EXPECT_TRUE(simulate(traits, cases));
    std::vector<client::Extended> extended;
    for (const client::Extended& problem :
         client::random_extended(traits.wave_size * 1000, 70, 1 << 11, client::Through::memory)) {
      if (problem.kind != wavefft_kind_copy) extended.push_back(problem);
    }
    const Simulation simulation{{traits, specialised}};
    EXPECT_TRUE(client::check_all(extended));
  }
}

TEST(candidates, every_one_gives_the_right_answer) {
  Simulation simulation{{*known_traits("gfx942"), specialised}};
  for (const Transform& transform :
       expand({"c2c f32 op 12 batch=70", "r2c f64 op 16 batch=70", "real f32 op 70x50"})) {
    const std::vector<Schedule> schedules =
        candidate_schedules(client::problem_of(transform), simulation.device.traits(), is_quick() ? 8 : 1000);
    EXPECT_GT(schedules.size(), 1) << to_line(transform);
    std::vector<KernelSpec> specs;
    for (const Schedule& schedule : schedules) {
      for (const KernelSpec& spec : kernel_specs(schedule)) specs.push_back(spec);
    }
    native_kernels(kernel_texts(specs));
    for (const Schedule& schedule : schedules) {
      EXPECT_TRUE(client::passes(transform, [&] {
        const client::Trial trial(transform);
        Operands operands;
        operands.in = trial.in();
        operands.out = trial.out();
        Plan(schedule, simulation.device).execute(operands);
        trial.verify();
      })) << kernel_specs(schedule).front().template_id;
    }
  }
}

TEST(callbacks, are_called_once_for_each_element_and_may_read_int8_from_elsewhere) {
  const Simulation simulation{{with_shared_bytes(*known_traits("gfx942"), 8192), specialised}};
  for (const Transform& transform :
       expand({"c2c f32 op 100|4096 batch=3", "r2c|c2r f64 op 60 batch=5", "c2c f16 ip 67"})) {
    EXPECT_TRUE(client::check_callbacks(transform, client::Callbacks::both));
  }
}

TEST(grids, are_split_when_they_are_too_large_for_one_launch) {
  Traits few_groups = *known_traits("gfx942"), few_threads = few_groups;
  few_groups.max_grid_groups = 2;
  few_threads.max_grid_threads = 1024;
  for (const Traits& traits : {few_groups, few_threads}) {
    for (const Transform& transform : expand({"c2c f32 op 1024 batch=37", "real f32 op 256x128 batch=5"})) {
      const Simulation simulation{{traits, specialised}};
      EXPECT_TRUE(client::check(transform));
      EXPECT_GT(simulation.device.launches, 1) << to_line(transform);
    }
  }
}

// Out of place, through a ring, real, two-dimensional, and Bluestein's three passes.
std::vector<Transform> fused_cases() {
  return expand({"c2c f32 op|ip 2048 batch=19", "r2c f32 op 4096 batch=13", "c2c-inv f64 ip 40x30 batch=11",
                 "c2c f32 op 1031 batch=13"});
}

TEST(fused_passes, are_right_in_any_order_and_wrong_without_their_waits) {
  const Traits traits = fusing(*known_traits("gfx942"), 8192, 64 << 10);
  ASSERT_TRUE(simulate(traits, fused_cases()));
  for (const Transform& transform : fused_cases()) {
    Simulation simulation{{traits, specialised}};
    int caught = 0;
    for (int seed = 1; seed <= 2; ++seed) {
      simulation.device.seed = seed;
      simulation.device.waits = true;
      EXPECT_TRUE(client::check(transform));
      simulation.device.waits = false;
      caught += client::check(transform) ? 0 : 1;
    }
    EXPECT_EQ(simulation.device.launches, 4) << to_line(transform) << " is not one launch";
    EXPECT_GT(caught, 0) << to_line(transform) << " passes without waiting";
  }
}

TEST(barriers, removing_any_one_fails_the_check) {
  for (const Transform& transform : expand({"c2c f32 op 1024 batch=37", "real f32 op 256x128 batch=2"})) {
    Simulation simulation{{*known_traits("gfx942"), specialised}};
    ASSERT_TRUE(client::check(transform));
    const int barriers = simulation.device.last_barriers;
    ASSERT_GT(barriers, 0);
    for (int barrier = 0; barrier < barriers; ++barrier) {
      simulation.device.removed_barrier = barrier;
      EXPECT_FALSE(client::check(transform)) << to_line(transform) << " passes without barrier " << barrier;
    }
  }
}

}  // namespace
}  // namespace wavefft::test
