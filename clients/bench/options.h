#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/text.h"

namespace wavefft::bench {

using client::Case;
using client::SuiteEntry;

struct Options {
  std::vector<SuiteEntry> problems;
  bool from_flags = false;  // one problem, which is also reported as rocfft-bench would
  int trials = 11;
  int device = 0;
  int threads = 1;
  bool no_peer = false;
  bool fftw = false;
  bool twins = false;
  bool plan_times = false;
  bool first_calls = false;
  bool verbose = false;
  std::string csv;
  std::string mpi;  // how to divide each problem among ranks, if at all
};

// Of a real FFT: the packed complex one with its lengths, batch, precision, direction and placement.
std::optional<Case> complex_twin(const Case& real);

// Returns nothing after --help or --version. Throws for a bad command line or suite file.
std::optional<Options> parse_options(int argc, char** argv);

}  // namespace wavefft::bench
