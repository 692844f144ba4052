// Regular divisions of a box: slabs, pencils and blocks.
#pragma once

#include <vector>

#include "distributed/geometry/box.h"

namespace wavefft::distributed {

// How many parts each dimension has.
using Grid = Index;

int64_t largest_cell(const Index& extents, const Grid& grid);

// Cells are numbered along `order`.
Box cell_of(const Index& extents, const Grid& grid, int64_t number, const Order& order = natural_order);

// The grid of exactly `cells` that is nearest to square, and if it can be, has no empty cell.
Grid squarest_grid(const Index& extents, Axes split, int64_t cells);

// Grids of at most `cells` that split only those dimensions: the most even ones, and all that use every cell
// and have none larger than `limit`.
std::vector<Grid> even_grids(const Index& extents, Axes split, int64_t cells, int64_t limit);

}  // namespace wavefft::distributed
