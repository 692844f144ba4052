// The part of validation that says which features beyond rocFFT's go together.
#pragma once

#include "problem/problem.h"

namespace wavefft {

// The kinds and windows of the axes.
void check_axes(const Problem& problem);
void check_callbacks(const Problem& problem);
// For a problem whose strides are known to be sound.
void check_copy(const Problem& problem);

}  // namespace wavefft
