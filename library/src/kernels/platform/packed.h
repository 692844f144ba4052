// The fused multiply-add, and two floats that one instruction works on.
//
// Kernels are compiled with contraction off, and every fused operation is written out. So a result does not
// depend on which kernel computes it, or on the compiler.
#pragma once

#include "kernels/platform/compiler.h"

namespace wavefft::kernels {

// A CPU may have no such instruction, so there it rounds twice.
template <class Real>
WAVEFFT_INLINE Real multiply_add(Real a, Real b, Real c) {
#if defined(__CUDACC_RTC__)
  return fma(a, b, c);
#elif defined(__HIPCC_RTC__)
  if constexpr (sizeof(Real) == sizeof(float)) return __builtin_fmaf(a, b, c);
  return __builtin_fma(a, b, c);
#else
  return a * b + c;
#endif
}

// CDNA 2 and later have packed instructions, and each of their operands can swap its halves for free. Left to
// pack scalars itself, the compiler adds a third as many moves. The simulator packs too, as a test.
#if (defined(WAVEFFT_CDNA) && !defined(__gfx908__)) || defined(WAVEFFT_SIMULATOR)
#define WAVEFFT_PACKED

using Packed __attribute__((vector_size(2 * sizeof(float)))) = float;

#ifdef __HIPCC_RTC__
__device__ Packed multiply_add(Packed a, Packed b, Packed c) __asm("llvm.fma.v2f32");
#endif
#endif

}  // namespace wavefft::kernels
