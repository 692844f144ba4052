#pragma once

#include <complex>
#include <memory>
#include <vector>

#include "extended.h"

namespace wavefft::client {

// FFTW's complex transform, in place, in double or long double. Any thread may make one.
template <class Real>
class ReferenceFft {
 public:
  ReferenceFft(const std::vector<size_t>& lengths, bool inverse);  // fastest first

  std::vector<std::complex<Real>>& values() { return values_; }
  void execute();

 private:
  std::vector<std::complex<Real>> values_;
  std::shared_ptr<void> plan_;
};

// FFTW's transform along each dimension that is not a loop. The values are packed, the first dimension
// fastest.
void transform_each_axis(std::vector<std::complex<long double>>& values,
                         const std::vector<Dimension>& dimensions, bool inverse);

}  // namespace wavefft::client
