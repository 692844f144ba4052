#pragma once

#include "bench/contender.h"
#include "bench/options.h"
#include "bench/result.h"

namespace wavefft::bench {

class Benchmark {
 public:
  // Plans every problem from `first` on, and allocates for the largest, so that neither falls between
  // timings.
  Benchmark(const Options& options, size_t first);

  // Times and checks one problem. Its failure is reported in the result.
  Result measure(size_t index);

 private:
  struct Job {
    std::unique_ptr<Contender> wavefft, peer;
    Result result;
  };

  void plan(size_t index);
  void reserve(const Job& job);
  [[nodiscard]] client::DeviceArray result_of(const Case& problem, TimingBed::Output which) const;
  void fill_spectrum(const Case& problem) const;
  std::vector<double> time(Contender& contender, TimingBed::Output which, int calls) const;
  bool time_peer(Job& job, int calls) const;
  client::ErrorNorms error_on_known_tones(Contender& contender) const;
  void check_copy(Job& job, bool peer_ran) const;
  void check(Job& job, bool peer_ran) const;
  void time_against_fftw(Job& job);

  const Options& options_;
  std::vector<Job> jobs_;
  TimingBed bed_;
};

}  // namespace wavefft::bench
