// Bricks as a caller gives them, and their checks, which run in planning so that all ranks hear of a mistake.
#pragma once

#include <array>
#include <vector>

#include "distributed/geometry/field.h"

namespace wavefft::distributed {

struct GivenBrick {
  size_t dimensions = 0;
  std::array<size_t, field_rank> lower{}, upper{}, strides{};  // no more than fit
  int device = 0;
};

using GivenField = std::vector<GivenBrick>;

struct GivenFields {
  std::vector<GivenField> in, out;  // at most one each, if they are sound
  bool has_ranks = false;
};

// With this rank's bricks alone. A side that has no field is laid out as the problem says.
Distribution distribution_of(const Problem& problem, const GivenFields& given);

}  // namespace wavefft::distributed
