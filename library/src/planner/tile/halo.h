// When a tile of columns may shift its windows; see kernels/io/halo.h.
#pragma once

#include "planner/tile/shape.h"

namespace wavefft {

// The halo that the shape's first batch tile would need, or 0 if it can have none or would gain nothing.
int halo_for(const Job& job, const TileShape& shape, const Traits& traits);

// For the port that such a tile writes.
parts::Halo halo_part(const Port& written, const TileShape& shape, const Traits& traits);

}  // namespace wavefft
