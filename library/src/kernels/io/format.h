// How numbers are stored, apart from the precision that they are computed in.
#pragma once

#include "kernels/platform/memory.h"

namespace wavefft::kernels {

enum class Format {
  native,  // the precision of the arithmetic
  half,    // this and the next go with arithmetic in single precision,
  bfloat,
  single,  // and this with double
};

// What the elements of a factor or a spectrum are. An imaginary one is stored as a single real number.
enum class Domain { complex, real, imaginary };

// Calls `access` with a scalar of the stored type.
template <class Real, class Access>
WAVEFFT_INLINE auto in_format(Format format, const Access& access) {
  if constexpr (sizeof(Real) > sizeof(float)) {
    return format == Format::native ? access(Real{}) : access(float{});
  } else {
    return format == Format::native ? access(Real{})
           : format == Format::half ? access(Half{})
                                    : access(Bfloat{});
  }
}

template <class Real>
WAVEFFT_INLINE int bytes_in(Format format) {
  return in_format<Real>(format, [](auto scalar) WAVEFFT_LAMBDA { return int{sizeof scalar}; });
}

// From an array that no kernel of the plan writes.
template <class Real>
WAVEFFT_INLINE Real read_scalar(const void* array, Format format, i64 offset) {
  return in_format<Real>(format, [&](auto scalar) WAVEFFT_LAMBDA {
    return static_cast<Real>(read_only(static_cast<const decltype(scalar)*>(array) + offset));
  });
}

}  // namespace wavefft::kernels
