#include "planner/tile/layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "planner/cost/banks.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

// Each level's stride is the size of those within it, plus its pad.
SharedLayout padded(const std::vector<Level>& levels, const Cell& pads) {
  SharedLayout layout;
  int size = 1;
  int axis_unit = 1;
  for (size_t i = 0; i < levels.size(); ++i) {
    layout.strides[i] = size + pads[i];
    if (i == 0 || levels[i].axis != levels[i - 1].axis) axis_unit = size;
    size =
        levels[i].spare ? layout.strides[i] + axis_unit : layout.strides[i] * (levels[i].extent - 1) + size;
  }
  layout.cells = size;
  return layout;
}

// Judges layouts by the cells that a sample of each step's threads would want.
class ConflictCounter {
 public:
  ConflictCounter(const Tile& tile, int banks, int read_partner)
      : tile_(tile), banks_(banks), read_partner_(read_partner) {
    for (const TileStep& step : tile.steps()) {
      const bool pinned = step.loads || step.stores || step.has_product || step.has_filter();
      std::vector<Sample>& orders = samples_.emplace_back();
      for (size_t first = 0; first < (pinned ? 1 : std::max<size_t>(1, step.walks.size())); ++first) {
        orders.push_back(sample(step, first));
      }
    }
  }

  // Fills in the layout's orders and conflicts, and returns the clocks lost to them for each line of banks.
  // It gives up once those reach the bound.
  double judge(SharedLayout& layout, double bound = HUGE_VAL) {
    double lost = 0;
    layout.first_walks.assign(samples_.size(), 0);
    layout.conflicts.assign(samples_.size(), banks_ + 1);
    for (size_t i = 0; i < samples_.size() && lost < bound; ++i) {
      for (size_t first = 0; first < samples_[i].size() && layout.conflicts[i] > 1; ++first) {
        const double conflicts = count(samples_[i][first], layout);
        if (conflicts >= layout.conflicts[i]) continue;
        layout.conflicts[i] = conflicts;
        layout.first_walks[i] = static_cast<int>(first);
      }
      const TileStep& step = tile_.steps()[i];
      const int accesses = (step.loads ? 0 : step.inputs) + (step.stores ? 0 : step.results());
      lost += (layout.conflicts[i] - 1) * accesses * step.lines();
    }
    return lost;
  }

 private:
  using Sample = std::vector<std::vector<int>>;  // for each level, each thread's index along it

  Sample sample(const TileStep& step, size_t first) {
    constexpr int most_groups = 7;
    std::vector<TileWalk> walks = step.walks;
    if (first > 0)
      std::rotate(walks.begin(), walks.begin() + static_cast<int>(first),
                  walks.begin() + static_cast<int>(first) + 1);
    const int lines = step.lines();
    const int groups = ceil_div(lines, banks_);
    const int spacing = groups > most_groups ? (groups / most_groups - 1) | 1 : 1;
    Sample found(tile_.levels().size());
    const auto add = [&](int line) {
      const Cell cell = first_cell(step, walks, line);
      for (size_t level = 0; level < found.size(); ++level) found[level].push_back(cell[level]);
    };
    for (int group = 0; group < std::min(groups, most_groups); ++group) {
      const int start = group * spacing * banks_;
      // Only writes serve consecutive threads together on every GPU, so a step is sampled in both ways.
      if (read_partner_ != 4 && (start | 31) < lines) {
        for (int line = start; line < start + banks_; ++line)
          add(line < start + 4 ? line : (line - 4) ^ read_partner_);
      }
      for (int line = start; line < std::min(lines, start + banks_); ++line) add(line);
    }
    return found;
  }

  Cell first_cell(const TileStep& step, const std::vector<TileWalk>& walks, int line) {
    Cell cell{};
    const auto add = [&](Listed listed, int index) {
      std::vector<Cell>& map = maps_[{listed.axis, listed.index}];
      if (map.empty()) map = tile_.cells_of(listed);
      std::transform(cell.begin(), cell.end(), map[index].begin(), cell.begin(), std::plus<>());
    };
    for (const TileWalk& walk : walks) {
      const int digit = line % walk.extent;
      line /= walk.extent;
      if (walk.level != none) {
        cell[walk.level] = digit;
      } else {
        add(walk.listed ? *walk.listed : step.line.listed.value_or(Listed{}), digit);
      }
    }
    return cell;
  }

