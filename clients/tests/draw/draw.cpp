#include "draw/draw.h"

#include <iostream>

#include "checker/dice.h"
#include "checker/tasks.h"
#include "common/problem_of.h"
#include "draw/coverage.h"
#include "planner/planner.h"
#include "support/environment.h"

namespace wavefft::test {
namespace {

using client::Dice;
using client::Through;

constexpr size_t most_points = 8192;

void shrink(Dice& dice, const Problem& problem, Traits& traits, PlanOptions& options) {
  traits.fusion_wins = traits.vendor != Vendor::host && !problem.loops.empty() && !dice.one_in(3);
  const int tile_points = traits.fusion_wins ? dice.pick({32, 64, 128}) : dice.pick({16, 16, 32, 64, 128});
  // A transpose's smallest tile is 8 by 8, and in place it takes two.
  traits.group_shared_bytes =
      problem.kind == Kind::copy ? 4096 : tile_points * 2 * std::max(4, scalar_bytes(problem.precision));
  traits.max_single_radix = traits.max_double_radix = dice.pick({7, 7, 13, 16});
  options.small_work_bytes = dice.pick({256, 2048});
  options.most_work_bytes = dice.pick({2048, 16384, 1 << 20});
  // Fusing wins where a small device has slow memory.
  if (traits.fusion_wins) {
    traits.compute_units = 1;
    traits.memory_bytes_per_clock = 0.01;
    traits.fused_bytes = packed_output_bytes(problem) * dice.pick({3, 4}) / 5;
  }
  const bool calls_back = problem.in.calls_back() || problem.out.calls_back();
  if (!calls_back && problem.kind != Kind::copy && dice.one_in(6)) options.effort = Effort::instant;
}

void add_offsets(Dice& dice, Problem& problem) {
  for (Side* side : {&problem.in, &problem.out}) {
    for (int plane = 0; plane < plane_count(*side); ++plane)
      side->offsets.at(plane) = static_cast<int64_t>(dice.between(1, 9));
  }
  if (!problem.in_place) return;
  const int in_bytes = element_bytes(problem.in, problem.precision);
  const int out_bytes = element_bytes(problem.out, problem.precision);
  for (size_t plane = 0; plane < 2; ++plane) {
    const int64_t bytes = problem.in.offsets.at(plane) * std::max(in_bytes, out_bytes);
    problem.in.offsets.at(plane) = bytes / in_bytes;
    problem.out.offsets.at(plane) = bytes / out_bytes;
  }
}

Draw draw_for(const Venue& venue, uint64_t seed) {
  Dice dice(~seed);
  Draw draw;
  draw.seed = seed;
  draw.extended = client::random_composite(seed, most_points);
  const Through through = venue.callbacks.at(dice.between(0, venue.callbacks.size() - 1));
  if (takes_callbacks(draw.extended) && dice.one_in(3)) draw.through = through;
  draw.problem = problem_of(draw.through == Through::source ? with_sources(draw.extended) : draw.extended);
  draw.problem.in.callback = draw.problem.out.callback = draw.through == Through::pointers;
  if (dice.one_in(3)) add_offsets(dice, draw.problem);
  validate(draw.problem);
  draw.traits = venue.devices.at(dice.between(0, venue.devices.size() - 1));
  shrink(dice, draw.problem, draw.traits, draw.options);
  draw.takes_the_best = draw.through == Through::source || !dice.one_in(4);
  return draw;
}

// The checker's pointers are to the first elements, so this moves them back by the offsets.
class DrawnPlan final : public rocfft_plan_t {
 public:
  DrawnPlan(const Problem& problem, const Schedule& schedule)
      : problem_(problem), plan_(schedule, current_device()) {}

  [[nodiscard]] size_t work_bytes() const override { return plan_.work_bytes(); }
  [[nodiscard]] std::string text() const override { return {}; }
  void execute(void* const* in, void* const* out, const rocfft_execution_info_t& info) const override {
    plan_.execute({starts(problem_.in, in), starts(problem_.out, out),
                   info.loans.on(current_device().ordinal()).work, info.spectrum, nullptr, info.load,
                   info.store});
  }

 private:
  [[nodiscard]] std::array<void*, 2> starts(const Side& side, void* const* firsts) const {
    const auto start = [&](size_t plane) {
      return static_cast<char*>(firsts[plane]) -
             side.offsets.at(plane) * element_bytes(side, problem_.precision);
    };
    return {start(0), start(1)};
  }

  const Problem& problem_;
  Plan plan_;
};

uint64_t setting(const char* name, uint64_t otherwise) {
  const std::string text = variable(name);
  return text.empty() ? otherwise : std::stoull(text);
}

}  // namespace

std::vector<Draw> draws_for(const Venue& venue, size_t count) {
  const uint64_t first = setting("WAVEFFT_TEST_SEED", 1);
  std::vector<Draw> draws(setting("WAVEFFT_TEST_DRAWS", count));
  for (size_t i = 0; i < draws.size(); ++i) draws[i] = draw_for(venue, first + i);
  return draws;
}

Schedule schedule_of(const Draw& draw) {
  if (draw.takes_the_best) return best_schedule(draw.problem, draw.traits, draw.options);
  const std::vector<Schedule> others = other_structures(draw.problem, draw.traits, 8, draw.options);
  return others.at(Dice(draw.seed).between(0, others.size() - 1));
}

testing::AssertionResult check_draws(const std::vector<Draw>& draws, size_t least_for_coverage) {
  Coverage coverage;
  std::vector<client::Task> tasks;
  tasks.reserve(draws.size());
  for (const Draw& draw : draws) {
    const auto check = [&draw, &coverage] {
      std::string derivation;
      testing::AssertionResult result = client::check(draw.extended, draw.through, [&] {
        const Schedule schedule = schedule_of(draw);
        derivation = schedule.derivation;
        coverage.count(draw.problem, schedule);
        return wavefft::plan(new DrawnPlan(draw.problem, schedule));
      });
      return result << "\n    seed " << draw.seed << ", " << draw.traits.architecture << " with "
                    << draw.traits.group_shared_bytes << " bytes: " << derivation.substr(0, 300);
    };
    tasks.push_back({draw.extended.points(), 0, check});
  }
  const testing::AssertionResult result = client::run_all(std::move(tasks));
  std::cout << draws.size() << " draws\n" << coverage.table();
  return !result || draws.size() < least_for_coverage ? result : coverage.is_complete();
}

}  // namespace wavefft::test
