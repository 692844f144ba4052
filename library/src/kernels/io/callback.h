// Calls the functions of a user's source text, which is compiled after these headers.
#pragma once

#include "kernels/math/complex.h"

// Converts to whichever pointer the user's function takes. It is in the global namespace so that a call with
// it finds that function, though it is declared later.
template <class Dependent>
struct wavefft_any_pointer {
  void* address;

  template <class T>
  WAVEFFT_INLINE operator T*() const {
    return static_cast<T*>(address);
  }
};

namespace wavefft::kernels {

template <class Real, bool complex>
WAVEFFT_INLINE Complex<Real> load_by_source(void* buffer, i64 index, void* data) {
  using Pointer = wavefft_any_pointer<Real>;
  const auto value = wavefft_load(Pointer{buffer}, index, Pointer{data});
  if constexpr (complex) {
    return {static_cast<Real>(value.x), static_cast<Real>(value.y)};
  } else {
    return {static_cast<Real>(value), 0};
  }
}

template <bool complex, class Real>
WAVEFFT_INLINE void store_by_source(void* buffer, i64 index, Complex<Real> z, void* data) {
  using Pointer = wavefft_any_pointer<Real>;
  if constexpr (complex) {
    wavefft_store(Pointer{buffer}, index, {z.re, z.im}, Pointer{data});
  } else {
    wavefft_store(Pointer{buffer}, index, z.re, Pointer{data});
  }
}

}  // namespace wavefft::kernels
