// Lays a tile out in shared memory so that its steps meet few bank conflicts.
#pragma once

#include <vector>

#include "planner/tile/tile.h"

namespace wavefft {

struct SharedLayout {
  Cell strides{};  // of the levels
  int cells = 0;
  kernels::Swizzle swizzle;
  std::vector<int> first_walks;   // for each step, the walk to move to the front
  std::vector<double> conflicts;  // for each step, how many times as long its accesses take as they might

  [[nodiscard]] int index(const Cell& cell) const;
  [[nodiscard]] std::vector<int> cells_of(const Tile& tile, Listed listed) const;
  // Those of the step with this index, in their final order.
  [[nodiscard]] std::vector<TileWalk> walks_of(const Tile& tile, size_t step) const;
};

// The cell of each entry, as 16 bits.
TableSpec cell_map(const Tile& tile, const SharedLayout& layout, Listed listed);

SharedLayout unpadded_layout(const Tile& tile);

// Tries paddings, orders of walks and, where there is no room to pad, a swizzle.
SharedLayout best_layout(const Tile& tile, const Traits& traits, bool may_swizzle = true);

}  // namespace wavefft
