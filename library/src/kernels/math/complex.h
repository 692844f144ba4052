#pragma once

#include "kernels/platform/packed.h"

namespace wavefft::kernels {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re, im;
};

template <class Real>
WAVEFFT_INLINE Complex<Real> operator+(Complex<Real> a, Complex<Real> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator-(Complex<Real> a, Complex<Real> b) {
  return {a.re - b.re, a.im - b.im};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator*(Complex<Real> a, Complex<Real> b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator*(Complex<Real> a, Real factor) {
  return {a.re * factor, a.im * factor};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> conj(Complex<Real> a) {
  return {a.re, -a.im};
}

// a * -i: a quarter of a turn in the forward direction.
template <class Real>
WAVEFFT_INLINE Complex<Real> times_minus_i(Complex<Real> a) {
  return {a.im, -a.re};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> times_minus_i(Complex<Real> a, Real factor) {
  return times_minus_i(a) * factor;
}

// Each part by a factor of its own.
template <class Real>
WAVEFFT_INLINE Complex<Real> scaled(Complex<Real> a, Complex<Real> factors) {
  return {a.re * factors.re, a.im * factors.im};
}

#ifdef WAVEFFT_PACKED
// A change of sign is a product with 1 and -1 here, which is exact, and is fused with the sum that follows.
using Single = Complex<float>;

WAVEFFT_INLINE Packed packed(Single a) { return Packed{a.re, a.im}; }
WAVEFFT_INLINE Single unpacked(Packed a) { return {a[0], a[1]}; }

WAVEFFT_INLINE Single operator+(Single a, Single b) { return unpacked(packed(a) + packed(b)); }
WAVEFFT_INLINE Single operator-(Single a, Single b) { return unpacked(packed(a) - packed(b)); }
WAVEFFT_INLINE Single operator*(Single a, float factor) { return unpacked(packed(a) * factor); }
WAVEFFT_INLINE Single operator*(Single a, Single b) {
  return unpacked(packed(a) * b.re + Packed{a.im, a.re} * Packed{-b.im, b.im});
}
WAVEFFT_INLINE Single scaled(Single a, Single factors) { return unpacked(packed(a) * packed(factors)); }
WAVEFFT_INLINE Single conj(Single a) { return scaled(a, {1, -1}); }
WAVEFFT_INLINE Single times_minus_i(Single a, float factor = 1) {
  return scaled({a.im, a.re}, {factor, -factor});
}
#endif

}  // namespace wavefft::kernels
