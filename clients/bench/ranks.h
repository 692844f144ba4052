// The MPI mode: each problem is shared among all the ranks.
#pragma once

#include "bench/options.h"

namespace wavefft::bench {

// Returns whether every problem passed.
bool run_on_ranks(const Options& options);

}  // namespace wavefft::bench
