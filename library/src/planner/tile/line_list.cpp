#include "planner/tile/line_list.h"

#include <algorithm>

#include "support/error.h"

namespace wavefft {

namespace {

using kernels::general::cell_bits;
using kernels::general::table_index_bits;

// What a walk's entry adds to its coordinate. Between the steps that need them, those along a transformed axis
// mean nothing.
int weight_of(const TileWalk& walk, const TileStep& step) {
  const bool is_located = step.loads || step.stores || step.twiddles_in || step.twiddles_out || step.has_product;
  return is_located || walk.axis >= kernels::max_transformed_axes ? walk.weight : 0;
}

}  // namespace

LineList::LineList(const Tile& tile, const SharedLayout& layout) : tile_(tile), layout_(layout) {
  std::array<int, kernels::tile_axes> largest{};
  int largest_table_index = 0;
  for (const TileStep& step : tile.steps()) {
    std::array<int, kernels::tile_axes> last{};
    int table_index = 0;
    for (const TileWalk& walk : step.walks) {
      last.at(walk.axis) += (walk.extent - 1) * weight_of(walk, step);
      table_index += (walk.extent - 1) * walk.table_weight;
    }
    for (size_t axis = 0; axis < last.size(); ++axis) largest[axis] = std::max(largest[axis], last[axis]);
    largest_table_index = std::max(largest_table_index, table_index);
  }
  uint32_t shift = 0;
  for (size_t axis = 0; axis < largest.size(); ++axis) {
    const int bits = ceil_log2(largest[axis] + 1);
    fields_[axis] = {shift, (1U << bits) - 1};
    shift += bits;
  }
  require(shift < 32 && layout.cells <= 1 << cell_bits && largest_table_index < 1 << table_index_bits,
          Fault::failure, "a tile of ", layout.cells, " cells is too large for the general kernels");
}

// No field overflows into the next, so a line is the sum of what each of its digits adds.
int LineList::add(size_t index) {
  const TileStep& step = tile_.steps()[index];
  const size_t first = lines_.size();
  lines_.push_back(0);
  for (const TileWalk& walk : layout_.walks_of(tile_, index)) {
    const std::vector<Cell> listed = walk.listed ? tile_.cells_of(*walk.listed) : std::vector<Cell>{};
    const uint64_t cell_stride = walk.level == none ? 0 : layout_.strides[walk.level];
    const uint64_t unit = cell_stride + (static_cast<uint64_t>(walk.table_weight) << cell_bits) +
                          (static_cast<uint64_t>(weight_of(walk, step)) << (32 + fields_.at(walk.axis).shift));
    const size_t inner = lines_.size() - first;
    lines_.resize(first + inner * walk.extent);
    for (int digit = walk.extent - 1; digit >= 0; --digit) {
      const uint64_t added = digit * unit + (walk.listed ? layout_.index(listed[digit]) : 0);
      for (size_t line = 0; line < inner; ++line) lines_[first + digit * inner + line] = lines_[first + line] + added;
    }
  }
  return static_cast<int>(first);
}

}  // namespace wavefft
