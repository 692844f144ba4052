#include "planner/tile/tile.h"

#include <cstdlib>
#include <numeric>
#include <tuple>

#include "kernels/fft/rendezvous.h"
#include "support/numbers.h"

namespace wavefft {

using kernels::max_transformed_axes;
using kernels::Operation;
using Index = Listed::Index;
using Table = TableSpec::Kind;

namespace {

// Two entries, whose cells are listed.
TileWalk listed_line(Index index, int axis = 0) {
  TileWalk line;
  line.extent = 2;
  line.axis = axis;
  line.listed = Listed{axis, index};
  return line;
}

// Its entry's number is both the coordinate and the index in tables.
TileWalk counting_walk(int extent, int axis = 0) {
  TileWalk walk;
  walk.axis = axis;
  walk.extent = extent;
  walk.weight = walk.table_weight = 1;
  return walk;
}

// A long convolution's filter, if it would not stay in the cache from one transform of the batch to the next.
bool has_long_filter(const Job& job) { return job.filter && job.filter->bytes() >= 8 * mebibyte; }

// The whole batch is done for a few tiles of the first loop, before its next few.
void take_in_strips(std::vector<TiledLoop>& loops) {
  Dim outer = loops[0].dim;
  const int64_t extent = loops[0].extent, strip = extent * std::gcd<int64_t>(16, outer.length / extent);
  if (outer.length % strip != 0 || outer.length == strip) return;
  loops[0].dim.length = strip;
  loops.push_back({{outer.length / strip, outer.in * strip, outer.out * strip}, 1});
}

}  // namespace

int TileStep::divisions(int threads) const {
  DivisionCount count{threads};
  for (size_t i = 0; i + 1 < walks.size(); ++i) count.take(walks[i].extent);
  return count.divisions;
}

bool TileStep::has_listed_walk() const {
  return any_of(walks, [](const TileWalk& walk) { return walk.listed.has_value(); });
}

TileStep as_launched(TileStep step, const Traits& traits) {
  const int count = step.operation == Operation::forward ? step.outputs : step.inputs;
  if (!traits.has_slow_doubles() || !step.twiddles || !step.twiddles->is_double || count <= 3) return step;
  step.has_all_twiddles = true;
  step.twiddles->kind = Table::powers;
  step.twiddles->rows = count - 1;
  return step;
}

Tile::Tile(const Job& job, const TileShape& shape)
    : job_(job),
      shape_(shape),
      folds_(folds_early(job)),
      in_(axes_on(&Dim::in)),
      out_(axes_on(&Dim::out)),
      grid_(tiled_loops()),
      batch_levels_(shape.batch_tiles.size()) {
  if (job.spectrum) spectrum_ = axes_on(&Dim::spectrum);
  steps_.reserve(kernels::max_steps / 2);
  levels_.reserve(max_levels / 2);
  const auto rank = static_cast<int>(shape.axes.size());
  for (const Factorisation& factorisation : shape.axes) {
    axes_.push_back({digits_of(factorisation.radices, factorisation.convolved),
                     digits_of(factorisation.convolution_radices, 1), none, none, factorisation.convolved});
  }
  if (folds_ && !axes_[0].direct.empty()) {
    axes_[0].direct[0].kept = axes_[0].direct[0].radix / 2 + 1;
  } else if (folds_ && shape.axes[0].convolution == Convolution::bluestein) {
    axes_[0].convolved_outputs = shape.axes[0].convolved / 2 + 1;
  }

  // Shared memory is ordered as the input is.
  const std::vector<TileAxis>& input = side(&Dim::in);
  std::array<int, kernels::tile_axes> order{};
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](int axis) { return std::llabs(input[axis].stride.offset); });
  for (const int axis : order) {
    if (input[axis].extent != 0) add_levels(axis);
  }

  // Rader's steps see their elements permuted, so another step must stand between them and memory.
  const auto is_rader = [&](int axis) { return shape.axes[axis].convolution == Convolution::rader; };
  const bool starts_with_rader = is_rader(0) && axes_[0].direct.empty();
  if (job.in.has<parts::Pairing>()) add_separating();
  if (starts_with_rader || (shape.staged_in && steps_.empty())) add_staging(none);
  // Twiddles between passes are applied by a butterfly's step, so that staging changes no bits. But they must
  // come before Rader's permutation, in a step of their own if the first one separates pairs.
  const size_t twiddling_step = steps_.size() - (starts_with_rader ? 1 : 0);
  for (int axis = 0; axis < rank; ++axis) {
    const Mixing mixing = job.axes[axis].mixing;
    if (mixing == Mixing::before) add_mixing(axis);
    add_direct_steps(axis);
    const size_t digits = axes_[axis].convolution.size();
    for (size_t i = 0; i + 1 < digits; ++i) add_convolution_step(axis, i, Operation::forward);
    const bool brings_in = is_rader(axis) || (job.filter && job.filter->kind == Table::rader_filter);
    if (digits > 0)
      add_convolution_step(axis, digits - 1, brings_in ? Operation::rader : Operation::convolve);
    for (size_t i = digits; i > 1; --i) add_convolution_step(axis, i - 2, Operation::backward);
    if (axis == 0 && uses_half_length(job)) add_untangling();
    if (mixing == Mixing::after || mixing == Mixing::shifted) add_mixing(axis);
  }
  const bool pairs_last = steps_.back().pairs_frequencies();
  steps_.back().twiddles_out = !job.spectrum && job.out.has<parts::Twiddles>();
  if (shape.staged_out || (is_rader(rank - 1) && !pairs_last)) add_staging(rank);
  steps_.front().loads = true;
  steps_[twiddling_step].twiddles_in = job.in.has<parts::Twiddles>();
  if (job.spectrum) {
    add_way_back();
  } else {
    steps_.back().stores = true;
  }
  for (TileStep& step : steps_) {
    order_walks(step);
    for (const TileWalk& walk : step.walks) step.line_count *= walk.extent;
    longest_line_ = std::max(longest_line_, step.line.extent);
  }
}

