// The bench log, whose lines wavefft-bench can replay.
#pragma once

#include "problem/problem.h"

namespace wavefft {

// As a rocfft-bench command if that can say it, and otherwise in the benchmark's own words.
void log_bench_line(const Problem& problem);

}  // namespace wavefft
