#include "distributed/geometry/grid.h"

#include <numeric>
#include <tuple>

#include "support/numbers.h"

namespace wavefft::distributed {
namespace {

// Visits the grids of at most `cells` in which the slowest split dimension takes all that the others leave.
template <class Visit>
void each_grid(Grid grid, Axes split, int64_t cells, bool divisors_only, const Visit& visit) {
  if (split == 0) return visit(grid);
  const int dimension = __builtin_ctz(split);
  const Axes others = split & (split - 1);
  for (int64_t parts = others == 0 ? cells : 1; parts <= cells; ++parts) {
    grid[dimension] = parts;
    if (!divisors_only || cells % parts == 0) each_grid(grid, others, cells / parts, divisors_only, visit);
  }
}

Grid without_empty_cells(Grid grid, const Index& extents) {
  for (int d = 0; d < field_rank; ++d) grid[d] = std::min(grid[d], extents[d]);
  return grid;
}

}  // namespace

int64_t largest_cell(const Index& extents, const Grid& grid) {
  int64_t volume = 1;
  for (int d = 0; d < field_rank; ++d) volume *= grid[d] == 1 ? extents[d] : ceil_div(extents[d], grid[d]);
  return volume;
}

Box cell_of(const Index& extents, const Grid& grid, int64_t number, const Order& order) {
  Box cell{{}, extents};
  for (const int d : order) {
    cell = part_of(cell, d, number % grid[d], grid[d]);
    number /= grid[d];
  }
  return cell;
}

Grid squarest_grid(const Index& extents, Axes split, int64_t cells) {
  const auto badness = [&](const Grid& grid) {
    return std::make_tuple(-product(without_empty_cells(grid, extents)),
                           std::accumulate(grid.begin(), grid.end(), int64_t{0}));
  };
  Grid best{};
  each_grid(ones, split, cells, true, [&](const Grid& grid) {
    if (best == Grid{} || badness(grid) < badness(best)) best = grid;
  });
  return best;
}

std::vector<Grid> even_grids(const Index& extents, Axes split, int64_t cells, int64_t limit) {
  constexpr size_t most_ties = 8;
  std::vector<Grid> found, most_even;
  int64_t least = INT64_MAX;
  each_grid(ones, split, cells, false, [&](const Grid& visited) {
    const Grid grid = without_empty_cells(visited, extents);
    const int64_t cell = largest_cell(extents, grid);
    if (product(grid) == cells && cell <= limit) found.push_back(grid);
    if (cell < least) most_even.clear();
    if (cell <= least && most_even.size() < most_ties) most_even.push_back(grid);
    least = std::min(least, cell);
  });
  append(found, most_even);
  return found;
}

}  // namespace wavefft::distributed
