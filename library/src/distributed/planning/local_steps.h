// The local problems that lead from one view to another.
#pragma once

#include <utility>
#include <vector>

#include "distributed/planning/view.h"

namespace wavefft::distributed {

// The arrays of a convolution's product, at the corner of the view that it reads.
using Product = std::vector<std::pair<Buffer, Array>>;

// It is in place if the views start at one address.
LocalStep transform_step(const Distribution& distribution, Transforms here, double scale, View from, View to,
                         const Product& product);

// A key of the step's device and problem. Steps with the same key can share a plan.
std::string shape_of(const LocalStep& step);

using Copies = std::vector<std::pair<View, View>>;

// The copies come from one space and go to one. Those that are alike and evenly spaced become one step.
void add_copy_steps(const Distribution& distribution, const Copies& copies, std::vector<LocalStep>& steps);

}  // namespace wavefft::distributed
