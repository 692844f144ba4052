#include "distributed/geometry/four_step.h"

#include "support/numbers.h"

namespace wavefft::distributed {
namespace {

// The N0 whose slabs are the most even, and then the nearest to the square root.
int64_t first_factor(int64_t length, bool is_halved, int64_t workers) {
  const auto badness = [&](int64_t first) {
    const int64_t second = length / first, kept = is_halved ? first / 2 + 1 : first;
    const auto largest =
        static_cast<double>(std::max(ceil_div(kept, workers) * second, ceil_div(second, workers) * kept));
    const double imbalance =
        largest * static_cast<double>(workers) / static_cast<double>(is_halved ? length / 2 : length);
    constexpr double as_good_as_even = 1.03;
    return std::pair{std::max(imbalance, as_good_as_even), std::max(first, second)};
  };
  int64_t best = 0;
  for (int64_t divisor = 2; divisor * divisor <= length; ++divisor) {
    if (length % divisor != 0) continue;
    for (const int64_t first : {divisor, length / divisor}) {
      if (best == 0 || badness(first) < badness(best)) best = first;
    }
  }
  return best;
}

// A brick with the long axis as dimension 0, a spare dimension 1, and then its loops.
Brick widened(const Brick& brick, int axis, int axes) {
  Brick wide = brick;
  wide.box = {{}, ones};
  const auto take = [&](int to, int from) {
    wide.box.lower[to] = brick.box.lower[from];
    wide.box.upper[to] = brick.box.upper[from];
    wide.data.strides[to] = brick.data.strides[from];
    wide.factor.strides[to] = brick.factor.strides[from];
  };
  take(0, axis);
  for (int d = axes; d < most_dimensions; ++d) take(d - axes + 2, d);
  return wide;
}

// Such a brick's range is the end of a row, whole rows, and the start of a row. Of each row, only the
// columns from `first` to before `end` are wanted.
void add_rows(const Brick& line, int fast, int64_t row, int64_t first, int64_t end, Field& field) {
  const int slow = 1 - fast;
  const int64_t lower = line.box.lower[0], upper = line.box.upper[0];
  for (int64_t start = lower, stop = 0; start < upper; start = stop) {
    const bool has_whole_rows = start % row == 0 && upper - start >= row;
    stop = has_whole_rows ? upper - upper % row : std::min(upper, start - start % row + row);
    Brick brick = line;
    brick.skip(0, start - lower);
    for (Layout* layout : {&brick.data, &brick.factor}) {
      const int64_t stride = layout->strides[0];
      layout->strides[fast] = stride;
      layout->strides[slow] = has_whole_rows ? stride * row : 0;
    }
    brick.box.lower[fast] = start % row;
    brick.box.upper[fast] = (stop - 1) % row + 1;
    brick.box.lower[slow] = start / row;
    brick.box.upper[slow] = (stop - 1) / row + 1;
    Box wanted = brick.box;
    wanted.lower[fast] = first;
    wanted.upper[fast] = end;
    if (overlap(brick.box, wanted).volume() != 0) field.push_back(brick.part(wanted));
  }
}

// The frequencies N - k, for those k of the brick that are not their own images.
Brick mirror_image(const Brick& line, int64_t length) {
  const int64_t lower = std::max<int64_t>(1, line.box.lower[0]),
                upper = std::min(line.box.upper[0], (length + 1) / 2);
  Brick image = line;
  image.skip(0, upper - 1 - line.box.lower[0]);
  image.box.lower[0] = length - upper + 1;
  image.box.upper[0] = length - lower + 1;
  image.data.strides[0] *= -1;
  image.factor.strides[0] *= -1;
  image.is_conjugated = true;
  return image;
}

}  // namespace

std::optional<Distribution> in_four_steps(const Distribution& distribution) {
  const Axes transformed = distribution.all_transforms().there;
  if (distribution.problem.kind > Kind::real_inverse || count_of(transformed) != 1) return std::nullopt;
  const int index = __builtin_ctz(transformed);
  const Axis& axis = distribution.dimension(index);
  if (!is_fourier(axis.kind) || axis.in_window.drops_some() || axis.out_window.drops_some())
    return std::nullopt;
  const bool is_halved = distribution.halves();
  const int64_t first =
      first_factor(axis.length, is_halved, static_cast<int64_t>(distribution.workers.size()));
  if (first == 0) return std::nullopt;

  Distribution split = distribution;
  split.is_four_step = true;
  split.problem.axes = {{first, 0, 0, axis.kind}, {axis.length / first}};
  split.in = split.out = {};
  for (const bool is_input : {true, false}) {
    Field& field = is_input ? split.in : split.out;
    for (const Brick& brick : distribution.field(is_input)) {
      const Brick line = widened(brick, index, distribution.axes());
      if (is_input == is_forward(split.problem.kind)) {
        add_rows(line, 1, axis.length / first, 0, INT64_MAX, field);
        continue;
      }
      const int64_t columns = is_halved ? first / 2 + 1 : first;
      add_rows(line, 0, first, 0, columns, field);
      // The first and the middle column hold their own images. An inverse reads those twice, but a forward
      // transform must write them once.
      if (is_halved)
        add_rows(mirror_image(line, axis.length), 0, first, is_input ? 0 : 1,
                 is_input ? columns : (first + 1) / 2, field);
    }
  }
  return split;
}

}  // namespace wavefft::distributed
