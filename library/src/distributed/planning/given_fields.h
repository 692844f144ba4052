// Bricks as a caller gives them, and their checks, which run in planning so that all ranks hear of a mistake.
#pragma once

#include <array>
#include <vector>

#include "distributed/geometry/distribution.h"

namespace wavefft::distributed {

struct GivenBrick {
  size_t dimensions = 0;
  std::array<size_t, most_dimensions> lower{}, upper{};  // no more than fit
  std::array<int64_t, most_dimensions> strides{};
  int device = 0;
};

using GivenField = std::vector<GivenBrick>;

struct GivenFields {
  std::vector<GivenField> in, out;  // at most one each, if they are sound
  bool has_ranks = false;
  std::optional<Precision> exchange = std::nullopt;
  // By side, the dimensions along which a brick's factor has a packed one's stride, and not the problem's.
  std::array<Axes, 2> packed_factor_axes{};
};

// It has no padding. What is wrong with the values is left to planning.
GivenBrick given_brick(size_t dimensions, const size_t* lower, const size_t* upper, int device);

// What ranks must agree on, but for the placement: the problem out of place, with packed sides.
Problem without_layout(Problem problem);

// With this rank's bricks alone. A side that has no field is laid out as the problem says.
Distribution distribution_of(const Problem& problem, const GivenFields& given);

}  // namespace wavefft::distributed
