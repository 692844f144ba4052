#pragma once

#include <cstdint>
#include <functional>

namespace wavefft::test {

using Prefetching = std::function<void(const char* start, size_t bytes)>;

struct Grid {
  uint32_t groups = 1;
  int threads = 1;
  int shared_bytes = 0;
  uint64_t seed = 1;
  int removed_barrier = -1;      // this call of __syncthreads in each thread, counted from 0, does nothing
  bool waits = true;             // false: no thread waits for another work-group
  bool starts_in_order = false;  // as on a GPU that nothing else is using
  size_t most_resident = 3;
  Prefetching on_prefetch = {};
};

// Runs `body` as each thread of a grid, with what prelude.h declares. A thread runs alone from one barrier to
// the next. The seed orders the threads and the work-groups, and interleaves several of those. Shared memory
// starts as NaN. Throws if only some threads of a work-group reach a barrier. Returns the most barriers that
// a thread met.
int run_grid(const Grid& grid, const std::function<void()>& body);

}  // namespace wavefft::test