std::vector<Tile::Digit> Tile::digits_of(const std::vector<int>& radices, int inner) {
  std::vector<Digit> digits;
  digits.reserve(radices.size());
  int time_weight = product(radices) * inner;
  int frequency_weight = 1;
  for (const int radix : radices) {
    time_weight /= radix;
    digits.push_back({radix, radix, time_weight, frequency_weight});
    frequency_weight *= radix;
  }
  return digits;
}

void Tile::add_levels(int axis) {
  const auto add = [&](int extent, bool spare) {
    levels_.push_back({extent, axis, spare});
    return static_cast<int>(levels_.size()) - 1;
  };
  if (axis >= max_transformed_axes) {
    const int batch_tile = axis - max_transformed_axes;
    batch_levels_[batch_tile] = add(shape_.batch_tiles[batch_tile].extent, false);
    return;
  }
  // Staging stores every sample of a digit, before a real transform drops half of its results.
  const auto add_digits = [&](std::vector<Digit>& digits) {
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit)
      digit->level = add(shape_.staged_in ? digit->radix : digit->kept, false);
  };
  add_digits(axes_[axis].convolution);
  if (shape_.axes[axis].convolution == Convolution::rader) axes_[axis].rader_level = add(1, true);
  add_digits(axes_[axis].direct);
  const bool spectrum_reaches_cells = shape_.staged_out || axes_.size() > 1;
  if (axis == 0 && ((uses_half_length(job_) && spectrum_reaches_cells) ||
                    (job_.in.has<parts::Pairing>() && job_.axes[0].length % 2 != 0 && !job_.reversed))) {
    axes_[axis].spare_level = add(1, true);
  }
}

// The walks over a whole axis, before or after it is transformed.
void Tile::add_walks(std::vector<TileWalk>& walks, int axis, bool done) const {
  if (done && axis == 0 && uses_half_length(job_)) {
    walks.push_back({static_cast<int>(job_.out_length(0)), 0, 1, 0, none, Listed{0, Index::frequency}});
    return;
  }
  for (const Digit& digit : axes_[axis].direct) {
    walks.push_back(done ? TileWalk{digit.kept, axis, digit.frequency_weight, 0, digit.level}
                         : TileWalk{digit.radix, axis, digit.time_weight, 0, digit.level});
  }
  const Factorisation& factorisation = shape_.axes[axis];
  if (factorisation.convolution == Convolution::none) return;
  walks.push_back({done ? axes_[axis].convolved_outputs : factorisation.convolved, axis,
                   done ? product(factorisation.radices) : 1, 0, none, Listed{axis}});
}

