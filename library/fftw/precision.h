// libhipfftw has FFTW's names, and libwavefft all the state. Each source of this folder is compiled once for
// each precision.
#pragma once

#include "api/fftw/library.h"

#pragma GCC visibility push(default)
#include "hipfft/hipfftw.h"
#pragma GCC visibility pop

#if defined(WAVEFFT_FFTW_SINGLE)
#define NAME(name) fftwf_##name
using Real = float;
#else
#define NAME(name) fftw_##name
using Real = double;
#endif

using Complex = NAME(complex);
using Plan = NAME(plan);
using Kind = NAME(r2r_kind);
constexpr bool is_double = sizeof(Real) == sizeof(double);

inline wavefft::fftw::Library& library() { return *wavefft_fftw_library(); }
