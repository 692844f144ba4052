// Writes out an FFT pass whose shape is chosen.
#pragma once

#include "planner/tile/layout.h"

namespace wavefft {

// For a specialised kernel. `resident` is how many work-groups should fit on a compute unit.
Launch fft_launch(const Job& job, const TileShape& shape, const SharedLayout& layout, int resident,
                  const Traits& traits);

// What is the same for every kind of kernel: the grid, the ports and any rendezvous, in both results.
Launch launch_with_no_steps(const Job& job, const TileShape& shape, const Tile& tile, const Traits& traits,
                            kernels::FftProgram& program);

// Of the counters in the work buffer.
int64_t rendezvous_bytes(const Tile& tile);

}  // namespace wavefft