// Adds a step with its walks over the batch tiles, and over every axis but `axis`. The axes before that one
// are already transformed.
TileStep& Tile::add_step(Operation operation, const TileWalk& line, int axis) {
  TileStep& step = steps_.emplace_back();
  step.operation = operation;
  step.line = line;
  step.inputs = step.outputs = line.extent;
  step.walks.reserve(kernels::max_walks);
  for (int other = 0; other < static_cast<int>(axes_.size()); ++other) {
    if (other != axis) add_walks(step.walks, other, other < axis);
  }
  for (int batch_tile = 0; batch_tile < static_cast<int>(batch_levels_.size()); ++batch_tile) {
    step.walks.push_back({shape_.batch_tiles[batch_tile].extent, max_transformed_axes + batch_tile, 1, 0,
                          batch_levels_[batch_tile]});
  }
  return step;
}

// A step whose lines have one entry. It comes before every axis if `next_axis` is none, or else after them
// all.
void Tile::add_staging(int next_axis) { add_step(Operation::forward, {}, next_axis); }

// One step for each radix. Its lines are all the combinations of the axis's other digits, of which the
// earlier ones are frequencies by now. The later ones are still samples, and together they index the
// twiddles.
void Tile::add_direct_steps(int axis) {
  const std::vector<Digit>& digits = axes_[axis].direct;
  const int convolved = shape_.axes[axis].convolved;
  for (const Digit& digit : digits) {
    const int rest = digit.time_weight;
    // A line's own coordinates matter only where it touches device memory. The tile's very first digit may be
    // loaded, as samples, and any other can only be stored, as frequencies.
    const int weight = axis == 0 && &digit == digits.data() ? rest : digit.frequency_weight;
    TileStep& step = add_step(Operation::forward, {digit.radix, axis, weight, rest, digit.level}, axis);
    step.outputs = digit.kept;
    if (rest > 1)
      step.twiddles = table(Table::roots, int64_t{digit.radix} * rest, rest, ceil_log2(digit.kept));
    const int64_t length = job_.axes[axis].length;
    if (job_.axes[axis].mixing == Mixing::shifted && &digit == digits.data() && length > 1) {
      step.factors = table(Table::roots, 2 * length, length);
      step.chirp_length = static_cast<int>(length);
    }
    for (const Digit& other : digits) {
      if (&other < &digit) step.walks.push_back({other.kept, axis, other.frequency_weight, 0, other.level});
      if (&other > &digit)
        step.walks.push_back({other.radix, axis, other.time_weight, other.time_weight, other.level});
    }
    if (convolved > 1) step.walks.push_back({convolved, axis, 1, 1, none, Listed{axis}});
  }
}

// A convolution is forward steps along all its digits but the last; a middle step along the last, which does
// a butterfly, the product with the filter and another butterfly; and the forward steps again, transposed.
// Bluestein's outermost steps also multiply by the chirp, and skip the padding.
void Tile::add_convolution_step(int axis, size_t index, Operation operation) {
  const Factorisation& factorisation = shape_.axes[axis];
  const AxisDigits& digits = axes_[axis];
  const Digit& digit = digits.convolution[index];
  const bool middle = index + 1 == digits.convolution.size();
  const int direct_length = product(factorisation.radices);
  const int rest = digit.time_weight;
  TileStep& step = add_step(
      operation,
      {digit.radix, axis, direct_length * rest, middle ? digit.frequency_weight : rest, digit.level}, axis);
  for (const Digit& done : digits.direct)
    step.walks.push_back({done.kept, axis, done.frequency_weight, 0, done.level});
  for (const Digit& other : digits.convolution) {
    const int table_weight = middle ? other.frequency_weight : &other > &digit ? other.time_weight : 0;
    if (&other != &digit)
      step.walks.push_back({other.radix, axis, direct_length * other.time_weight, table_weight, other.level});
  }

  if (middle) {
    const Table kind =
        factorisation.convolution == Convolution::rader ? Table::rader_filter : Table::bluestein_filter;
    step.factors = job_.filter.value_or(
        table(kind, factorisation.convolved, product(factorisation.convolution_radices)));
    step.spare_level = digits.rader_level;
    return;
  }
  step.twiddles = table(Table::roots, int64_t{digit.radix} * rest, rest, ceil_log2(digit.radix));
  if (index == 0 && factorisation.convolution == Convolution::bluestein) {
    const bool entering = operation == Operation::forward;
    step.factors = table(Table::chirp, factorisation.convolved, factorisation.convolved);
    step.chirp_length = entering ? factorisation.convolved : digits.convolved_outputs;
    (entering ? step.inputs : step.outputs) = ceil_div(step.chirp_length, rest);
  }
}

