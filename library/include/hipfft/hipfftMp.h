/** @file
 * hipFFT's interface for a transform that is shared among MPI ranks. It needs a build with WAVEFFT_MPI.
 *
 * These calls come before planning. Attaching, planning and executing are collective.
 */
#ifndef HIPFFT_MP_H
#define HIPFFT_MP_H

#include "hipfftXt.h"

#ifdef __cplusplus
extern "C" {
#endif

/** The kind of a communicator. */
typedef enum hipfftMpCommType_t { HIPFFT_COMM_MPI = 0, HIPFFT_COMM_NONE = 1 } hipfftMpCommType;

/** Duplicates the MPI_Comm that `comm_handle` points to. HIPFFT_COMM_NONE takes it away again. */
HIPFFT_EXPORT hipfftResult hipfftMpAttachComm(hipfftHandle plan, hipfftMpCommType comm_type,
                                              void* comm_handle);

/** Gives this rank's box of the input and of the output, whichever the direction, for a batch of 1. Each
 * array has `rank` entries, slowest first. An upper bound is one past the box's end. */
HIPFFT_EXPORT hipfftResult hipfftXtSetDistribution(
    hipfftHandle plan, int rank, const long long int* input_lower, const long long int* input_upper,
    const long long int* output_lower, const long long int* output_upper, const long long int* input_stride,
    const long long int* output_stride);

/** Says which slabs a forward and an inverse transform start from, when they are executed on pointers and no
 * boxes are given. One is HIPFFT_XT_FORMAT_INPLACE, by default the first, and the other
 * HIPFFT_XT_FORMAT_INPLACE_SHUFFLED. Each transform is in place, and ends in the other's slabs. */
HIPFFT_EXPORT hipfftResult hipfftXtSetSubformatDefault(hipfftHandle plan, hipfftXtSubFormat subformat_forward,
                                                       hipfftXtSubFormat subformat_inverse);

#ifdef __cplusplus
}
#endif

#endif /* HIPFFT_MP_H */
