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

  // The case must outlive it. Only a convolution reads `factors`, its spectrum.
  Reference(const Case& problem, const HostArray& in, const HostArray& factors);

  // One entry's result by point, before the scale and the output's windows. A real result is the real part.
  const Values& result(size_t entry);

 private:
  [[nodiscard]] Real weight(size_t point) const;

  const Case& problem_;
  HostArray in_, factors_;
  Elements inputs_, frequencies_;
  size_t halved_length_;  // or 1 if no axis is halved
  Values values_, product_;
  std::vector<std::function<void()>> transforms_, inverses_;
};

}  // namespace wavefft::client
