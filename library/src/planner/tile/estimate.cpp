#include "planner/tile/estimate.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "kernels/general.h"
#include "planner/numbers.h"
#include "planner/tile/recipes.h"
#include "planner/weights.h"

namespace wavefft {

using kernels::Operation;

namespace {

bool reads_memory(const TileStep& step, const Job& job) { return job.reversed ? step.stores : step.loads; }
bool writes_memory(const TileStep& step, const Job& job) { return job.reversed ? step.loads : step.stores; }

// How a step's threads lie in an array.
std::vector<Span> spans_of(const TileStep& step, const std::vector<TileAxis>& axes) {
  std::vector<Span> spans;
  spans.reserve(step.walks.size());
  for (const TileWalk& walk : step.walks)
    spans.push_back({walk.extent, axes[walk.axis].stride.offset * walk.weight});
  return spans;
}

}  // namespace

int burst_of(const Tile& tile, const TileStep& step, const Job& job, int threads) {
  // Loads from memory are worth many registers, since their latency is long. Any step may use those that the
  // longest line needs anyway.
  const auto words = [&](const TileStep& of) { return of.line.extent * job.value_bytes() / 4 + 1; };
  int budget = reads_memory(step, job) ? 56 : 32;
  for (const TileStep& other : tile.steps()) budget = std::max(budget, std::min(72, words(other) * 3 / 4));
  const int rounds = ceil_div(step.lines(), threads);
  return ceil_div(rounds, ceil_div(rounds, std::max(1, budget / words(step))));
}

TileEstimate::TileEstimate(const Job& job, const Tile& tile, const SharedLayout& layout, const Traits& traits)
    : job_(job), tile_(tile), traits_(traits) {
  common_.shared_bytes = layout.slots * job.value_bytes();
  const double access_clocks = traits.wave_size * job.value_bytes() / 128.0;
  for (size_t i = 0; i < tile.steps().size(); ++i) {
    const TileStep& step = tile.steps()[i];
    Work work = arithmetic_work(step);
    if (step.pivots) add_product(work, step);
    const int accesses = (step.loads ? 0 : step.inputs) + (step.stores ? 0 : step.results());
    work.other += accesses * (weights::per_access + (layout.swizzle != 0 ? weights::per_swizzle : 0));
    work.shared +=
        accesses * access_clocks * (weights::shared_access + weights::conflict * (layout.conflicts[i] - 1));
    if (step.loads) scattered_in_ = add_memory_work(work, step, true);
    if (step.stores) scattered_out_ = add_memory_work(work, step, false);
    if (step.twiddles_in) add_twiddling(work, step.inputs);
    if (step.twiddles_out) add_twiddling(work, step.results());
    work_.push_back(work);
  }
}

TileEstimate::Work TileEstimate::arithmetic_work(const TileStep& step) {
  constexpr int longest_short_prime = 13;
  const int radix = step.line.extent;
  const int outer = std::min(step.inputs, step.outputs);
  Work work{butterfly_instructions(radix), traits_.vendor == Vendor::host ? 100.0 : 0.0};
  if (largest_prime_factor(radix) > longest_short_prime) work.arithmetic *= weights::prime_arithmetic;
  if (step.pairs_frequencies() || step.operation == Operation::separate) {
    work.arithmetic = 12;
    work.other += step.twiddles ? weights::per_untangling : weights::per_separating;
    work.table_reads = step.twiddles ? 2 : 1;
  } else if (step.has_filter()) {
    work.arithmetic = 2 * work.arithmetic + 4 * radix;
    work.table_reads = radix;
  } else if (step.chirp_length != 0) {
    work.arithmetic = 0.9 * work.arithmetic + twiddle_instructions(radix) + 4 * outer;
    work.table_reads = outer + ceil_log2(radix);
  } else {
    if (outer < radix) work.arithmetic *= 0.6;
    work.arithmetic += step.twiddles ? twiddle_instructions(outer) : 0;
    work.table_reads = step.twiddles ? ceil_log2(outer) : 0;
  }
  // Lines that differ only in their lane read the same entries.
  int distinct = 1;
  int neighbours = 1;
  int distinct_neighbours = 1;
  for (const TileWalk& walk : step.walks) {
    const int within_wave = std::min(walk.extent, ceil_div(traits_.wave_size, neighbours));
    neighbours *= within_wave;
    if (walk.turn != 0) {
      distinct *= walk.extent;
      distinct_neighbours *= within_wave;
    }
    work.other += walk.mapped ? weights::per_table_read : 0;
    work.shared += walk.mapped ? weights::table_read : 0;
  }
  const double bytes = static_cast<double>(distinct) * work.table_reads * job_.value_bytes();
  if (step.operation != Operation::backward) common_.table_bytes += bytes;
  common_.table_sectors += weights::table_sectors * bytes / traits_.memory_bytes_per_clock;
  work.other += weights::per_line * (radix > 1 ? 1 : 0) + weights::per_table_read * work.table_reads;
  work.shared += weights::table_read * work.table_reads *
                 std::max(1.0, std::min(distinct_neighbours, traits_.wave_size) * job_.value_bytes() / 128.0);
  return work;
}

void TileEstimate::add_twiddling(Work& work, int entries) {
  const int roots = ceil_log2(entries) + 1;
  work.arithmetic += 8 * entries + 4 * roots;
  work.other += 10 * roots;
  work.shared += weights::twiddle_lookup * roots;
  work.table_reads += 2 * roots;
}

// The spectrum is costed as a table, which is what it is to the caches when the batch shares it. The part of
// a long axis's spectrum that a tile reads has short runs, and differs from one tile to the next.
void TileEstimate::add_product(Work& work, const TileStep& step) {
  work.arithmetic = 2 * work.arithmetic + 4 * step.outputs;
  work.other += (weights::per_memory_access + weights::per_stride) * step.outputs;
  work.table_reads += step.outputs;
  const double bytes = static_cast<double>(step.lines()) * step.outputs * job_.value_bytes();
  const int64_t run = contiguous_bytes(*job_.spectrum, spans_of(step, tile_.side(&Dim::spectrum)));
  const auto waste = [&](double unit) { return std::max(1.0, unit / static_cast<double>(run)); };
  work.shared +=
      weights::table_read * step.outputs * traits_.wave_size * job_.value_bytes() / 128.0 * waste(128);
  const double clocks = bytes * waste(32) / traits_.memory_bytes_per_clock;
  if (job_.in.twiddled) {
    common_.sectors += weights::read_sectors * clocks;
  } else {
    common_.table_bytes += bytes;
    common_.table_sectors += weights::table_sectors * clocks;
  }
}

bool TileEstimate::add_memory_work(Work& work, const TileStep& step, bool input) {
  const bool writing = input == job_.reversed;
  Port port = input ? job_.in : job_.out;
  Place Dim::*const side = input ? &Dim::in : &Dim::out;
  const bool samples = tile_.has_samples(side);
  const int64_t gap = (job_.axes[0].*side).offset;
  if (samples && packs_pairs(job_) && gap == 1) port.storage = Storage::interleaved;
  const bool split_pairs = samples && packs_pairs(job_) && port.storage == Storage::real;
  const std::vector<TileAxis> axes = tile_.side(side);

  std::vector<Span> box;
  for (const TileAxis& axis : axes) {
    if (axis.extent != 0) box.push_back({axis.extent, axis.stride.offset});
  }
  if (split_pairs) box.push_back({2, gap});
  if (port.paired) box.push_back({2, INT32_MAX});
  std::vector<int64_t> between_tiles;
  for (const TiledLoop& loop : tile_.grid()) {
    if (loop.extent < loop.dim.length) between_tiles.push_back((loop.dim.*side).offset * loop.extent);
  }
  const bool cached = job_.is_fused() ? !port.streamed : job_.bytes_moved() <= traits_.fused_bytes;
  const Access access = !writing ? Access::read : job_.aliased || cached ? Access::rewrite : Access::write;
  double in_memory = port.chirp_window != 0 ? 0.5 : 1;  // the rest is padding
  if (port.is_mapped())
    in_memory *= 1 - static_cast<double>(port.mapping.gap) / static_cast<double>(port.mapping.length);
  const double clocks = memory_clocks(traits_, port, access, box, between_tiles) * in_memory;
  common_.memory += cached ? 0 : clocks;
  common_.cache += clocks * weights::cached;

  // A wave's access falls into pieces, and pays for every sector and cache line that those touch.
  const std::vector<Span> threads = spans_of(step, axes);
  const int64_t run = contiguous_bytes(port, threads);
  int64_t alignment =
      std::gcd<int64_t>(128, axes[step.line.axis].stride.offset * step.line.weight * port.scalar_bytes());
  for (const Span& span : threads) {
    if (std::llabs(span.stride) * port.scalar_bytes() >= run)
      alignment = std::gcd(alignment, span.stride * port.scalar_bytes());
  }
  for (const int64_t stride : between_tiles) alignment = std::gcd(alignment, stride * port.scalar_bytes());
  if (step.pairs_frequencies() || port.folded) alignment = port.element_bytes();
  const int entries = input ? step.inputs : step.results();
  const int accesses = entries * (port.storage == Storage::planar || split_pairs ? 2 : 1);
  const double wave_bytes = traits_.wave_size * port.element_scalars() * port.scalar_bytes();
  const double piece = std::min(static_cast<double>(run), wave_bytes);
  const auto touched = [&](int64_t unit) {
    const auto size = static_cast<double>(unit);
    return wave_bytes / piece *
           std::max(1.0, (piece + size - static_cast<double>(std::min(unit, alignment))) / size);
  };
  common_.sectors += (writing ? weights::write_sectors : weights::read_sectors) * step.lines() * accesses *
                     touched(32) * 32 / traits_.wave_size / traits_.memory_bytes_per_clock;
  work.shared += (writing ? weights::write_line : weights::read_line) * accesses * touched(128);
  if (!writing) common_.line_use = wave_bytes / (128 * touched(128));

  const bool fixed_stride = axes[step.line.axis].stride.offset <= 2;
  work.other += accesses * (weights::per_memory_access + (fixed_stride ? 0 : weights::per_stride));
  work.arithmetic += port.scaled ? 1.5 * entries : 0;
  if (port.folded || (!samples && tile_.fold_period() != 0)) work.other += weights::per_fold * entries;
  if (port.aside_start >= 0) work.other += weights::per_fold * entries;
  if (port.is_mapped()) work.other += weights::per_mapping * entries * (port.mapping.by_part ? 2 : 1);
  if (port.turns) work.arithmetic += 4 * entries;
  if (port.chirp_window != 0) {
    work.arithmetic += 4 * entries;
    work.other += weights::per_fold * entries;
  }
  return piece < std::min(128.0, wave_bytes);
}

int TileEstimate::registers(const TileStep& step, int burst) const {
  const int radix = step.line.extent;
  const int words = job_.value_bytes() / 4;
  double values = burst * radix;
  // Every result of a prime's butterfly needs every input, and stores wait until all are ready.
  const auto prime = static_cast<int>(largest_prime_factor(radix));
  values +=
      prime * (writes_memory(step, job_) || prime < radix || step.has_filter() || step.pivots ? 1 : 0.3);
  if (step.twiddles || step.has_filter()) values += 1.5 * ceil_log2(radix);
  if (step.twiddles_in || step.twiddles_out) values += 1.5 * ceil_log2(radix);
  if (step.operation == Operation::rader) values += 2;  // the sum, and the element left out
  // Each value has a chirp factor, and a test of its own against the window.
  if (step.loads && job_.in.chirp_window != 0) values += 1.5 * burst * radix;
  const auto maps = [&](bool touches, const Port& port) { return touches && port.is_mapped(); };
  if (step.pivots || maps(step.loads, job_.in) || maps(step.stores, job_.out)) values += 0.5 * burst * radix;
  const bool holds_slots = step.stages() && step.has_mapped_walk();
  return static_cast<int>(values * words) + (holds_slots ? 4 : 2) * burst + 18;
}

// AMD's compiler takes far more registers than it needs, and spills rather than give them up. It is at its
// worst in a step with a filter, and in the longest step that twiddles separated pairs.
bool TileEstimate::amd_might_spill(const TileStep& step, int needed, int threads) const {
  if (job_.in.paired && step.twiddles_in && step.line.extent == traits_.max_single_radix) return true;
  const int wanted = std::min(2 * needed, traits_.max_thread_registers);
  return std::max(wanted, step.has_filter() || step.pivots ? needed * 3 / 2 : 0) >
         register_limit(traits_, threads);
}

// The instructions with which the general kernel finds a line, and tests what it need not do. Counted, not
// fitted.
double TileEstimate::general_overhead(const TileStep& step) const {
  const bool in_memory = step.loads || step.stores;
  if (step.stages() && tile_.packed_stride(step) != 0) return 10;
  return (in_memory ? 190 : 130) + 10.0 * step.line.extent;
}

std::vector<int> TileEstimate::thread_counts() const {
  std::vector<int> counts;
  for (const TileStep& step : tile_.steps()) {
    if (step.line.extent <= 2 && &step != &tile_.steps().front()) continue;
    const int fewest_rounds =
        std::max(ceil_div(step.lines(), job_.most_threads(traits_)), 4 / step.line.extent);
    for (const int rounds : {fewest_rounds, fewest_rounds + 1, 2 * fewest_rounds, 4 * fewest_rounds}) {
      counts.push_back(round_up(ceil_div(step.lines(), rounds), traits_.wave_size));
    }
  }
  counts.push_back(
      std::min({256, job_.most_threads(traits_), *std::max_element(counts.begin(), counts.end())}));
  sort_unique(counts);
  return counts;
}

std::optional<Demand> TileEstimate::demand(int threads) const {
  if (threads > job_.most_threads(traits_) || common_.shared_bytes > traits_.group_shared_bytes)
    return std::nullopt;
  Demand demand = common_;
  demand.threads = threads;
  demand.latency = weights::start_latency;
  double instructions = ceil_div(threads, traits_.wave_size) * weights::per_wave * (traits_.instant ? 20 : 1);
  double arithmetic = 0;
  double code = 0;
  for (size_t i = 0; i < work_.size(); ++i) {
    const TileStep& step = tile_.steps()[i];
    const Work& work = work_[i];
    const int waves = ceil_div(step.lines(), traits_.wave_size);
    const int rounds = ceil_div(step.lines(), threads);
    const int burst =
        traits_.instant
            ? (step.stages() && tile_.packed_stride(step) != 0 ? kernels::general::staging_burst : 1)
            : burst_of(tile_, step, job_, threads);
    const int divisions = tile_.lists_slots(step, threads) ? 0 : step.divisions(threads);
    const double each = work.arithmetic + work.other +
                        (traits_.instant ? general_overhead(step) : weights::per_division * divisions);
    instructions += waves * each;
    arithmetic += waves * work.arithmetic;
    code += burst * each;
    demand.shared += waves * work.shared;
    demand.latency += ceil_div(rounds, burst) *
                          ((reads_memory(step, job_) ? weights::memory_latency : weights::step_latency) +
                           (work.table_reads != 0 ? weights::table_latency : 0)) +
                      rounds * (each * weights::instruction_latency +
                                (job_.is_double ? work.arithmetic * weights::double_latency : 0));
    const int needed = traits_.instant ? (job_.is_double ? 168 : 96) : registers(step, burst);
    if (traits_.vendor == Vendor::amd && !traits_.instant && amd_might_spill(step, needed, threads))
      return std::nullopt;
    demand.registers = std::max(demand.registers, needed);
  }
  constexpr double cached_instructions = 2048;
  const double fetching = 1 + weights::long_code * std::max(0.0, std::log2(code / cached_instructions));
  demand.latency *= fetching;
  demand.issue = traits_.wave_size * fetching *
                 std::max(weights::issue * instructions / traits_.single_lanes,
                          job_.is_double ? weights::double_issue * arithmetic / traits_.double_lanes : 0);
  if (traits_.vendor != Vendor::host && demand.registers > register_limit(traits_, threads))
    return std::nullopt;
  return demand;
}

}  // namespace wavefft
