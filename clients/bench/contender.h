// One library's plan for one problem.
#pragma once

#include <optional>
#include <string>

#include "bench/timing_bed.h"
#include "support/lifetime.h"

namespace wavefft::bench {

class Contender : NotCopied {
 public:
  Contender(Case problem, std::string name) : problem_(std::move(problem)), name_(std::move(name)) {}
  virtual ~Contender() = default;

  [[nodiscard]] const Case& problem() const { return problem_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] size_t work_bytes() const { return work_bytes_; }
  virtual void print() const {}
  // The action enqueues the problem on the null stream. A transpose also waits for the device.
  virtual Action bind(const Buffers& buffers) = 0;

 protected:
  Case problem_;
  std::string name_;
  size_t work_bytes_ = 0;
};

// Any thread may call these. Each throws for a problem that its library does not take.
std::unique_ptr<Contender> plan_wavefft(const Case& problem);
std::unique_ptr<Contender> plan_fftw(const Case& problem, int threads);
std::unique_ptr<Contender> plan_gpu_peer(const Case& problem);

// Plans the problem with the back end's own library: failing that, packed and out of place, and failing that,
// in single precision. It throws the first refusal if none works. The peer of an extended problem is what a
// program would do without the feature, and is null if there is no such thing.
std::unique_ptr<Contender> plan_peer(const Case& problem, int threads);

// The forward FFT of a packed convolution whose batch shares one spectrum, if the problem is one.
std::optional<Case> forward_step(const Case& problem);

// Whether both sides are interleaved or real, and start at the beginning of an aligned buffer.
bool has_plain_buffers(const Case& problem);

}  // namespace wavefft::bench
