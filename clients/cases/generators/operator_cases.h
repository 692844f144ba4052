// What makes a random extended case a whole operator.
#pragma once

#include "cases/case.h"
#include "cases/generators/dice.h"

namespace wavefft::client {

// Before its sides are laid out: factors, formats, resampling, and the sorts of product.
void add_operator(Dice& dice, Case& problem);
// After that: some of its loops become channels, or overlap in an output that is accumulated.
void add_sums(Dice& dice, Case& problem);

}  // namespace wavefft::client
