// What a new user meets: the time to plan and run once, with nothing in any cache.
#pragma once

#include "bench/options.h"

namespace wavefft::bench {

// Prints a table, with a row for each class. Returns whether every problem ran.
bool time_first_calls(const Options& options);

}  // namespace wavefft::bench
