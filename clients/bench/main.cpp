#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

#include "bench/first_calls.h"
#include "bench/options.h"
#include "bench/ranks.h"
#include "bench/report.h"
#include "bench/supervisor.h"
#include "common/files.h"
#include "common/processes.h"

namespace wavefft::bench {
namespace {

bool run(const Options& options) {
  if (options.first_calls) return time_first_calls(options);
  setenv("WAVEFFT_EFFORT", "compile", /*overwrite=*/0);
  if (!options.mpi.empty()) return run_on_ranks(options);
  const bool to_file = !options.csv.empty() && options.csv != "-";
  // Fails before the run, but keeps what is there until the end of it.
  if (to_file && !std::ofstream(options.csv, std::ios::app))
    throw std::runtime_error("cannot write " + options.csv);

  const Report report = run_problems(options);
  if (report.device.empty()) return false;
  if (options.csv == "-") {
    print_csv(std::cout, options, report);
  } else {
    print_tables(std::cout, options, report);
  }
  if (to_file) {
    std::ostringstream csv;
    print_csv(csv, options, report);
    client::replace_file(options.csv, csv.str());
  }
  client::flush_standard_output();

  const auto is_bad = [](const Result& result) {
    return result.status != Status::ok && result.status != Status::skipped;
  };
  const auto bad = std::count_if(report.results.begin(), report.results.end(), is_bad);
  if (bad != 0)
    std::cerr << "wavefft-bench: " << bad << " of " << report.results.size() << " problems did not pass\n";
  return bad == 0 && report.exited_cleanly;
}

}  // namespace
}  // namespace wavefft::bench

int main(int argc, char** argv) try {
  wavefft::client::turn_off_compilers_cache();
  const auto options = wavefft::bench::parse_options(argc, argv);
  return !options || wavefft::bench::run(*options) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "wavefft-bench: " << error.what() << '\n';
  return 2;
}