// Line j loads the complex column that is pair j, and leaves its two real columns in their cells. The port's
// Pairing does the arithmetic.
void Tile::add_separating() {
  TileWalk line = listed_line(Index::pair);
  line.table_weight = pairs();
  add_step(Operation::separate, line, 0).walks.push_back(counting_walk(pairs()));
}

// Line k has frequencies k and n / 2 - k. The kernel finds n / 2 in the line's weight.
void Tile::add_untangling() {
  const auto half = static_cast<int>(complex_length(job_, 0));
  TileWalk line = listed_line(Index::frequency);
  line.weight = half;
  TileStep& step = add_step(Operation::untangle, line, 0);
  step.walks.push_back(counting_walk(half / 2 + 1));
  step.twiddles = table(Table::roots, job_.axes[0].length, half / 2 + 1);
}

// Line k has entries k and n - k, or for type IV n - 1 - k. Its twiddle is w(8n)^2k, or w(8n)^(2k + 1).
void Tile::add_mixing(int axis) {
  const Mixing mixing = job_.axes[axis].mixing;
  const int64_t length = job_.axes[axis].length;
  const int shift = mixing == Mixing::shifted ? 1 : 0;
  TileWalk line = listed_line(mixing == Mixing::before ? Index::sample : Index::frequency, axis);
  line.weight = static_cast<int>(length) - shift;
  TileStep& step = add_step(mixing == Mixing::before ? Operation::unmix : Operation::mix, line, axis);
  step.wraps = shift == 0;
  step.walks.push_back(counting_walk(line.weight / 2 + 1, axis));
  step.twiddles = {Table::roots, job_.is_double, 8 * length, line.weight / 2 + 1, 1, 2, shift};
}

// The last step becomes a convolution's middle, and the others follow it again, transposed.
void Tile::add_way_back() {
  TileStep& middle = steps_.back();
  middle.has_product = true;
  middle.stores = middle.loads;
  middle.twiddles_out = middle.twiddles_in;
  for (size_t i = steps_.size() - 1; i-- > 0;) {
    steps_.push_back(steps_[i]);
    transpose_step(steps_.back());
  }
}

// Neighbouring threads differ in the first walk. So a step that touches device memory orders its walks by
// their strides there, one with a filter by the filter's, and any other by the tile's.
void Tile::order_walks(TileStep& step) const {
  std::vector<TileWalk>& walks = step.walks;
  erase_if(walks, [](const TileWalk& walk) { return walk.extent == 1 && !walk.listed; });
  const bool follows_spectrum = step.has_product && !step.loads;
  const std::vector<TileAxis>& memory = side(follows_spectrum             ? &Dim::spectrum
                                             : step.stores && !step.loads ? &Dim::out
                                                                          : &Dim::in);
  using Key = std::tuple<int64_t, bool, int>;  // a stride in memory; not following a filter; a finer order
  const auto key = [&](const TileWalk& walk) {
    const int64_t stride = std::llabs(memory[walk.axis].stride.offset);
    if (follows_spectrum && stride == 0) return Key{INT64_MAX, true, walk.level};
    if (step.loads || step.stores || step.has_product) return Key{stride * walk.weight, true, 0};
    if (step.has_filter() && walk.table_weight != 0) return Key{stride, false, walk.table_weight};
    return Key{stride, true, walk.level};
  };
  sort_by(walks, key);
}

TableSpec Tile::table(Table kind, int64_t length, int64_t count, int rows) const {
  return {kind, job_.is_double, length, count, rows};
}

