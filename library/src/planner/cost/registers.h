// How many registers a step of a specialised kernel takes.
#pragma once

#include "planner/tile/tile.h"

namespace wavefft {

// A reversed job runs each step backwards, so that its stores are loads.
inline bool reads_memory(const TileStep& step, const Job& job) {
  return job.reversed ? step.stores : step.loads;
}
inline bool writes_memory(const TileStep& step, const Job& job) {
  return job.reversed ? step.loads : step.stores;
}

// How many lines a thread holds at once.
int burst_of(const Tile& tile, const TileStep& step, const Job& job, int threads);
int registers_of(const Job& job, const Tile& tile, const TileStep& step, int threads, const Traits& traits);
// Whether a compiler that hoards registers might spill, though the step needs no more than the device has.
bool might_spill(const Job& job, const TileStep& step, int needed, int threads, const Traits& traits);

}  // namespace wavefft
