/** @file
 * FFTW's interface, in double precision as `fftw_` and in single as `fftwf_`. Link to libhipfftw.
 *
 * FFTW's manual describes the functions, and docs/use/fftw.md what differs. When a call fails,
 * wavefft_last_error() in wavefft/wavefft.h says why.
 */
#ifndef HIPFFTW_H_
#define HIPFFTW_H_

#include <stddef.h>
#include <stdio.h>

/** @cond */
#ifdef __cplusplus
extern "C" {
#endif

/* The exponent's sign. */
#define FFTW_FORWARD (-1)
#define FFTW_BACKWARD 1

/* The planners' flags. */
#define FFTW_MEASURE 0x0U
#define FFTW_DESTROY_INPUT 0x1U
#define FFTW_UNALIGNED 0x2U
#define FFTW_CONSERVE_MEMORY 0x4U
#define FFTW_EXHAUSTIVE 0x8U
#define FFTW_PRESERVE_INPUT 0x10U
#define FFTW_PATIENT 0x20U
#define FFTW_ESTIMATE 0x40U
#define FFTW_WISDOM_ONLY 0x200000U

#define FFTW_NO_TIMELIMIT (-1.0)

/* Halfcomplex and Hartley transforms, and then cosine and sine transforms of types I, III, II and IV. */
enum hipfftw_r2r_kind {
  FFTW_R2HC,
  FFTW_HC2R,
  FFTW_DHT,
  FFTW_REDFT00,
  FFTW_REDFT01,
  FFTW_REDFT10,
  FFTW_REDFT11,
  FFTW_RODFT00,
  FFTW_RODFT01,
  FFTW_RODFT10,
  FFTW_RODFT11
};

/* A length, and its strides in the input and the output. */
struct hipfftw_iodim {
  int n, is, os;
};
struct hipfftw_iodim64 {
  ptrdiff_t n, is, os;
};

/* In C, a program that has included complex.h gets that header's types. */
#if defined(_Complex_I) && defined(complex) && !defined(__cplusplus) && !defined(FFTW_NO_Complex)
typedef double _Complex fftw_complex;
typedef float _Complex fftwf_complex;
#else
typedef double fftw_complex[2];
typedef float fftwf_complex[2];
#endif

#define HIPFFTW_NAME(name) fftw_##name
#define HIPFFTW_COMPLEX fftw_complex
#define HIPFFTW_REAL double
#include "hipfftw-functions.h"

#define HIPFFTW_NAME(name) fftwf_##name
#define HIPFFTW_COMPLEX fftwf_complex
#define HIPFFTW_REAL float
#include "hipfftw-functions.h"

#ifdef __cplusplus
}
#endif
/** @endcond */

#endif /* HIPFFTW_H_ */
