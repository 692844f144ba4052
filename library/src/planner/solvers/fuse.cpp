// The passes of a job as one launch, in which each entry of the outermost loop, a slice, goes through all of
// them while it is in the last-level cache. See docs/internals/fusion.md.

#include <algorithm>
#include <cstdlib>

#include "codegen/template_id.h"
#include "kernels/fft/fused.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

bool last_loop_is_outermost(const Job& job) {
  const auto is_inside = [&last = job.loops.back()](const Dim& dim) {
    return std::llabs(dim.in.offset) <= std::llabs(last.in.offset) &&
           std::llabs(dim.out.offset) <= std::llabs(last.out.offset);
  };
  return !job.loops.back().fans_out && all_of(job.axes, is_inside) && all_of(job.loops, is_inside);
}

// Bluestein's algorithm pads to twice the length.
int64_t slice_bytes(const Job& job, const Traits& traits) {
  const bool padded =
      job.axes.size() == 1 && largest_prime_factor(job.axes[0].length) > traits.max_double_radix;
  return job.bytes_moved() / job.loops.back().length / (padded ? 1 : 2);
}

struct FusedPasses {
  std::vector<Pass> passes;
  kernels::Pipeline pipeline;
  int64_t counters_start;  // in scalars of the work buffer

  [[nodiscard]] Demand demand(const Traits& traits) const {
    return fused_demand(traits.weights, mapped(passes, [&](const Pass& pass) {
                          return std::pair{pass.demand(*pass.job, traits), pass.groups};
                        }));
  }

  // One more launch zeroes the counters.
  [[nodiscard]] double cost(const Traits& traits) const {
    const Weights& weights = traits.weights;
    const int64_t slice_tiles = pipeline.ends[passes.size() - 1];
    Demand all = demand(traits);
    const double lags_resident = static_cast<double>(traits.compute_units * resident_groups(traits, all)) /
                                 static_cast<double>(slice_tiles * pipeline.lag);
    all.margin = weights.fused_margin + (passes.size() > 2 ? weights.third_margin : 0) +
                 weights.short_lag * lags_resident + (pipeline.slots != 0 ? weights.ring_margin : 0);
    return launch_cost(traits, all, slice_tiles * pipeline.slices) + weights.launch;
  }

  [[nodiscard]] int64_t groups() const {
    const auto later_passes = static_cast<int64_t>(passes.size()) - 1;
    return (pipeline.slices + later_passes * pipeline.lag) * pipeline.ends[later_passes];
  }
};

Launch fused_launch(const Job& job, const FusedPasses& fusion, const Traits& traits) {
  Launch fused;
  fused.passes.clear();
  std::vector<kernels::FftProgram> programs;
  for (const Pass& pass : fusion.passes) {
    const Launch launch = pass.launch(traits);
    fused.passes.push_back(launch.passes[0]);
    programs.push_back(*launch.program);
    fused.task += (programs.size() == 1 ? "fused " : " and ") + launch.task;
    fused.shape += (programs.size() == 1 ? "" : " and ") + launch.shape;
  }
  const Demand demand = fusion.demand(traits);
  fused.kernel =
      fused_kernel_spec(programs, job.is_double, demand.shared_bytes, resident_groups(traits, demand));
  fused.pipeline = fusion.pipeline;
  fused.counters_offset = fusion.counters_start * job.value_bytes() / 2;
  fused.counters_bytes = (fusion.pipeline.slices + int64_t{1}) * int64_t{sizeof(uint32_t)};
  fused.groups = fusion.groups();
  fused.bytes_moved = job.bytes_moved();
  return fused;
}

