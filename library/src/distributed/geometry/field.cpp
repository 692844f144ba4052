#include "distributed/geometry/field.h"

namespace wavefft::distributed {

Brick Brick::part(const Box& inner) const {
  Brick brick = *this;
  brick.box = overlap(box, inner);
  for (int d = 0; d < field_rank; ++d) brick.skip(d, brick.box.lower[d] - box.lower[d]);
  return brick;
}

std::vector<int64_t> cuts(const Field& field, int dimension) {
  std::vector<int64_t> starts = mapped(field, [&](const Brick& brick) { return brick.box.lower[dimension]; });
  sort_unique(starts);
  return starts;
}

// A box's indicator function is a sum of orthants, one at each corner, with alternating signs. Orthants are
// independent, so bricks tile the whole exactly if all their corners cancel against its own. The first corner
// that does not is the first fault.
std::optional<Index> first_fault(const Field& field, const Index& extents) {
  std::vector<std::pair<Index, int>> corners{{Index{}, -1}};
  for (const Brick& brick : field) {
    const size_t first = corners.size();
    corners.emplace_back(brick.box.lower, 1);
    for (int d = 0; d < field_rank; ++d) {
      if (brick.box.upper[d] == extents[d]) continue;
      for (size_t i = first, end = corners.size(); i < end; ++i) {
        auto [corner, sign] = corners[i];
        corner[d] = brick.box.upper[d];
        corners.emplace_back(corner, -sign);
      }
    }
  }
  std::sort(corners.begin(), corners.end());
  int sum = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    sum += corners[i].second;
    if (sum != 0 && (i + 1 == corners.size() || corners[i + 1].first != corners[i].first))
      return corners[i].first;
  }
  return std::nullopt;
}

}  // namespace wavefft::distributed
