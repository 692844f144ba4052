#pragma once

#include "kernels/platform/packed.h"

namespace wavefft::kernels {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re, im;
};

// These four act on each part by itself. All other arithmetic is made of them.
template <class Real>
WAVEFFT_INLINE Complex<Real> operator+(Complex<Real> a, Complex<Real> b) {
  return {a.re + b.re, a.im + b.im};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator-(Complex<Real> a, Complex<Real> b) {
  return {a.re - b.re, a.im - b.im};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> scaled(Complex<Real> a, Complex<Real> factors) {
  return {a.re * factors.re, a.im * factors.im};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> scaled_plus(Complex<Real> a, Complex<Real> factors, Complex<Real> b) {
  return {multiply_add(a.re, factors.re, b.re), multiply_add(a.im, factors.im, b.im)};
}

#ifdef WAVEFFT_PACKED
using Single = Complex<float>;

WAVEFFT_INLINE Packed packed(Single a) { return Packed{a.re, a.im}; }
WAVEFFT_INLINE Single unpacked(Packed a) { return {a[0], a[1]}; }

WAVEFFT_INLINE Single operator+(Single a, Single b) { return unpacked(packed(a) + packed(b)); }
WAVEFFT_INLINE Single operator-(Single a, Single b) { return unpacked(packed(a) - packed(b)); }
WAVEFFT_INLINE Single scaled(Single a, Single factors) { return unpacked(packed(a) * packed(factors)); }
WAVEFFT_INLINE Single scaled_plus(Single a, Single factors, Single b) {
  return unpacked(multiply_add(packed(a), packed(factors), packed(b)));
}
#endif

template <class Real>
WAVEFFT_INLINE Complex<Real> swapped(Complex<Real> a) {
  return {a.im, a.re};
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator*(Complex<Real> a, Real factor) {
  return scaled(a, {factor, factor});
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator*(Complex<Real> a, Complex<Real> b) {
  return scaled_plus(a, {b.re, b.re}, scaled(swapped(a), {-b.im, b.im}));
}

template <class Real>
WAVEFFT_INLINE Complex<Real> conj(Complex<Real> a) {
  return scaled(a, {1, -1});
}

// A value whose parts have yet to be multiplied by their factors, so that the sum that follows can fuse that.
template <class Real>
struct Pending {
  Complex<Real> value, factors;
};

template <class Real>
WAVEFFT_INLINE Complex<Real> settled(Complex<Real> a) {
  return a;
}

template <class Real>
WAVEFFT_INLINE Complex<Real> settled(Pending<Real> a) {
  return scaled(a.value, a.factors);
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator+(Complex<Real> a, Pending<Real> b) {
  return scaled_plus(b.value, b.factors, a);
}

template <class Real>
WAVEFFT_INLINE Complex<Real> operator-(Complex<Real> a, Pending<Real> b) {
  return scaled_plus(b.value, {-b.factors.re, -b.factors.im}, a);
}

template <class Real>
WAVEFFT_INLINE Pending<Real> times(Complex<Real> a, Real factor) {
  return {a, {factor, factor}};
}

template <class Real>
WAVEFFT_INLINE Pending<Real> conjugated(Complex<Real> a) {
  return {a, {1, -1}};
}

// a * -i * factor: a quarter of a turn in the forward direction.
template <class Real>
WAVEFFT_INLINE Pending<Real> times_minus_i(Complex<Real> a, Real factor = 1) {
  return {swapped(a), {factor, -factor}};
}

}  // namespace wavefft::kernels
