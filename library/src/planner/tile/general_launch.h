// A pass for the general kernels. It has the arithmetic of the shape that was chosen for a specialised
// kernel, and so its bits, in a tile that suits them.
#pragma once

#include "kernels/transpose/program.h"
#include "planner/tile/layout.h"

namespace wavefft {

// `layout` is the shape's.
Launch general_fft_launch(const Job& job, const TileShape& shape, const SharedLayout& layout,
                          const Traits& traits);

// `launch` is the specialised one.
Launch general_transpose_launch(Launch launch, const kernels::TransposeProgram& program, bool is_double);

}  // namespace wavefft
