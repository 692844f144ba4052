#include "tests/draw/draw.h"

#include <iostream>

#include "cases/checker/tasks.h"
#include "cases/generators/dice.h"
#include "cases/generators/generators.h"
#include "cases/problem_of.h"
#include "engine/long_tables.h"
#include "planner/planner.h"
#include "support/environment.h"
#include "support/thread_pool.h"
#include "tests/draw/coverage.h"

namespace wavefft::test {
namespace {

using client::Dice;
using client::input;
using client::output;
using client::Through;

// Fusing wins where a small device has slow memory, and a cache for only some fifths of the data.
void favour_fusion(const Problem& problem, int fifths, Traits& traits) {
  traits.fusion_wins = true;
  traits.compute_units = 1;
  traits.memory_bytes_per_clock = 0.01;
  traits.fused_bytes = packed_output_bytes(problem) * fifths / 5;
}

// On little data, its five launches would cost more than Bluestein's three.
void favour_long_rader(Weights& weights) {
  weights.launch = weights.start_latency = weights.cached_latency = weights.table_latency = 0;
  weights.scattered_read = weights.scattered_tile = 0;
}

void shrink(Dice& dice, const Problem& problem, Traits& traits, PlanOptions& options) {
  traits.fusion_wins = traits.vendor != Vendor::host && !problem.loops.empty() && !dice.one_in(3);
  const int tile_points = traits.fusion_wins ? dice.pick({32, 64, 128}) : dice.pick({16, 16, 32, 64, 128});
  // A transpose's smallest tile is 8 by 8, and in place it takes two.
  traits.group_shared_bytes =
      problem.only_moves() ? 4096 : tile_points * 2 * scalar_bytes(problem.arithmetic());
  traits.max_single_radix = traits.max_double_radix = dice.pick({7, 7, 13, 16});
  options.small_work_bytes = dice.pick({256, 2048});
  options.most_work_bytes = dice.pick({2048, 16384, 1 << 20});
  if (traits.fusion_wins) favour_fusion(problem, dice.pick({3, 4}), traits);
}

void add_offsets(Dice& dice, client::Case& problem) {
  for (const client::Role side : {input, output}) {
    for (size_t plane = 0; plane < problem.planes(side); ++plane)
      problem.layout(side).offsets.at(plane) = dice.between(1, 9);
  }
  // In place, both sides start at the same byte.
  const size_t in_bytes = problem.element_bytes(input), out_bytes = problem.element_bytes(output);
  for (size_t plane = 0; problem.in_place && plane < 2; ++plane) {
    const size_t bytes = problem.in.offsets.at(plane) * std::max(in_bytes, out_bytes);
    problem.in.offsets.at(plane) = bytes / in_bytes;
    problem.out.offsets.at(plane) = bytes / out_bytes;
  }
}

Draw draw_for(const Venue& venue, uint64_t seed) {
  Dice dice(~seed);
  Draw draw;
  draw.seed = seed;
  draw.extended = client::random_composite(seed, venue.shrinks ? 8192 : 1 << 18);
  const Through through = venue.callbacks.at(dice.between(0, venue.callbacks.size() - 1));
  if (takes_callbacks(draw.extended) && dice.one_in(3)) draw.extended.through = through;
  if (dice.one_in(3)) add_offsets(dice, draw.extended);
  draw.problem = problem_of(draw.extended);
  draw.traits = venue.devices.at(dice.between(0, venue.devices.size() - 1));
  if (!venue.shrinks) return draw;
  shrink(dice, draw.problem, draw.traits, draw.options);
  // A unit with ample shared memory gains nothing from tiles in registers, which need fewer passes.
  if (draw.traits.vendor != Vendor::host)
    draw.traits.unit_shared_bytes = seed % 3 == 0 ? 64 * kibibyte : 256 * kibibyte;
  // With no patience, nearly every set gives up.
  if (seed % 8 < 4) draw.traits.weights = favouring_rendezvous();
  if (seed % 7 < 3) draw.traits.weights.halo_margin = -0.9;
  if (seed % 3 == 1) favour_long_rader(draw.traits.weights);
  if (seed % 5 == 0) draw.traits.double_lanes = 2;  // as on a Radeon
  if (seed % 8 < 2) draw.traits.rendezvous_polls = 0;
  draw.takes_the_best = draw.extended.through == Through::source || !dice.one_in(4);
  return draw;
}

Draw written_draw(const Venue& venue, const char* line, int shared_bytes) {
  Draw draw;
  draw.extended = client::parse_case(line);
  draw.problem = problem_of(draw.extended);
  draw.traits = venue.devices.back();
  draw.traits.group_shared_bytes = shared_bytes;
  return draw;
}

// A real transform seldom draws an axis that is smooth, long and not its first, as a rendezvous needs.
Draw with_rendezvous(const Venue& venue, const char* line, int polls) {
  Draw draw = written_draw(venue, line, 2048);
  draw.traits.max_single_radix = draw.traits.max_double_radix = 8;
  draw.traits.weights = favouring_rendezvous();
  draw.traits.rendezvous_polls = polls;
  draw.options.small_work_bytes = draw.options.spare_work_bytes = 4096;
  return draw;
}

// Nor is the axis of a real inverse often odd, long and composite.
Draw with_unpaired_column(const Venue& venue, const char* line, bool fuses) {
  Draw draw = written_draw(venue, line, 1024);
  draw.traits.max_single_radix = 7;
  if (fuses) favour_fusion(draw.problem, 3, draw.traits);
  return draw;
}

// Nor does a tile often have room for one column of a prime length, and not for several.
Draw with_prime_columns(const Venue& venue, const char* line, bool allows_long_rader) {
  Draw draw = written_draw(venue, line, 8192);
  if (!allows_long_rader) draw.traits.fused_bytes = 8192;
  draw.traits.max_single_radix = 16;
  draw.traits.compute_units = 1;
  draw.traits.fetch_bytes = 128;
  draw.traits.weights.launch = 0;
  draw.traits.weights.short_fetch_margin = 10;
  return draw;
}

Schedule schedule_of(const Draw& draw) {
  if (draw.takes_the_best) return best_schedule(draw.problem, draw.traits, draw.options);
  const std::vector<Schedule> others = other_structures(draw.problem, draw.traits, 8, draw.options);
  return others.at(Dice(draw.seed).between(0, others.size() - 1));
}

// The public interfaces cannot plan for a shrunken device, so this gives a schedule a handle.
class DrawnPlan final : public rocfft_plan_t {
 public:
  DrawnPlan(std::vector<Launch> launches, size_t work_bytes)
      : plan_(std::move(launches), work_bytes, current_device(), made_where_quickest) {}

