// Roots of unity and spectra on the host, more precise than the tables that are rounded from them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "kernels/math/complex.h"

namespace wavefft {

using Precise = kernels::Complex<long double>;

template <class Real, class From>
kernels::Complex<Real> rounded(kernels::Complex<From> z) {
  return {static_cast<Real>(z.re), static_cast<Real>(z.im)};
}

// exp(-2 pi i k / n), for 0 <= k < n.
Precise root_of_unity(int64_t k, int64_t n);

// The same for many k: a product of entries from two tables of about sqrt(n).
class RootTable {
 public:
  explicit RootTable(int64_t n);
  Precise operator()(int64_t k) const {
    return fine_[k & ((int64_t{1} << shift_) - 1)] * coarse_[k >> shift_];
  }

 private:
  int shift_ = 0;
  std::vector<Precise> fine_, coarse_;
};

// The forward DFT of n samples. It is quick only if n has no large prime factor.
template <class Real>
std::vector<kernels::Complex<Real>> spectrum(int64_t n, const std::function<Precise(int64_t)>& sample);

}  // namespace wavefft
