#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bench/supervisor.h"

namespace wavefft::bench {

// NaN, for not measured, gives "-".
std::string fixed(double value, int decimals);
std::string scientific(double value);

std::string progress_line(const SuiteEntry& entry, const Result& result);
// The lines that rocfft-bench prints.
void print_trials(std::ostream& out, const Case& problem, const std::vector<double>& times_us);
void print_tables(std::ostream& out, const Options& options, const Report& report);
void print_csv(std::ostream& out, const Options& options, const Report& report);

}  // namespace wavefft::bench
