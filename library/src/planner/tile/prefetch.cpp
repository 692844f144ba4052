#include "planner/tile/prefetch.h"

#include <algorithm>

#include "kernels/fft/prefetch.h"
#include "planner/cost/registers.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

// Beyond the last row, a mapping may have no memory behind it.
bool maps_whole_rows(const Port& port, const std::vector<TileAxis>& axes) {
  const parts::Mapping::Options& rule = port.get<parts::Mapping>().rule;
  return rule.gap == 0 && rule.length == port.length && rule.length <= int64_t{2} * axes[0].extent;
}

// Takes the overflow column off the end of an axis or of the first loop. Returns whether that was all of it.
bool trim_overflow(const Port& port, Place Dim::*side, std::vector<TileAxis>& axes,
                   std::vector<TiledLoop>& loops) {
  const int64_t first = port.get<parts::Overflow>().first;
  int64_t last = first;
  for (size_t i = 0; i < kernels::max_transformed_axes; ++i) {
    if (axes[i].stride.second * (axes[i].extent - 1) == -first) --axes[i].extent;
    last += axes[i].stride.second * std::max(0, axes[i].extent - 1);
  }
  Dim& fastest = loops[0].dim;
  if ((fastest.*side).second * (fastest.length - 1) == -first) --fastest.length;
  for (const TiledLoop& loop : loops) last += (loop.dim.*side).second * (loop.dim.length - 1);
  return last < 0;
}

// A tile as a run of bytes, and then as few dimensions of such runs as there can be.
std::vector<Span> runs_of(const std::vector<TileAxis>& axes, int element_scalars, int scalar_bytes) {
  std::vector<Span> box, merged{{int64_t{element_scalars} * scalar_bytes, 1}};
  for (const TileAxis& axis : axes) {
    if (axis.extent > 1) box.push_back({axis.extent, axis.stride.offset * scalar_bytes});
  }
  sort_by(box, &Span::stride);
  for (const Span& span : box) {
    if (span.stride == merged.back().extent * merged.back().stride) {
      merged.back().extent *= span.extent;
    } else {
      merged.push_back(span);
    }
  }
  return merged;
}

const TileStep& reading_step(const Job& job, const Tile& tile) {
  return job.reversed ? tile.steps().back() : tile.steps().front();
}

}  // namespace

// A branch after each burst's loads keeps the compiler from overlapping them with its twiddles'. That was
// measured to outweigh the gain in one case: rows in double precision that take several bursts.
bool prefetches_first(const Job& job, const Tile& tile, int threads) {
  const TileStep& step = reading_step(job, tile);
  const bool has_rows = job.axes.size() == 1 && (job.reversed ? job.axes[0].out : job.axes[0].in).offset <= 2;
  return job.is_double && has_rows && step.lines() > threads * burst_of(tile, step, job, threads);
}

kernels::Prefetch prefetch_of(const Job& job, const Tile& tile, int threads, const Traits& traits) {
  constexpr int most_askers = 8;
  Place Dim::*const side = job.reversed ? &Dim::out : &Dim::in;
  const Port& port = job.reversed ? job.out : job.in;
  // Fused passes count as cached. They are bound by the cache's speed, and this would only add to its work.
  if (!traits.prefetches || job.is_cached(traits) || job.loops.empty() || port.storage == Storage::planar ||
      !port.allows_prefetch())
    return {};
  std::vector<TileAxis> axes = tile.side(side);
  std::vector<TiledLoop> loops = tile.grid();
  const int64_t tiles = count_groups(loops);
  if (port.has<parts::Mapping>() && !maps_whole_rows(port, axes)) return {};
  if (port.has<parts::IndexTables>() && port.get<parts::IndexTables>().share() != 1) return {};
  if (port.has<parts::Overflow>() && !trim_overflow(port, side, axes, loops)) return {};
  if (port.has<parts::Chirp>())
    axes[0].extent = static_cast<int>(port.get<parts::Chirp>().padding_start / axes[0].stride.position);
  // Between them, the tiles of a permuted axis read what they would if it were not.
  if (port.has<parts::Permutation>() && port.get<parts::Permutation>().is_halved) axes[0].extent /= 2;
  axes[kernels::max_transformed_axes].extent -= tile.halo();
  if (axes[0].extent == 0) return {};
  const bool in_pairs = uses_half_length(job) && tile.has_samples(side) && (job.axes[0].*side).offset == 1;
  std::vector<Span> box = runs_of(axes, in_pairs ? 2 : port.element_scalars(), port.scalar_bytes());
  if (box.size() > 3) return {};
  box.resize(3, {1, 0});

  const int64_t run = box[0].extent, runs = box[1].extent * box[2].extent;
  const Dim& fastest = loops[0].dim;
  const int extent = loops[0].step();
  const int64_t whole_tiles = fastest.length / extent;
  const bool is_continued = runs > 1 && (fastest.*side).offset * extent * port.scalar_bytes() == run;
  // Neighbours ask for their tiles long before the last of them needs its own, so the largest would be
  // evicted.
  constexpr int64_t most_shared_bytes = 160 * kibibyte;
  if (is_continued && run * runs > most_shared_bytes) return {};
  int64_t sharers = 1;
  while (is_continued && 2 * sharers * run <= traits.prefetch_run_bytes && sharers < whole_tiles)
    sharers *= 2;
  if (run * sharers < (runs > 1 ? traits.prefetch_run_bytes / 4 : traits.line_bytes)) return {};
  const int readers = std::min(threads, reading_step(job, tile).lines());
  const auto askers =
      std::min<int64_t>({most_askers, ceil_div(readers, kernels::asker_spacing), ceil_div(runs, sharers)});
  const auto word = [](int64_t value) { return static_cast<uint32_t>(value); };
  return {word(askers),     word(tiles),   word(ceil_div(traits.prefetch_bytes, run * runs) + sharers - 1),
          word(run),        word(runs),    divisor_of(box[1].extent),
          box[1].stride,    box[2].stride, word(sharers),
          word(whole_tiles)};
}

}  // namespace wavefft
