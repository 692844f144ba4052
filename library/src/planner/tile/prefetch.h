// What the work-groups of an FFT pass prefetch; see kernels/fft/prefetch.h.
#pragma once

#include "planner/tile/tile.h"

namespace wavefft {

// It has no askers if the tile's input is no matrix of runs. `threads` is the size of a work-group.
kernels::Prefetch prefetch_of(const Job& job, const Tile& tile, int threads, const Traits& traits);

bool prefetches_first(const Job& job, const Tile& tile, int threads);

}  // namespace wavefft
