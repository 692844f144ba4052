#pragma once

#include "planner/tile/layout.h"

namespace wavefft {

// Writes out the launch that does a job with tiles of this shape and layout, for a GPU's general kernel or
// else a specialised one.
Launch fft_launch(const Job& job, const TileShape& shape, const SharedLayout& layout, int resident,
                  bool general, const Traits& traits);

// What the counters of a tile's rendezvous take of the work buffer.
int64_t rendezvous_bytes(const Tile& tile);

}  // namespace wavefft