int Tile::members() const {
  if (!job_.swaps_digits()) return 0;
  const std::vector<TiledLoop>& loops = grid();
  const TiledLoop& loop = *find_if(loops, [](const TiledLoop& one) { return one.dim.swaps; });
  return loop.dim.length % loop.extent == 0 ? static_cast<int>(loop.dim.length / loop.extent) : INT32_MAX;
}

bool Tile::fits_program() const {
  // Both need a barrier between the loads and the stores.
  if (!uses_shared_memory() && (job_.swaps_digits() || shape_.fragments > 1)) return false;
  if (members() > kernels::most_members) return false;
  constexpr size_t port_tables = 4;
  constexpr size_t staging_lists = 2;
  const size_t cell_lists = axes_.size() + 1;  // of each convolved factor, and of the frequencies or pairs
  size_t tables = port_tables + staging_lists + cell_lists;
  for (size_t axis = 0; axis < axes_.size(); ++axis) {
    const Mixing mixing = job_.axes[axis].mixing;
    // The phases go with the first radix's butterfly.
    if (mixing == Mixing::shifted && axes_[axis].direct.empty()) return false;
    tables += mixing != Mixing::none ? 1 : 0;
    for (const Port* port : {&job_.in, &job_.out, job_.spectrum ? &*job_.spectrum : nullptr}) {
      const bool has_tables = port != nullptr && port->has<parts::IndexTables>();
      tables += has_tables && port->get<parts::IndexTables>().axes[axis].count != 0 ? 1 : 0;
    }
  }
  for (const TileStep& step : steps_) {
    if (step.walks.size() > kernels::max_walks) return false;
    if (shape_.fragments > 1 && step.spare_level != none) return false;
    if (step.operation != Operation::backward) tables += (step.twiddles ? 1 : 0) + (step.factors ? 1 : 0);
    if (step.has_product) break;
  }
  return steps_.size() <= kernels::max_steps && levels_.size() <= max_levels &&
         tables < kernels::max_tables;  // the last is for a general kernel's list
}

int Tile::fold_period() const {
  if (!job_.real || uses_half_length(job_)) return 0;
  if (!folds_ || axes_[0].direct.empty()) return 1;
  // A single butterfly has the lower half of the spectrum as it is.
  const int radix = axes_[0].direct[0].radix;
  return radix == job_.axes[0].length ? 0 : radix;
}

int Tile::packed_stride(const TileStep& step) const {
  const std::vector<TileAxis>& memory = side(step.loads ? &Dim::in : &Dim::out);
  const Port& port = step.loads ? job_.in : job_.out;
  const bool samples = has_samples(step.loads ? &Dim::in : &Dim::out);
  if (step.walks.empty() || port.has<parts::Folding>() || port.has<parts::Mapping>() ||
      port.has<parts::IndexTables>() || port.has<parts::Permutation>() || (!samples && fold_period() != 0) ||
      (job_.swaps_digits() && step.loads == job_.reversed))
    return 0;
  const bool batch_tile_is_last =
      shape_.batch_tiles.size() == 1 && step.walks.back().axis == max_transformed_axes;
  if (!shape_.batch_tiles.empty() && !batch_tile_is_last) return 0;
  const int value_scalars = samples && uses_half_length(job_) ? 2 : port.element_scalars();
  int64_t packed = value_scalars;
  for (const TileWalk& walk : step.walks) {
    if (memory[walk.axis].stride.offset * walk.weight != packed) return 0;
    packed *= walk.extent;
  }
  return value_scalars;
}

bool Tile::lists_cells(const TileStep& step, int threads) const {
  return step.stages() && packed_stride(step) != 0 && (step.has_listed_walk() || step.divisions(threads) > 1);
}

std::vector<TileAxis> Tile::axes_on(Place Dim::*side) const {
  std::vector<TileAxis> axes(kernels::tile_axes);
  for (size_t axis = 0; axis < job_.axes.size(); ++axis) {
    const int64_t extent = has_samples(side) ? complex_length(job_, axis) : job_.out_length(axis);
    axes[axis] = {static_cast<int>(extent), job_.axes[axis].*side};
  }
  if (has_samples(side) && uses_half_length(job_)) axes[0].stride = axes[0].stride * 2;
  if (has_samples(side) && job_.in.has<parts::Pairing>()) axes[0].extent = pairs();
  for (size_t batch_tile = 0; batch_tile < shape_.batch_tiles.size(); ++batch_tile) {
    axes[max_transformed_axes + batch_tile] = {shape_.batch_tiles[batch_tile].extent,
                                               job_.loops[shape_.batch_tiles[batch_tile].loop].*side};
  }
  return axes;
}

