#include "plan/roots.h"

#include <array>
#include <cmath>
#include <future>

#include "kernels/math/butterfly.h"

namespace wavefft {

using kernels::Complex;

Precise root_of_unity(int64_t k, int64_t n) {
  // The nearest multiple of pi / 2 is taken out in integers, which leaves sin and cos a small and exact
  // argument.
  const int64_t quarters = (4 * k + n / 2) / n;
  const long double angle = 1.57079632679489661923132169163975144L *
                            static_cast<long double>(4 * k - quarters * n) / static_cast<long double>(n);
  Precise root{std::cos(angle), -std::sin(angle)};
  for (int64_t i = 0; i < quarters; ++i) root = settled(times_minus_i(root));
  return root;
}

RootTable::RootTable(int64_t n) {
  while ((int64_t{1} << 2 * shift_) < n) ++shift_;
  const int64_t step = int64_t{1} << shift_;
  for (int64_t k = 0; k < step; ++k) fine_.push_back(root_of_unity(k % n, n));
  for (int64_t k = 0; k < n; k += step) coarse_.push_back(root_of_unity(k, n));
}

namespace {

// Decimation in time, by recursion.
template <class Real>
class Spectrum {
 public:
  Spectrum(int64_t n, const std::function<Precise(int64_t)>& sample) : n_(n), sample_(sample), roots_(n) {}

  // Transforms the samples first, first + stride, ... into `out`.
  void transform(Complex<Real>* out, int64_t first, int64_t stride) const {
    const int64_t length = n_ / stride;
    if (length == 1) {
      *out = rounded<Real>(sample_(first));
      return;
    }
    int radix = length % 4 == 0 ? 4 : 2;
    while (length % radix != 0) ++radix;
    const int64_t part = length / radix;
    constexpr int64_t most_threads = 16;
    constexpr int64_t worth_a_thread = 1 << 16;
    std::vector<std::future<void>> others;
    for (int j = 0; j < radix; ++j) {
      const auto work = [=] { transform(out + j * part, first + j * stride, stride * radix); };
      if (j < radix - 1 && stride * radix <= most_threads && part >= worth_a_thread) {
        others.push_back(std::async(std::launch::async | std::launch::deferred, work));
      } else {
        work();
      }
    }
    for (auto& other : others) other.get();
    combine(out, radix, part, stride);
  }

 private:
  void combine(Complex<Real>* out, int radix, int64_t part, int64_t stride) const {
    std::array<Complex<Real>, kernels::max_radix> roots;
    std::array<Complex<Real>, kernels::max_radix> v;
    for (int j = 0; j < radix && radix != 4; ++j) roots.at(j) = rounded<Real>(roots_(j * (n_ / radix)));
    for (int64_t k = 0; k < part; ++k) {
      v[0] = out[k];
      for (int j = 1; j < radix; ++j) v[j] = out[j * part + k] * rounded<Real>(roots_(j * k * stride));
      if (radix == 4) kernels::butterfly<4>(v.data(), v.data());
      for (int i = 0; i < radix; ++i) {
        Complex<Real> sum = radix == 4 ? v[i] : v[0];
        for (int j = 1; j < radix && radix != 4; ++j) sum = sum + v[j] * roots[i * j % radix];
        out[i * part + k] = sum;
      }
    }
  }

  int64_t n_;
  const std::function<Precise(int64_t)>& sample_;
  RootTable roots_;
};

}  // namespace

template <class Real>
std::vector<Complex<Real>> spectrum(int64_t n, const std::function<Precise(int64_t)>& sample) {
  std::vector<Complex<Real>> values(n);
  Spectrum<Real>(n, sample).transform(values.data(), 0, 1);
  return values;
}

template std::vector<Complex<double>> spectrum(int64_t, const std::function<Precise(int64_t)>&);
template std::vector<Complex<long double>> spectrum(int64_t, const std::function<Precise(int64_t)>&);

}  // namespace wavefft