  double count(const Sample& sample, const SharedLayout& layout) {
    cells_.assign(sample[0].size(), 0);
    for (size_t level = 0; level < sample.size(); ++level) {
      for (size_t i = 0; i < cells_.size(); ++i) cells_[i] += sample[level][i] * layout.strides[level];
    }
    for (int& cell : cells_) cell = layout.swizzle(cell);
    return bank_clocks(cells_, banks_) / static_cast<double>(ceil_div<size_t>(cells_.size(), banks_));
  }

  const Tile& tile_;
  int banks_, read_partner_;
  std::vector<std::vector<Sample>> samples_;  // by step, and by the walk that comes first
  std::map<std::pair<int, Listed::Index>, std::vector<Cell>> maps_;
  std::vector<int> cells_;
};

}  // namespace

int SharedLayout::index(const Cell& cell) const {
  return std::inner_product(cell.begin(), cell.end(), strides.begin(), 0);
}

std::vector<int> SharedLayout::cells_of(const Tile& tile, Listed listed) const {
  return mapped(tile.cells_of(listed), [&](const Cell& cell) { return index(cell); });
}

std::vector<TileWalk> SharedLayout::walks_of(const Tile& tile, size_t step) const {
  std::vector<TileWalk> walks = tile.steps()[step].walks;
  const auto first = walks.begin() + first_walks[step];
  if (first != walks.begin()) std::rotate(walks.begin(), first, first + 1);
  return walks;
}

TableSpec cell_map(const Tile& tile, const SharedLayout& layout, Listed listed) {
  const auto cells =
      mapped(layout.cells_of(tile, listed), [](int cell) { return static_cast<uint16_t>(cell); });
  return literal_table(cells.data(), cells.size());
}

SharedLayout unpadded_layout(const Tile& tile) {
  SharedLayout layout = padded(tile.levels(), {});
  if (!tile.uses_shared_memory()) layout.cells = 0;
  layout.first_walks.assign(tile.steps().size(), 0);
  layout.conflicts.assign(tile.steps().size(), 1);
  return layout;
}

SharedLayout best_layout(const Tile& tile, const Traits& traits, bool may_swizzle) {
  SharedLayout best = unpadded_layout(tile);
  if (!tile.uses_shared_memory()) return best;
  const int cell_bytes = tile.cell_bytes(), banks = bank_count(traits, cell_bytes);
  const int unpadded = best.cells;
  ConflictCounter counter(tile, banks, cell_bytes == 16 ? traits.wide_read_partner : 4);
  const auto fits_twice = [&](int cells) {
    return 2 * traits.shared_taken(cells * cell_bytes) <= traits.unit_shared_bytes;
  };
  // A cell of padding is as bad as this many conflicts, since it may cost a resident work-group.
  constexpr double padding_weight = 2;
  double least = counter.judge(best);
  const auto improves = [&](SharedLayout layout, double extra) {
    extra += padding_weight * (layout.cells - unpadded);
    if (layout.cells * cell_bytes > traits.group_shared_bytes || extra >= least) return false;
    if (fits_twice(unpadded) && !fits_twice(layout.cells)) return false;
    const double lost = counter.judge(layout, least) + extra;
    if (lost >= least) return false;
    least = lost;
    best = std::move(layout);
    return true;
  };

  Cell pads{};
  const std::vector<Level>& levels = tile.levels();
  for (bool improved = true; improved;) {
    improved = false;
    for (size_t level = levels.size() - 1; level > 0; --level) {
      Cell trial = pads;
      for (trial[level] = 0; trial[level] < banks && levels[level].extent > 1; ++trial[level]) {
        if (trial[level] == pads[level] || !improves(padded(levels, trial), 0)) continue;
        pads = trial;
        improved = true;
      }
    }
  }
  const auto has_own_bits = [&](const Level& level) {
    return !level.spare && ((level.extent & (level.extent - 1)) == 0 || &level == &levels.back());
  };
  if (!may_swizzle || !all_of(levels, has_own_bits)) return best;
  // A swizzle needs no room, but an access may then take one more instruction.
  SharedLayout swizzled = padded(levels, {});
  swizzled.cells = round_up(swizzled.cells, banks);
  for (int shift = ceil_log2(banks); 1 << shift < unpadded; ++shift) {
    swizzled.swizzle = {shift, banks - 1};
    improves(swizzled, 0.15 * static_cast<double>(tile.steps().size()) * tile.fragments() * unpadded);
  }
  return best;
}

}  // namespace wavefft
