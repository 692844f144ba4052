// The ways to take the axes of a job in groups, one group after the other.
#pragma once

#include "planner/search.h"

namespace wavefft {

// With no axes, it only copies, or multiplies by the spectrum.
struct AxisGroup {
  Direction direction;
  std::vector<size_t> axes;
};

using AxisGroups = std::vector<AxisGroup>;

// The job is not reversed, for either of these, and `direction` is its own.

// Each axis that has a window, or a cosine or sine transform, is a group, and all the others are one more.
// Every such group can be done, whatever its length.
AxisGroups separate_groups(const Job& job, Direction direction);
// Those in which such axes share a tile, or a fused launch, with others. The fewest groups come first.
std::vector<AxisGroups> shared_groups(const Job& job, Direction direction, const Search& search);

}  // namespace wavefft