  [[nodiscard]] size_t work_bytes() const override { return plan_.work_bytes(); }
  [[nodiscard]] std::string text() const override { return {}; }
  [[nodiscard]] std::unique_ptr<Started> start(const distributed::Call& /*call*/,
                                               const std::function<void()>& /*check*/) const override {
    throw std::logic_error("the checker starts no plan");
  }
  void execute(const distributed::Call& call) const override {
    const auto& [in, out, info] = call;
    plan_.execute({{in[0], in[1]},
                   {out[0], out[1]},
                   info.loans.on(current_device().ordinal()).work,
                   info.arrays,
                   nullptr,
                   info.load,
                   info.store});
  }

 private:
  Plan plan_;
};

client::PlanHandle handle_of(std::vector<Launch> launches, size_t work_bytes) {
  return client::PlanHandle(client::FftPlan(new DrawnPlan(std::move(launches), work_bytes)));
}

// Every byte counts, so the general kernels are also held to write nowhere else.
void require_same_bits(const client::Case& problem, const client::PlanHandle& specialised,
                       const client::PlanHandle& general) {
  for (const client::Signal signal : {client::Signal::random, client::Signal::delicate}) {
    client::Trial trial(problem, signal);
    const execution_info info = trial.make_info(specialised.work_bytes());
    const auto result_of = [&](const client::PlanHandle& plan) {
      trial.reset();
      plan.execute(trial.in(), trial.out(), info.get());
      return trial.result();
    };
    const std::vector<client::Bytes> expected = result_of(specialised);
    require(result_of(general) == expected, Fault::failure, "the general kernels give other bits",
            signal == client::Signal::delicate ? " for zeros and subnormal numbers" : "");
    if (signal == client::Signal::random) trial.verify();
  }
}

uint64_t setting(const char* name, uint64_t otherwise) {
  const std::string text = variable(name);
  return text.empty() ? otherwise : std::stoull(text);
}

}  // namespace

Weights favouring_rendezvous() {
  Weights weights;
  weights.launch = weights.ticket_latency = 0;
  weights.rendezvous_margin = -0.9;
  return weights;
}

std::vector<Draw> draws_for(const Venue& venue, size_t count) {
  const uint64_t first = setting("WAVEFFT_TEST_SEED", 1);
  std::vector<Draw> draws(setting("WAVEFFT_TEST_DRAWS", count));
  for (size_t i = 0; i < draws.size(); ++i) draws[i] = draw_for(venue, first + i);
  if (draws.size() < 60 || !venue.shrinks) return draws;
  for (const char* line :
       {"real-forward f32 ip 20 360 loop:3", "real-forward f64 op 12 400 full",
        "real-inverse f64 ip 15/r10 360", "forward f32 op 4/o1+1c 360 dct2:3 loop:2/s4320,0 accumulate"}) {
    for (const int polls : {0, 2048}) draws.push_back(with_rendezvous(venue, line, polls));
  }
  for (const char* line :
       {"real-inverse f32 op 1323 loop:12 iplanar", "real-inverse f32 op 1323 6/o2+1 loop:4",
        "real-inverse f32 op 1323 dct2:2 loop:4/s1324,0 accumulate",
        "real-convolve f32 op 1323 dct2:2 loop:4", "real-convolve f32 op 1323 inputs:2 loop:4"}) {
    for (const bool fuses : {false, true}) draws.push_back(with_unpaired_column(venue, line, fuses));
  }
  for (const char* line :
       {"forward f32 op 12304 loop:2", "inverse f32 ip 24 769", "real-forward f32 op 24608",
        "real-inverse f32 op 25377", "real-inverse f32 op 30 769", "real-forward f32 op 30 769 full",
        "real-forward f32 op 64/r32 769", "forward f32 op 16 769 loop:3/s12304,0 accumulate"})
    draws.push_back(with_prime_columns(venue, line, /*allows_long_rader=*/false));
  for (const char* line :
       {"forward f32 op 16 769 loop:3/s12304,0 accumulate", "convolve f32 op 16 769 dct2:4",
        "real-forward f32 op 14 2113 full", "real-forward f64 op loop:8 2113",
        "real-inverse f64 op loop:8 2113 iplanar", "forward f32 op loop:16 2113 iformat=f16 oformat=f16",
        "real-forward f32 op 64/r32 2113", "real-inverse f32 op 64/r32 2113", "real-inverse f32 op 69729"})
    draws.push_back(with_prime_columns(venue, line, /*allows_long_rader=*/true));
  // Nor are many columns of odd pitch often transformed out of place.
  for (const char* line : {"real-forward f32 op loop:37 12 full", "forward f32 op loop:37 4/i1+1 6/i2+1"})
    draws.emplace_back(with_prime_columns(venue, line, /*allows_long_rader=*/true))
        .traits.weights.halo_margin = -0.9;
  // Nor is a rectangle of planes, or of 16 bits, often large enough to be transposed in place by bands or by
  // strips.
  for (const std::string shape : {"130 200", "5 3000"}) {
    for (const char* planes : {"", " iplanar oplanar"}) {
      const std::string line = "copy f16 ip " + shape + " to=1,0 iformat=bf16 oformat=bf16" + planes;
      draws.emplace_back(written_draw(venue, line.c_str(), 4096)).options.small_work_bytes = 2048;
    }
  }
  return draws;
}

std::vector<KernelSpec> plan_ahead(std::vector<Draw>& draws) {
  for_each_on_threads(draws.size(), [&](size_t i) { draws[i].schedule = schedule_of(draws[i]); });
  std::vector<KernelSpec> specs;
  for (const Draw& draw : draws) {
    append(specs, kernel_specs(*draw.schedule));
    if (draw.schedule->general_launches) append(specs, kernel_specs(draw.schedule->general_launches()));
  }
  return specs;
}

testing::AssertionResult check_draws(const std::vector<Draw>& draws, size_t least_for_coverage) {
  Coverage coverage;
  std::vector<client::Task> tasks = mapped(draws, [&](const Draw& draw) {
    const auto check = [&draw, &coverage] {
      std::string derivation;
      testing::AssertionResult result = client::passes(draw.extended, [&] {
        const Schedule schedule = draw.schedule ? *draw.schedule : schedule_of(draw);
        derivation = schedule.derivation;
        coverage.count(draw.problem, schedule);
        const client::PlanHandle plan = handle_of(schedule.launches, schedule.work_bytes);
        if (!schedule.general_launches) return run_and_verify(draw.extended, plan);
        require_same_bits(draw.extended, plan, handle_of(schedule.general_launches(), schedule.work_bytes));
      });
      return result << "\n    seed " << draw.seed << ", " << draw.traits.architecture << " with "
                    << draw.traits.group_shared_bytes << " bytes: " << derivation.substr(0, 300);
    };
    return client::Task{draw.extended.points() * draw.extended.batch(), 0, check};
  });
  const testing::AssertionResult result = client::run_all(std::move(tasks));
  std::cout << draws.size() << " draws\n" << coverage.table();
  return !result || draws.size() < least_for_coverage ? result : coverage.is_complete();
}

}  // namespace wavefft::test