std::vector<TiledLoop> Tile::tiled_loops() const {
  auto loops = mapped(shape_.batch_tiles, [&](BatchTile one) {
    return TiledLoop{job_.loops[one.loop], one.extent};
  });
  if (shape_.halo != 0) loops[0].halo = shape_.halo;
  for (size_t loop = 0; loop < job_.loops.size(); ++loop) {
    const auto is_tiled = [&](const BatchTile& batch_tile) { return batch_tile.loop == loop; };
    if (!any_of(shape_.batch_tiles, is_tiled)) loops.push_back({job_.loops[loop], 1});
  }
  // Work-groups that read the same input should run together, so that all but one find it in the cache.
  const auto untiled = loops.begin() + static_cast<std::ptrdiff_t>(shape_.batch_tiles.size());
  std::stable_partition(untiled, loops.end(), [&](const TiledLoop& loop) {
    return (job_.reversed ? loop.dim.out : loop.dim.in).offset == 0 && loop.dim.slots == 0;
  });
  if (loops.size() > 1 && !job_.is_fused() && has_long_filter(job_)) take_in_strips(loops);
  return loops;
}

std::vector<Cell> Tile::cells_of(Listed listed) const {
  const AxisDigits& digits = axes_[listed.axis];
  const Factorisation& factorisation = shape_.axes[listed.axis];
  // The cell of each position in the convolved factor. Rader's algorithm permutes them, and has position 0 in
  // a spare cell.
  std::vector<Cell> factor(factorisation.convolved);
  const std::vector<int> order =
      digits.rader_level == none ? std::vector<int>{} : rader_order(factorisation.convolved);
  if (digits.rader_level != none) factor[0][digits.rader_level] = 1;
  for (int i = 0; i < (order.empty() ? factorisation.convolved : factorisation.convolved - 1); ++i) {
    for (const Digit& digit : digits.convolution) {
      factor[order.empty() ? i : order[i]][digit.level] = i / digit.time_weight % digit.radix;
    }
  }
  if (listed.index == Index::convolved) return factor;

  const auto cell_of_sample = [&](int sample) {
    Cell cell = factor[sample % factorisation.convolved];
    for (const Digit& digit : digits.direct) cell[digit.level] = sample / digit.time_weight % digit.radix;
    return cell;
  };
  if (listed.index == Index::sample) {
    std::vector<Cell> samples(job_.axes[listed.axis].length + 1);  // the last is never used
    for (size_t i = 0; i + 1 < samples.size(); ++i) samples[i] = cell_of_sample(static_cast<int>(i));
    return samples;
  }
  if (listed.index == Index::pair) {
    // An even length pairs column 2j with 2j + 1. An odd one pairs j with j + n / 2, so its middle column is
    // in two pairs, and the second copy goes to the spare cell. An inverse takes both from one cell.
    const auto length = static_cast<int>(job_.axes[0].length);
    std::vector<Cell> columns(2 * size_t{1} * pairs());
    for (int i = 0; i < 2 * pairs(); ++i)
      columns[i] = cell_of_sample(length % 2 == 0 ? i % pairs() * 2 + i / pairs() : i - i / pairs());
    if (digits.spare_level != none) (columns[pairs()] = {})[digits.spare_level] = 1;
    return columns;
  }

  const int direct_length = product(factorisation.radices);
  // The frequencies are in digit-reversed order, and the Nyquist frequency follows them.
  std::vector<Cell> spectrum(direct_length * factorisation.convolved + 1);
  for (int k = 0; k < direct_length * factorisation.convolved; ++k) {
    spectrum[k] = factor[k / direct_length];
    for (const Digit& digit : digits.direct)
      spectrum[k][digit.level] = k / digit.frequency_weight % digit.radix;
  }
  if (digits.spare_level != none) spectrum.back()[digits.spare_level] = 1;
  return spectrum;
}

}  // namespace wavefft
