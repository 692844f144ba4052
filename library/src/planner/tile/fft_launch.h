#pragma once

#include "planner/tile/layout.h"

namespace wavefft {

// Writes out the launch that does a job with tiles of this shape and layout.
Launch fft_launch(const Job& job, const TileShape& shape, const SharedLayout& layout, int resident,
                  const Traits& traits);
// The same for the general kernel on a GPU. It lays the tile out itself.
Launch general_launch(const Job& job, const TileShape& shape, const Traits& traits);

}  // namespace wavefft
