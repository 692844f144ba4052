// The ways in which the data is divided on its way from the input to the output. Every rank finds the same.
#pragma once

#include <optional>
#include <vector>

#include "distributed/geometry/field.h"

namespace wavefft::distributed {

struct Decomposition {
  Field bricks;
  Axes axes = 0;  // transformed here, and whole in every brick
};

// The first is the input and the last the output, with a reshape between each two.
using Route = std::vector<Decomposition>;

constexpr int most_reshapes = 4;

// The cheapest route with that many reshapes, if there is one.
std::optional<Route> best_route(const Distribution& distribution, int reshapes);

// Where a field's bricks start along a dimension, in order.
std::vector<int64_t> cuts(const Field& field, int dimension);

}  // namespace wavefft::distributed
