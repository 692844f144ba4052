// A pass for the general kernels. It has the arithmetic of the shape that was chosen for a specialised
// kernel, and so its bits, in a tile that suits them.
#pragma once

#include "kernels/transpose/program.h"
#include "planner/tile/layout.h"

namespace wavefft {

Launch general_fft_launch(const Job& job, const TileShape& planned, const SharedLayout& planned_layout,
                          const Traits& traits);

// `launch` is the specialised one, of a tile with no halo.
Launch general_transpose_launch(Launch launch, const kernels::TransposeProgram& transpose, bool is_double);

}  // namespace wavefft
