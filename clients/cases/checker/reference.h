#pragma once

#include <functional>

#include "cases/checker/host_array.h"

namespace wavefft::client {

// The relative L2 error that each entry of a batch must stay within.
double error_bound(const Case& problem);

// The right answer to a case that is not a copy, from FFTW in double or long double. Any thread may make one.
template <class Real>
class Reference {
 public:
  using Values = std::vector<std::complex<Real>>;

  struct Energy {
    Real sum = 0, magnitudes = 0;
  };

  // Both must outlive it.
  Reference(const Case& problem, const HostArrays& arrays);

  // One entry's result by point, before the scale, the output's windows and its factor. A real result is the
  // real part. Each pair of an input and an output channel is an entry.
  const Values& result(size_t entry);
  [[nodiscard]] Energy energy() const { return energy_; }  // of that entry

 private:
  [[nodiscard]] Real weight(size_t point) const;

  void split_or_join_nyquist();

  const Case& problem_;
  const HostArrays& arrays_;
  Elements inputs_, input_factors_, frequencies_, weights_;
  Energy energy_;
  size_t halved_length_;  // or 1 if no axis is halved
  Values values_, product_;
  std::vector<std::function<void()>> transforms_, inverses_;
};

}  // namespace wavefft::client
