/* The types of HIP that hipFFT's interface mentions. A program that is not compiled for HIP gets look-alikes
 * with the same layout, to which a cudaStream_t converts by itself. */
#ifndef HIPFFT_HIP_TYPES_H
#define HIPFFT_HIP_TYPES_H

#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__) || \
    defined(__HIP_PLATFORM_NVIDIA__)

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#else

typedef struct hipComplex_t {
  float x, y;
} hipComplex;

typedef struct hipDoubleComplex_t {
  double x, y;
} hipDoubleComplex;

/* A program for CUDA may have made this name a macro. */
#ifndef hipStream_t
typedef void* hipStream_t;
#endif

typedef enum hipDataType {
  HIP_R_32F = 0,
  HIP_R_64F = 1,
  HIP_R_16F = 2,
  HIP_C_32F = 4,
  HIP_C_64F = 5,
  HIP_C_16F = 6,
  HIP_R_16BF = 14,
  HIP_C_16BF = 15
} hipDataType;

#endif

#endif /* HIPFFT_HIP_TYPES_H */