// The general kernels do not fuse. They take the passes in turn, over as many slices as a ring holds.
std::vector<Launch> launches_in_turn(const FusedPasses& fusion, const Traits& traits) {
  std::vector<Launch> whole =
      mapped(fusion.passes, [&](const Pass& pass) { return pass.general_launches(traits).front(); });
  const int64_t slices = fusion.pipeline.slices, slots = fusion.pipeline.slots;
  if (slots == 0) return whole;
  std::vector<Launch> launches;
  for (int64_t first = 0; first < slices; first += slots) {
    const int64_t count = std::min(slots, slices - first);
    for (Launch launch : whole) {
      launch.order.first_group = static_cast<uint32_t>(launch.groups / slices * first);
      launch.order.for_dies = {};
      launch.groups = launch.groups / slices * count;
      launch.bytes_moved = launch.bytes_moved / slices * count;
      kernels::AllArguments& arguments = launch.passes[0].arguments;
      for (kernels::PortArguments* port : {&arguments.in, &arguments.out})
        port->offset -= first * port->parts.of<parts::Ring>().slot_stride;
      launches.push_back(std::move(launch));
    }
  }
  return launches;
}

std::optional<Candidate> fused(const Job& job, const Candidate& plain, const Traits& traits) {
  const auto count = static_cast<int64_t>(plain.passes.size());
  const Dim& slices = job.loops.back();
  if (count < 2 || count > kernels::max_fused_passes || slices.slots < count) return std::nullopt;
  FusedPasses fusion{plain.passes, {}, std::max(job.work_start, plain.work_end)};
  kernels::Pipeline& pipeline = fusion.pipeline;
  pipeline.slices = static_cast<uint32_t>(slices.length);
  pipeline.lag = static_cast<uint32_t>(slices.slots / count);
  int64_t tiles = 0;
  for (int64_t i = 0; i < count; ++i) {
    const Pass& pass = plain.passes[i];
    if (pass.job->loops.size() > kernels::fused_grid_loops) return std::nullopt;
    if (pass.job->in.has<parts::Ring>() || pass.job->out.has<parts::Ring>())
      pipeline.slots = static_cast<uint32_t>(slices.slots);
    tiles += pass.groups / slices.length;
    pipeline.ends[i] = static_cast<uint32_t>(tiles);
  }
  if (fusion.groups() > INT32_MAX) return std::nullopt;
  const int64_t counter_scalars = round_up<int64_t>(slices.length + 1, 4) * 8 / job.value_bytes();
  return Candidate{
      fusion.cost(traits),
      fusion.counters_start + counter_scalars,
      {{std::make_shared<Job>(job),
        [fusion](const Job& same, const Traits& device) { return fused_launch(same, fusion, device); },
        [fusion](const Job& /*same*/, const Traits& device) { return launches_in_turn(fusion, device); },
        [fusion](const Job& /*same*/, const Traits& weighted) { return fusion.cost(weighted); }}},
      plain.choices,
      plain.derivation};
}

}  // namespace

Candidates fuse(const Job& job, const Search& search) {
  constexpr int64_t most_slices = 1 << 17;  // whose counters stay well within 1 MiB
  constexpr double least_cost = 1.5;        // in trips through memory: the cache is not much faster
  if (!search.options.fuses_on(*search.traits) || job.loops.empty() || job.is_fused() ||
      search.bound <= least_cost * pass_floor(*search.traits, job) || !last_loop_is_outermost(job)) {
    return {};
  }
  Job slices = job;
  Dim& loop = slices.loops.back();
  loop.slots = search.traits->fused_bytes / slice_bytes(job, *search.traits);
  // A job that fits in the cache as a whole has nothing to gain.
  if (loop.slots < 2 || loop.length <= loop.slots || loop.length > most_slices) return {};
  slices.in.streamed = slices.out.streamed = true;

  // Small tiles let one pass's work-groups compute while another's wait; large ones make longer runs.
  const double bound = 1.3 * search.bound;  // passes cost more apart than side by side
  Candidates found;
  for (const auto& [threads, resident] : {std::pair{128, 6}, {128, 3}, {256, 3}, {512, 1}}) {
    Traits limited = *search.traits;
    limited.group_shared_bytes =
        std::min(limited.group_shared_bytes, limited.unit_shared_bytes / resident - 1024) -
        static_cast<int>(sizeof(kernels::Ticket));
    Search inner = search;
    inner.traits = &limited;
    inner.bound = bound;
    inner.threads = threads;
    const auto plain = inner.solve(slices);
    if (auto candidate = plain ? fused(slices, *plain, *search.traits) : std::nullopt)
      found.push_back(*candidate);
  }
  return found;
}

}  // namespace wavefft::solvers
