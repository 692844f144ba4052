// Two floats that one instruction works on. CDNA 2 and later have such instructions, and each of their
// operands can swap its halves for free. Left to pack scalars itself, the compiler adds a third as many
// moves.
#pragma once

#include "kernels/platform/compiler.h"

// The simulator packs too, which tests the formulas.
#if (defined(WAVEFFT_CDNA) && !defined(__gfx908__)) || defined(WAVEFFT_SIMULATOR)
#define WAVEFFT_PACKED

namespace wavefft::kernels {

using Packed __attribute__((vector_size(2 * sizeof(float)))) = float;

}  // namespace wavefft::kernels

#endif
