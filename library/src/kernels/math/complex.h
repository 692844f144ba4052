#pragma once

#include "kernels/platform/compiler.h"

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

}  // namespace wavefft::kernels
