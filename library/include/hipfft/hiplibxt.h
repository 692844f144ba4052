/** @file
 * hipFFT's descriptors of data on several GPUs. hipfftXtMalloc() makes them. Sizes are in bytes.
 */
#ifndef HIPLIBXT_H_
#define HIPLIBXT_H_

#include <stddef.h>

/** The size of a descriptor's arrays. */
#define MAX_HIP_DESCRIPTOR_GPUS 64

/** The library that a descriptor belongs to. */
typedef enum hiplibFormat_t { HIPLIB_FORMAT_HIPFFT = 0, HIPLIB_FORMAT_UNDEFINED = 1 } hiplibFormat;

/** @cond */
typedef struct hipXtDesc_t {
  int version;
  int nGPUs;
  int GPUs[MAX_HIP_DESCRIPTOR_GPUS];
  void* data[MAX_HIP_DESCRIPTOR_GPUS];
  size_t size[MAX_HIP_DESCRIPTOR_GPUS];
  void* hipXtState;
} hipXtDesc;

typedef struct hipLibXtDesc_t {
  int version;
  hipXtDesc* descriptor;
  hiplibFormat library;
  int subFormat;
  void* libDescriptor;
} hipLibXtDesc;
/** @endcond */

#endif /* HIPLIBXT_H_ */
