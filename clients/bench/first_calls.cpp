#include "bench/first_calls.h"

#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>

#include "bench/contender.h"
#include "common/device_memory.h"
#include "common/files.h"
#include "common/processes.h"
#include "common/temporary_folder.h"

namespace wavefft::bench {
namespace {

struct Spent {
  double seconds = NAN, host_mib = NAN;
};

// The runtime is started, and the buffers are made, outside the time. Plans are kept.
Spent plan_and_run_once(const Options& options, const std::vector<SuiteEntry>& problems, bool of_peer) {
  const client::TemporaryFolder caches;
  for (const char* name : {"WAVEFFT_CACHE_PATH", "CUDA_CACHE_PATH"}) setenv(name, caches.path().c_str(), 1);
  setenv("WAVEFFT_SYSTEM_CACHE_PATH", "off", 1);
  setenv("ROCFFT_RTC_CACHE_PATH", (caches.path() + "/rocfft.db").c_str(), 1);
  select_device(options.device);
  TimingBed bed(1, 0);
  for (const SuiteEntry& entry : problems) bed.reserve(entry.problem, 0, TimingBed::ours);
  bed.warm_up();

  std::vector<std::unique_ptr<Contender>> plans;
  double us = 0;
  for (const SuiteEntry& entry : problems) {
    us += elapsed_us([&] {
      plans.push_back(of_peer ? plan_peer(entry.problem, options.threads) : plan_wavefft(entry.problem));
    });
    if (!plans.back()) throw std::runtime_error("there is no peer for " + entry.line);
    Contender& plan = *plans.back();
    bed.reserve(plan.problem(), plan.work_bytes(), TimingBed::ours);
    us += elapsed_us([&] {
      plan.bind(bed.buffers(plan.problem(), TimingBed::ours))();
      synchronize();
    });
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return {us / 1e6, static_cast<double>(usage.ru_maxrss) / 1024};
}

}  // namespace

bool time_first_calls(const Options& options) {
  std::vector<std::string> classes;
  for (const SuiteEntry& entry : options.problems) {
    if (std::count(classes.begin(), classes.end(), entry.class_name) == 0)
      classes.push_back(entry.class_name);
  }
  std::cout << "class            problems  wavefft s  host MiB     peer s  host MiB  speed-up" << std::endl;
  size_t failures = 0;
  for (const std::string& name : classes) {
    std::vector<SuiteEntry> problems = options.problems;
    erase_if(problems, [&](const SuiteEntry& entry) { return entry.class_name != name; });
    const auto spent = client::share_with_children<Spent>(2);
    for (int library = 0; library < (options.no_peer ? 1 : 2); ++library) {
      failures += client::in_processes(1, 1, [&](size_t /*only*/) {
        try {
          spent[library] = plan_and_run_once(options, problems, library == 1);
          return 0;
        } catch (const std::exception& error) {
          std::cerr << "wavefft-bench: " << name << ": " << error.what() << '\n';
          return 1;
        }
      });
    }
    std::cout << std::left << std::setw(16) << name << std::right << std::setw(9) << problems.size()
              << std::fixed;
    for (const Spent& one : {spent[0], spent[1]})
      std::cout << std::setprecision(3) << std::setw(11) << one.seconds << std::setprecision(0)
                << std::setw(10) << one.host_mib;
    std::cout << std::setprecision(2) << std::setw(10) << spent[1].seconds / spent[0].seconds << std::endl;
  }
  client::flush_standard_output();
  return failures == 0;
}

}  // namespace wavefft::bench
