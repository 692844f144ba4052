#include "planner/cost/estimate.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "planner/cost/registers.h"
#include "planner/tile/factorisations.h"
#include "support/numbers.h"

namespace wavefft {

using kernels::Operation;

namespace {

// How a step's threads lie in an array.
std::vector<Span> spans_of(const TileStep& step, const std::vector<TileAxis>& axes,
                           bool is_permuted = false) {
  return mapped(step.walks, [&](auto& walk) {
    const Place& stride = axes[walk.axis].stride;
    constexpr int64_t far = 1001;  // odd, since a permuted element has no more alignment than its own
    return Span{walk.extent, stride.offset * (is_permuted && stride.position != 0 ? far : walk.weight)};
  });
}

}  // namespace

TileEstimate::TileEstimate(const Job& job, const Tile& tile, const SharedLayout& layout, const Traits& traits,
                           const KernelFamily& family)
    : job_(job),
      tile_(tile),
      traits_(traits),
      weights_(traits.weights),
      family_(family),
      is_small_(!job.is_fused() && job.is_cached(traits)) {
  common_.shared_bytes = layout.cells * tile.cell_bytes();
  if (tile.fragments() > 1) common_.margin = weights_.held_margin * tile.fragments();
  for (const TiledLoop& loop : tile.grid()) {
    if (loop.has_partial_tile())
      common_.margin += weights_.partial_margin / static_cast<double>(loop.tiles());
  }
  if (tile.halo() != 0) common_.margin += weights_.halo_margin;
  common_.members = tile.members();
  work_.reserve(tile.steps().size());
  const double access_clocks = bank_rows(traits.wave_size);
  for (size_t i = 0; i < tile.steps().size(); ++i) {
    const TileStep& step = tile.steps()[i];
    Work work = arithmetic_work(step);
    if (step.has_product) add_product(work, step);
    const int accesses = (step.loads ? 0 : step.inputs) + (step.stores ? 0 : step.results());
    work.other += accesses * tile.fragments() *
                  (weights_.per_access + (layout.swizzle.mask != 0 ? weights_.per_swizzle : 0));
    work.shared +=
        accesses * access_clocks * (weights_.shared_access + weights_.conflict * (layout.conflicts[i] - 1));
    if (step.loads) scattering_.in = add_memory_work(work, step, true);
    if (step.stores) scattering_.out = add_memory_work(work, step, false);
    if (step.twiddles_in) add_twiddling(work, step.inputs);
    if (step.twiddles_out) add_twiddling(work, step.results());
    if (traits.packs_singles && !job.is_double) work.arithmetic /= 2;
    work_.push_back(work);
  }
}

double TileEstimate::bank_rows(int values) const {
  return static_cast<double>(values * job_.value_bytes()) / traits_.bank_row_bytes;
}

TileEstimate::Work TileEstimate::arithmetic_work(const TileStep& step) {
  constexpr int longest_short_prime = 13;
  const int radix = step.line.extent;
  const int outer = std::min(step.inputs, step.outputs);
  Work work{butterfly_instructions(radix), family_.line_instructions};
  if (largest_prime_factor(radix) > longest_short_prime) work.arithmetic *= weights_.prime_arithmetic;
  if (step.pairs_frequencies() || step.operation == Operation::separate) {
    work.arithmetic = 12;
    work.other += step.twiddles ? weights_.per_untangling : weights_.per_separating;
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
  // Lines that differ only in their batch tiles read the same entries.
  int distinct = 1;
  int neighbours = 1;
  int distinct_neighbours = 1;
  for (const TileWalk& walk : step.walks) {
    const int within_wave = std::min(walk.extent, ceil_div(traits_.wave_size, neighbours));
    neighbours *= within_wave;
    if (walk.table_weight != 0) {
      distinct *= walk.extent;
      distinct_neighbours *= within_wave;
    }
    work.other += walk.listed ? weights_.per_table_read : 0;
    work.shared += walk.listed ? weights_.table_read : 0;
  }
  const double bytes = static_cast<double>(distinct) * work.table_reads * job_.value_bytes();
  if (step.operation != Operation::backward) common_.table_bytes += bytes;
  common_.table_sectors += weights_.table_sectors * bytes / traits_.memory_bytes_per_clock;
  work.other += weights_.per_line * (radix > 1 ? 1 : 0) + weights_.per_table_read * work.table_reads;
  work.shared += weights_.table_read * work.table_reads *
                 std::max(1.0, bank_rows(std::min(distinct_neighbours, traits_.wave_size)));
  return work;
}

void TileEstimate::add_twiddling(Work& work, int entries) const {
  const int roots = ceil_log2(entries) + 1;
  work.arithmetic += 8 * entries + 4 * roots;
  work.other += 10 * roots;
  work.shared += weights_.twiddle_lookup * roots;
  work.table_reads += 2 * roots;
}

// The spectrum is costed as a table, which is what it is to the caches when the batch shares it. The part of
// a long axis's spectrum that a tile reads has short runs, and differs from one tile to the next.
void TileEstimate::add_product(Work& work, const TileStep& step) {
  work.arithmetic = 2 * work.arithmetic + 4 * step.outputs;
  work.other += (weights_.per_memory_access + weights_.per_stride) * step.outputs;
  work.table_reads += step.outputs;
  const double bytes = static_cast<double>(step.lines()) * step.outputs * job_.value_bytes();
  const int64_t run = contiguous_bytes(*job_.spectrum, spans_of(step, tile_.side(&Dim::spectrum)));
  const auto waste = [&](double unit) { return std::max(1.0, unit / static_cast<double>(run)); };
  work.shared +=
      weights_.table_read * step.outputs * bank_rows(traits_.wave_size) * waste(traits_.line_bytes);
  const double clocks = bytes * waste(traits_.fetch_bytes) / traits_.memory_bytes_per_clock;
  if (job_.spectrum->get<parts::Product>().chosen.has_terms) common_.memory += clocks;
  if (job_.in.has<parts::Twiddles>()) {
    common_.sectors += weights_.read_sectors * clocks;
  } else {
    common_.table_bytes += bytes;
    common_.table_sectors += weights_.table_sectors * clocks;
  }
}

// Of a factor, or of an output that is accumulated. One that is small, or that many tiles share, is cached.
void TileEstimate::add_second_read(Work& work, const Port& array, Place Dim::*side,
                                   kernels::i64 Place::*field, int entries, double times) {
  std::vector<Span> box;
  double bytes = array.element_bytes() * times;
  for (const TileAxis& axis : tile_.side(side)) {
    if (axis.extent > 1 && axis.stride.*field != 0) box.push_back({axis.extent, axis.stride.*field});
  }
  for (const auto* dims : {&job_.axes, &job_.loops}) {
    for (const Dim& dim : *dims) bytes *= (dim.*side).*field != 0 ? static_cast<double>(dim.length) : 1;
  }
  const double clocks = times * memory_clocks(traits_, array, Access::read, box, {});
  if (2 * bytes > static_cast<double>(traits_.fused_bytes)) {
    common_.memory += clocks;
    work.reads_second_array = true;
  }
  common_.sectors += weights_.read_sectors * clocks;
  work.arithmetic += times * entries * 2 * array.element_scalars();
  work.other +=
      times * entries * array.element_scalars() * (weights_.per_memory_access + weights_.per_stride);
  work.table_reads += entries;
  ++work.second_reads;
}

bool TileEstimate::add_memory_work(Work& work, const TileStep& step, bool input) {
  const bool writing = input == job_.reversed;
  Port port = input ? job_.in : job_.out;
  Place Dim::*const side = input ? &Dim::in : &Dim::out;
  const bool samples = tile_.has_samples(side);
  const int64_t gap = (job_.axes[0].*side).offset;
  if (samples && uses_half_length(job_) && gap == 1) port.storage = Storage::interleaved;
  const bool split_pairs = samples && uses_half_length(job_) && port.storage == Storage::real;
  std::vector<TileAxis> axes = tile_.side(side);
  // A halo is read from the cache, and is not written.
  const bool shifts = writing && tile_.halo() != 0;
  int& columns = axes[kernels::max_transformed_axes].extent;
  const double written_share = shifts ? 1 - static_cast<double>(tile_.halo()) / columns : 1;
  const int least_alignment = shifts ? traits_.sector_bytes : 1;
  columns -= tile_.halo();

  std::vector<Span> box;
  box.reserve(axes.size() + 1);
  for (const TileAxis& axis : axes) {
    if (axis.extent != 0) box.push_back({axis.extent, axis.stride.offset});
  }
  if (split_pairs) box.push_back({2, gap});
  if (port.has<parts::Pairing>()) box.push_back({2, INT32_MAX});
  std::vector<int64_t> between_tiles;
  for (const TiledLoop& loop : tile_.grid()) {
    if (loop.extent < loop.dim.length) between_tiles.push_back((loop.dim.*side).offset * loop.step());
  }
  const bool cached = job_.is_cached(traits_) && !port.streamed;
  const Access access = !writing ? Access::read : job_.aliased || cached ? Access::rewrite : Access::write;
  const parts::Mapping mapping = port.has<parts::Mapping>() ? port.get<parts::Mapping>() : parts::Mapping{};
  double in_memory = 1;  // the rest is padding
  if (port.has<parts::Chirp>())
    in_memory = static_cast<double>(port.get<parts::Chirp>().padding_start) /
                static_cast<double>(job_.axes[0].length * job_.axes[0].in.position);
  if (mapping.rule.gap != 0)
    in_memory *= 1 - static_cast<double>(mapping.rule.gap) / static_cast<double>(mapping.rule.length);
  if (port.has<parts::IndexTables>()) in_memory *= port.get<parts::IndexTables>().share();
  if (port.has<parts::Permutation>() && port.get<parts::Permutation>().is_halved) in_memory /= 2;
  const double clocks = memory_clocks(traits_, port, access, box, between_tiles, least_alignment) * in_memory;
  common_.memory += cached ? 0 : clocks;
  common_.cache += clocks * (job_.is_fused() ? weights_.fused_cached : weights_.cached);
  sort_by(box, [](Span span) { return std::llabs(span.stride); });
  // A convolution's arithmetic hides the lines that neighbouring tiles fetch again from the cache.
  if (2 * contiguous_bytes(port, box) < traits_.fetch_bytes && !any_of(tile_.steps(), &TileStep::has_filter))
    common_.margin += weights_.short_fetch_margin;

  // A wave's access falls into segments, and pays for every sector and cache line that those touch.
  const int sector = traits_.sector_bytes, line = traits_.line_bytes;
  const bool is_permuted = port.has<parts::Permutation>();
  const std::vector<Span> threads = spans_of(step, axes, is_permuted);
  const int64_t run = contiguous_bytes(port, threads);
  int64_t alignment =
      std::gcd<int64_t>(line, axes[step.line.axis].stride.offset * step.line.weight * port.scalar_bytes());
  for (const Span& span : threads) {
    if (std::llabs(span.stride) * port.scalar_bytes() >= run)
      alignment = std::gcd(alignment, span.stride * port.scalar_bytes());
  }
  for (const int64_t stride : between_tiles) alignment = std::gcd(alignment, stride * port.scalar_bytes());
  if (step.pairs_frequencies() || port.has<parts::Folding>()) alignment = port.element_bytes();
  alignment = std::max<int64_t>(alignment, least_alignment);
  const int entries = input ? step.inputs : step.results();
  const int accesses = entries * (port.storage == Storage::planar || split_pairs ? 2 : 1);
  const double wave_bytes = traits_.wave_size * port.element_scalars() * port.scalar_bytes();
  const double segment = std::min(static_cast<double>(run), wave_bytes);
  const auto touched = [&](int64_t unit) {
    const auto size = static_cast<double>(unit);
    return wave_bytes / segment *
           std::max(1.0, (segment + size - static_cast<double>(std::min(unit, alignment))) / size);
  };
  const double if_small = weights_.cached_sectors * (writing && run < sector ? weights_.cached_partial : 1);
  common_.sectors += (writing ? weights_.write_sectors : weights_.read_sectors) * step.lines() * accesses *
                     in_memory * written_share * (is_small_ ? if_small : 1) * touched(sector) * sector /
                     traits_.wave_size / traits_.memory_bytes_per_clock;
  if (is_permuted && segment < line)
    common_.sectors += weights_.scattered_tile +
                       (writing ? weights_.scattered_write : weights_.scattered_read) * step.lines() *
                           accesses * in_memory * wave_bytes / segment / traits_.wave_size;
  work.shared += (writing ? weights_.write_line : weights_.read_line) * accesses * touched(line);
  if (!writing) common_.line_use = wave_bytes / (line * touched(line));

  const bool fixed_stride = axes[step.line.axis].stride.offset <= 2;
  work.other += accesses * (weights_.per_memory_access + (fixed_stride ? 0 : weights_.per_stride));
  work.arithmetic += port.has<parts::Scale>() ? 1.5 * entries : 0;
  if ((port.has<parts::Folding>() && !port.has<parts::Chirp>()) || (!samples && tile_.fold_period() != 0))
    work.other += weights_.per_fold * entries;
  if (shifts) work.other += weights_.per_mapping * entries;
  if (port.has<parts::Overflow>()) work.other += weights_.per_overflow * entries;
  if (port.has<parts::Mapping>())
    work.other += weights_.per_mapping * entries * (mapping.rule.by_component ? 2 : 1);
  if (port.has<parts::IndexTables>() || is_permuted)
    work.other += (weights_.per_mapping + weights_.per_table_read + weights_.per_stride) * entries;
  if (port.has<parts::Accumulate>()) add_second_read(work, port, side, &Place::offset, entries, in_memory);
  if (port.has<parts::Factor>()) {
    const parts::Factor::Options& factor = port.get<parts::Factor>().chosen;
    Port array;
    const bool has_neighbours = samples && uses_half_length(job_) && (job_.axes[0].*side).second == 1;
    array.storage = factor.is(Domain::complex) || has_neighbours ? Storage::interleaved : Storage::real;
    array.precision = port.factor_precision;
    add_second_read(work, array, side, &Place::second, entries, in_memory * factor.terms);
  }
  if (mapping.phase_factors.count != 0) work.arithmetic += 4 * entries;
  if (port.has<parts::Chirp>()) {
    work.arithmetic += 4 * entries * in_memory;
    work.other += weights_.per_chirp * entries * in_memory;
  }
  return segment < std::min<double>(line, wave_bytes);
}

std::vector<int> TileEstimate::thread_counts() const {
  std::vector<int> counts;
  counts.reserve(4 * tile_.steps().size() + 1);
  for (const TileStep& step : tile_.steps()) {
    if (step.line.extent <= 2 && &step != &tile_.steps().front()) continue;
    const int fewest_rounds =
        std::max(ceil_div(step.lines(), KernelFamily::most_threads(job_, traits_)), 4 / step.line.extent);
    for (const int rounds : {fewest_rounds, fewest_rounds + 1, 2 * fewest_rounds, 4 * fewest_rounds}) {
      counts.push_back(round_up(ceil_div(step.lines(), rounds), traits_.wave_size));
    }
  }
  counts.push_back(std::min(
      {256, KernelFamily::most_threads(job_, traits_), *std::max_element(counts.begin(), counts.end())}));
  sort_unique(counts);
  return counts;
}

std::optional<Demand> TileEstimate::demand(int threads) const {
  if (threads > KernelFamily::most_threads(job_, traits_) ||
      common_.shared_bytes > traits_.group_shared_bytes)
    return std::nullopt;
  Demand demand = common_;
  demand.threads = threads;
  demand.latency = weights_.start_latency + weights_.meeting_latency * std::log2(std::max(1, demand.members));
  // Each further fragment takes two more barriers.
  demand.latency +=
      2 * weights_.step_latency * (tile_.fragments() - 1) * static_cast<double>(work_.size() - 1);
  double instructions = ceil_div(threads, traits_.wave_size) * weights_.per_wave;
  double arithmetic = 0;
  double code = 0;
  const double memory_latency = is_small_ ? weights_.cached_latency : weights_.memory_latency;
  for (size_t i = 0; i < work_.size(); ++i) {
    const TileStep& step = tile_.steps()[i];
    const Work& work = work_[i];
    const int waves = ceil_div(step.lines(), traits_.wave_size);
    const int rounds = ceil_div(step.lines(), threads);
    const std::optional<StepLoad> load = family_.load_of(job_, tile_, step, threads, traits_);
    if (!load) return std::nullopt;
    const int burst = load->burst;
    const double each = work.arithmetic + work.other + load->instructions;
    instructions += waves * each;
    arithmetic += waves * work.arithmetic;
    code += burst * each;
    demand.shared += waves * work.shared;
    demand.latency +=
        ceil_div(rounds, burst) * ((reads_memory(step, job_) ? memory_latency : weights_.step_latency) +
                                   (work.table_reads != 0 ? weights_.table_latency : 0)) +
        rounds * (each * weights_.instruction_latency + work.second_reads * weights_.second_latency +
                  (job_.is_double ? work.arithmetic * weights_.double_latency : 0));
    if (writes_memory(step, job_) && (reads_memory(step, job_) || work.reads_second_array))
      demand.margin += weights_.unshared_margin * (ceil_div(rounds, burst) - 1);
    demand.registers = std::max(demand.registers, load->registers);
  }
  constexpr double cached_instructions = 2048;
  const double fetching = 1 + weights_.long_code * std::max(0.0, std::log2(code / cached_instructions));
  demand.latency *= fetching;
  demand.issue = traits_.wave_size * fetching *
                 std::max(weights_.issue * instructions / traits_.single_lanes,
                          job_.is_double ? weights_.double_issue * arithmetic / traits_.double_lanes : 0);
  if (!traits_.is_serial && demand.registers > register_limit(traits_, threads)) return std::nullopt;
  return demand;
}

}  // namespace wavefft
