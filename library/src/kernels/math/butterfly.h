// Forward DFTs of a thread's own values, in place and in natural order. An odd prime is summed directly,
// using its symmetry. Coprime factors need no twiddles (Good-Thomas), and a prime power is split by
// Cooley-Tukey.
#pragma once

#include "kernels/math/complex.h"
#include "kernels/math/constants.h"

namespace wavefft::kernels {

constexpr int max_radix = 64;

constexpr int smallest_factor(int n) {
  for (int p = 2; p * p <= n; ++p) {
    if (n % p == 0) return p;
  }
  return n;
}

// The length of the first round of sub-butterflies; n itself for a prime.
constexpr int first_factor(int n) {
  const int p = smallest_factor(n);
  int power = p;
  while (power < n && n % (power * p) == 0) power *= p;
  if (power < n) return power;
  return p == 2 && n > 4 ? 4 : p;
}

// z * exp(-2 pi i k / N). The larger part is factored out, to be fused with the addition that follows.
template <int N, class Real>
WAVEFFT_INLINE Pending<Real> rotate(Complex<Real> z, int k) {
  static constexpr auto roots = find_roots<Real, N>();
  if (k == 0) return times(z, Real{1});
  if (4 * k == N) return times_minus_i(z);
  if (Roots<Real, N>::mostly_real(k)) return times(z + times_minus_i(z, roots.ratio[k]), roots.cos[k]);
  return times_minus_i(z - times_minus_i(z, roots.ratio[k]), roots.sin[k]);
}

// An Input is Complex or Pending. `x` may be `v`. `is_real` promises that every imaginary part is +0, which
// changes no bits, but NVIDIA's compiler would not work it out through a fused operation.
template <int P, class Input, class Real>
WAVEFFT_INLINE void odd_prime_butterfly(const Input* x, Complex<Real>* v, bool is_real) {
  static constexpr auto roots = find_roots<Real, P>();
  constexpr int half = P / 2;
  const Complex<Real> first = v[0] = settled(x[0]);
  Complex<Real> sum[half];
  Complex<Real> difference[half];
  WAVEFFT_UNROLL
  for (int j = 0; j < half; ++j) {
    sum[j] = settled(x[j + 1]) + x[P - 1 - j];
    difference[j] = settled(x[j + 1]) - x[P - 1 - j];
    v[0] = v[0] + sum[j];
  }
  WAVEFFT_UNROLL
  for (int k = 1; k <= half; ++k) {
    Complex<Real> even = first + times(sum[0], roots.cos[k]);
    Complex<Real> odd = difference[0] * roots.sin[k];
    WAVEFFT_UNROLL
    for (int j = 1; j < half; ++j) {
      even = even + times(sum[j], roots.cos[(j + 1) * k % P]);
      odd = odd + times(difference[j], roots.sin[(j + 1) * k % P]);
    }
    if (is_real) even.im = odd.im = 0;
    const Pending<Real> turned = P == 3 ? times_minus_i(difference[0], roots.sin[k]) : times_minus_i(odd);
    v[k] = even + turned;
    v[P - k] = even - turned;
  }
}

template <int N, class Input, class Real>
WAVEFFT_INLINE void butterfly(const Input* x, Complex<Real>* v, bool is_real = false) {
  constexpr int A = first_factor(N);
  constexpr int B = N / A;
  if constexpr (N <= 2) {
    const Complex<Real> first = settled(x[0]);
    v[0] = N == 1 ? first : first + x[N - 1];
    if constexpr (N == 2) v[1] = first - x[1];
  } else if constexpr (B == 1) {
    odd_prime_butterfly<N>(x, v, is_real);
  } else {
    constexpr bool coprime = B % smallest_factor(A) != 0;
    Complex<Real> columns[B][A], rows[A][B];
    WAVEFFT_UNROLL
    for (int b = 0; b < B; ++b) {
      Input column[A];
      WAVEFFT_UNROLL
      for (int a = 0; a < A; ++a) column[a] = x[coprime ? (a * B + b * A) % N : a * B + b];
      butterfly<A>(column, columns[b], is_real);
    }
    WAVEFFT_UNROLL
    for (int a = 0; a < A; ++a) {
      if constexpr (coprime) {
        WAVEFFT_UNROLL
        for (int b = 0; b < B; ++b) rows[a][b] = columns[b][a];
        butterfly<B>(rows[a], rows[a]);
      } else {
        Pending<Real> row[B];
        WAVEFFT_UNROLL
        for (int b = 0; b < B; ++b) row[b] = rotate<N>(columns[b][a], a * b);
        butterfly<B>(row, rows[a]);
      }
    }
    WAVEFFT_UNROLL
    for (int k = 0; k < N; ++k) v[k] = rows[k % A][coprime ? k % B : k / A];
  }
}

// The general kernels have an overload for their own kind of count.
template <class Count, class Visit>
WAVEFFT_INLINE void each_entry(Count count, const Visit& visit) {
  WAVEFFT_EACH(j, count) visit(j);
}

// How many powers w^(2^i) a line of this many entries needs.
constexpr int twiddle_powers(int count) { return count <= 1 ? 0 : 1 + twiddle_powers((count + 1) / 2); }

// Multiplies v[j] by w^j and, if `shifted`, by `first` too. `power(i)` supplies w^(2^i); the other powers are
// products of at most log2(count) of those, which keeps both the loads and the error small.
template <int capacity, class Real, class Count, class Power>
WAVEFFT_INLINE void twiddle(Complex<Real>* v, Count count, const Power& power, bool shifted = false,
                            Complex<Real> first = {}) {
  Complex<Real> powers[capacity];
  Complex<Real> w[capacity];
  WAVEFFT_UNROLL
  for (int i = 0; (1 << i) < capacity; ++i) powers[1 << i] = (1 << i) < count ? power(i) : first;
  w[0] = first;
  if (shifted) v[0] = v[0] * first;
  each_entry(count, [&](int j) WAVEFFT_LAMBDA {
    if (j == 0) return;
    const int low = j & -j;
    w[j] = !shifted && j == low ? powers[low] : w[j - low] * powers[low];
    v[j] = v[j] * w[j];
  });
}

}  // namespace wavefft::kernels
