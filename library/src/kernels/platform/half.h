// The two 16-bit formats. They are only stored, and never computed with.
#pragma once

#include "kernels/platform/compiler.h"

namespace wavefft::kernels {

#ifdef __CUDACC_RTC__
struct Half {
  u16 bits;
  Half() = default;
  WAVEFFT_INLINE explicit Half(float value) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value)); }
  WAVEFFT_INLINE operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
};
#else
using Half = _Float16;
#endif

// The upper half of a float.
struct Bfloat {
  u16 bits;
  Bfloat() = default;
  WAVEFFT_INLINE explicit Bfloat(float value) {
    const auto all = same_bits<u32>(value);
    const bool is_nan = (all & 0x7FFFFFFF) > 0x7F800000;
    bits = static_cast<u16>((is_nan ? all | 0x400000 : all + 0x7FFF + (all >> 16 & 1)) >> 16);
  }
  WAVEFFT_INLINE operator float() const { return same_bits<float>(u32{bits} << 16); }
};

}  // namespace wavefft::kernels
