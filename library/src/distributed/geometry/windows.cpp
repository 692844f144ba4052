#include "distributed/geometry/windows.h"

#include <utility>

namespace wavefft::distributed {
namespace {

struct Gap {
  int64_t start, length;

  Gap(const Distribution& distribution, bool is_input, int d) {
    const Axis& axis = distribution.dimension(d);
    const Window& window = is_input ? axis.in_window : axis.out_window;
    const int64_t stored = stored_extent(distribution.problem, axis, is_input);
    start = window.first;
    length = stored - window.kept(stored);
  }
  [[nodiscard]] int64_t kept_before(int64_t index) const {
    return index <= start ? index : std::max(start, index - length);
  }
};

}  // namespace

Axes axes_with_gaps(const Distribution& distribution, bool is_input) {
  const Index extents = distribution.stored_extents(is_input);
  Axes found = 0;
  for (int d = 0; d < distribution.axes(); ++d) {
    const Gap gap(distribution, is_input, d);
    if (gap.length != 0 && gap.start != 0 && gap.start + gap.length < extents[d]) found |= 1U << d;
  }
  return found;
}

Distribution with_kept_entries_only(Distribution distribution) {
  for (const bool is_input : {true, false}) {
    Field& field = is_input ? distribution.in : distribution.out;
    for (int d = 0; d < distribution.axes(); ++d) {
      const Gap gap(distribution, is_input, d);
      for (Brick& brick : field) {
        int64_t &lower = brick.box.lower[d], &upper = brick.box.upper[d];
        if (lower >= gap.start) brick.skip(d, std::max<int64_t>(0, gap.start + gap.length - lower));
        lower = gap.kept_before(lower);
        upper = gap.kept_before(upper);
      }
    }
    erase_if(field, [](const Brick& brick) { return brick.box.volume() == 0; });
  }
  return distribution;
}

Field cut_at_gaps(const Distribution& kept, bool is_input, Axes transformed) {
  Field field = kept.field(is_input);
  const Axes cut = axes_with_gaps(kept, is_input) & ~transformed;
  for (int d = 0; d < kept.axes(); ++d) {
    if (!has(cut, d)) continue;
    const Gap gap(kept, is_input, d);
    for (const Brick& brick : std::exchange(field, {})) {
      field.push_back(brick);
      if (brick.box.lower[d] >= gap.start || brick.box.upper[d] <= gap.start) continue;
      Box beyond = brick.box;
      beyond.lower[d] = field.back().box.upper[d] = gap.start;
      field.emplace_back(brick.part(beyond)).skip(d, gap.length);
    }
  }
  return field;
}

}  // namespace wavefft::distributed
