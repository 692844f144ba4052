#include "planner/tile/line_list.h"

#include <algorithm>

#include "support/error.h"

namespace wavefft {

namespace {

using namespace kernels::general;

uint64_t word_of(int64_t lower, int64_t upper) {
  return static_cast<uint32_t>(lower) | static_cast<uint64_t>(upper) << 32;
}

// What a walk's entry adds to its coordinate. Between the steps that need them, those along a transformed
// axis mean nothing.
int weight_of(const TileWalk& walk, const TileStep& step) {
  const bool is_located =
      step.loads || step.stores || step.twiddles_in || step.twiddles_out || step.has_product;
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
  require(shift < 32 && layout.cells <= 1 << cell_bits && largest_table_index < 1 << number_bits &&
              shift - fields_[kernels::max_transformed_axes].shift <= number_bits,
          Fault::failure, "a tile of ", layout.cells, " cells is too large for the general kernels");
}

// No field overflows into the next, so a line is the sum of what each of its digits adds.
std::vector<uint64_t> LineList::lines_of(size_t index) const {
  const TileStep& step = tile_.steps()[index];
  std::vector<uint64_t> lines(step.lines());
  size_t inner = 1;
  for (const TileWalk& walk : layout_.walks_of(tile_, index)) {
    const std::vector<int> listed =
        walk.listed ? layout_.cells_of(tile_, *walk.listed) : std::vector<int>(walk.extent);
    const uint64_t cell_stride = walk.level == none ? 0 : layout_.strides[walk.level];
    const uint64_t unit =
        cell_stride + (static_cast<uint64_t>(walk.table_weight) << cell_bits) +
        (static_cast<uint64_t>(weight_of(walk, step)) << (32 + fields_.at(walk.axis).shift));
    for (int digit = walk.extent - 1; digit >= 0; --digit) {
      for (size_t line = 0; line < inner; ++line)
        lines[digit * inner + line] = lines[line] + digit * unit + listed[digit];
    }
    inner *= walk.extent;
  }
  return lines;
}

// From the tile's origin.
int64_t LineList::distance(uint64_t line, const kernels::PortArguments& port,
                           kernels::i64 Place::*part) const {
  int64_t sum = 0;
  for (size_t axis = 0; axis < fields_.size(); ++axis)
    sum += port.strides[axis].*part * fields_[axis].in(upper_half(line));
  return sum;
}

int LineList::add(size_t index) {
  const auto first = static_cast<int>(words_.size());
  append(words_, lines_of(index));
  return first;
}

int LineList::add_direct(size_t index, const kernels::PortArguments& in, const kernels::PortArguments& out) {
  const auto first = static_cast<int>(words_.size());
  for (const uint64_t line : lines_of(index)) {
    words_.push_back(line);
    words_.push_back(word_of(distance(line, in, &Place::offset), distance(line, out, &Place::offset)));
  }
  return first;
}

int LineList::add_moves(size_t index, const kernels::PortArguments& port) {
  const auto first = static_cast<int>(words_.size());
  const TileStep& step = tile_.steps()[index];
  const std::vector<int> listed =
      step.line.listed ? layout_.cells_of(tile_, *step.line.listed) : std::vector<int>{};
  const int64_t column = port.parts.of<parts::Overflow>().first;
  for (const uint64_t line : lines_of(index)) {
    const int64_t offset = distance(line, port, &Place::offset),
                  overflow = column == 0 ? -1 : column + distance(line, port, &Place::second);
    // `along` leads from the line's start, along the first axis.
    const auto add = [&](int cell, uint32_t number, int along) {
      const int64_t in_column = column == 0 ? -1 : overflow + along * port.strides[0].second;
      const int64_t place =
          in_column >= 0 ? 2 * in_column + 1 : 2 * (offset + along * port.strides[0].offset);
      words_.push_back(word_of(cell_in(line) + cell + (int64_t{number} << cell_bits), place));
    };
    const int k = number_in(line), half = step.line.weight;
    add(listed.empty() ? 0 : listed[k],
        static_cast<uint32_t>(upper_half(line)) >> fields_[kernels::max_transformed_axes].shift, 0);
    if (step.operation == kernels::Operation::separate) add(listed[k + step.line.table_weight], 0, 0);
    // Where they are tangled, the Nyquist frequency shares the cell of the zero frequency.
    if (step.pairs_frequencies()) add(listed[k == 0 ? 0 : half - k], k, half - 2 * k);
  }
  return first;
}

}  // namespace wavefft
