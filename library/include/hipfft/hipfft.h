/** @file
 * Fourier transforms through hipFFT's interface. Valid as C99 and as C++.
 *
 * Lengths are listed slowest first. Strides and distances count the elements of their own side. Nothing is
 * normalised. Only one thread at a time may change a handle, and executions that share its work area must not
 * overlap. When a call fails, wavefft_last_error() in wavefft/wavefft.h says why.
 */
#ifndef HIPFFT_H_
#define HIPFFT_H_

#include <stddef.h>
#ifdef __cplusplus
#include <cstddef>
#endif

#include "hipfft-export.h"
#include "hipfft-hip-types.h"
#include "hipfft-version.h"

/** @cond */
/* hipFFT's header defines these, and some programs rely on that. */
#define DO_PRAGMA(text) _Pragma(#text)
#define DISABLE_WARNING(option) DO_PRAGMA(GCC diagnostic ignored #option)
#define DISABLE_WARNING_PUSH DO_PRAGMA(GCC diagnostic push)
#define DISABLE_WARNING_POP DO_PRAGMA(GCC diagnostic pop)
#define DISABLE_WARNING_DEPRECATED_DECLARATIONS DO_PRAGMA(GCC diagnostic ignored "-Wdeprecated-declarations")
#define DISABLE_WARNING_RETURN_TYPE DO_PRAGMA(GCC diagnostic ignored "-Wreturn-type")
#define HIPFFT_DEPRECATED_MSG(message) __attribute__((deprecated(message)))
/** @endcond */

#ifdef __cplusplus
extern "C" {
#endif

/** What every function returns. */
typedef enum hipfftResult_t {
  HIPFFT_SUCCESS = 0,
  HIPFFT_INVALID_PLAN = 1,
  HIPFFT_ALLOC_FAILED = 2,
  HIPFFT_INVALID_TYPE = 3,
  HIPFFT_INVALID_VALUE = 4,
  HIPFFT_INTERNAL_ERROR = 5,
  HIPFFT_EXEC_FAILED = 6,
  HIPFFT_SETUP_FAILED = 7,
  HIPFFT_INVALID_SIZE = 8,
  HIPFFT_UNALIGNED_DATA = 9,
  HIPFFT_INCOMPLETE_PARAMETER_LIST = 10,
  HIPFFT_INVALID_DEVICE = 11,
  HIPFFT_PARSE_ERROR = 12,
  HIPFFT_NO_WORKSPACE = 13,
  HIPFFT_NOT_IMPLEMENTED = 14,
  HIPFFT_NOT_SUPPORTED = 16
} hipfftResult;

/** From what to what: R and C are real and complex in single precision, D and Z in double. */
typedef enum hipfftType_t {
  HIPFFT_R2C = 0x2a,
  HIPFFT_C2R = 0x2c,
  HIPFFT_C2C = 0x29,
  HIPFFT_D2Z = 0x6a,
  HIPFFT_Z2D = 0x6c,
  HIPFFT_Z2Z = 0x69
} hipfftType;

/** The parts of a version. */
typedef enum hipfftLibraryPropertyType_t {
  HIPFFT_MAJOR_VERSION = 0,
  HIPFFT_MINOR_VERSION = 1,
  HIPFFT_PATCH_LEVEL = 2
} hipfftLibraryPropertyType;

/** The exponent's sign in a forward transform. */
#define HIPFFT_FORWARD (-1)
/** The exponent's sign in an inverse transform. */
#define HIPFFT_BACKWARD 1

/** A transform in both directions and placements, with its stream and work area. */
typedef struct hipfftHandle_t* hipfftHandle;
/** A real number in single precision. */
typedef float hipfftReal;
/** A real number in double precision. */
typedef double hipfftDoubleReal;
/** A complex number in single precision, with the parts `x` and `y`. */
typedef hipComplex hipfftComplex;
/** The same in double precision. */
typedef hipDoubleComplex hipfftDoubleComplex;

/** Makes a blank handle: it allocates its own work area, has a scale of 1, and uses the null stream. */
HIPFFT_EXPORT hipfftResult hipfftCreate(hipfftHandle* plan);

/** Frees a handle, blank or not, and the work area that it allocated. NULL is accepted. */
HIPFFT_EXPORT hipfftResult hipfftDestroy(hipfftHandle plan);

/** Plans `batch` packed transforms of `nx` points. See hipfftMakePlanMany(). */
HIPFFT_EXPORT hipfftResult hipfftMakePlan1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                                            size_t* workSize);

/** Plans one packed transform of `nx` rows of `ny` points. See hipfftMakePlanMany(). */
HIPFFT_EXPORT hipfftResult hipfftMakePlan2d(hipfftHandle plan, int nx, int ny, hipfftType type,
                                            size_t* workSize);

/** Plans one packed transform, of which `nz` is the fastest length. See hipfftMakePlanMany(). */
HIPFFT_EXPORT hipfftResult hipfftMakePlan3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type,
                                            size_t* workSize);

/** Fills a handle, for the current device, with each direction and placement that the layout allows. That
 * replaces any plan and work area that it had. After a failure the handle is as it was.
 *
 * Element (x, y, z) of batch entry b is at `b * dist + ((x * embed[1] + y) * embed[2] + z) * stride`. If both
 * embeds are NULL, the strides and distances are ignored and the data is packed; in place, each real row is
 * then padded to the size of a complex one.
 * @param plan A handle.
 * @param rank 1, 2 or 3.
 * @param n The lengths, slowest first. A real transform takes the real lengths in both directions.
 * @param inembed The input array's extents, or NULL.
 * @param istride Between neighbours along the input's fastest dimension.
 * @param idist Between the input's batch entries; 0 for the least that the lengths need.
 * @param onembed The output array's extents, or NULL.
 * @param ostride The same for the output.
 * @param odist The same for the output.
 * @param type The kind and precision.
 * @param batch At least 1.
 * @param workSize Receives the work area's size in bytes. It may be NULL. */
HIPFFT_EXPORT hipfftResult hipfftMakePlanMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride,
                                              int idist, int* onembed, int ostride, int odist,
                                              hipfftType type, int batch, size_t* workSize);

/** As hipfftMakePlanMany(), with 64-bit sizes. */
HIPFFT_EXPORT hipfftResult hipfftMakePlanMany64(hipfftHandle plan, int rank, long long int* n,
                                                long long int* inembed, long long int istride,
                                                long long int idist, long long int* onembed,
                                                long long int ostride, long long int odist, hipfftType type,
                                                long long int batch, size_t* workSize);

/** hipfftCreate() and then hipfftMakePlan1d(). Destroy the handle even after a failure. */
HIPFFT_EXPORT hipfftResult hipfftPlan1d(hipfftHandle* plan, int nx, hipfftType type, int batch);

/** hipfftCreate() and then hipfftMakePlan2d(). Destroy the handle even after a failure. */
HIPFFT_EXPORT hipfftResult hipfftPlan2d(hipfftHandle* plan, int nx, int ny, hipfftType type);

/** hipfftCreate() and then hipfftMakePlan3d(). Destroy the handle even after a failure. */
HIPFFT_EXPORT hipfftResult hipfftPlan3d(hipfftHandle* plan, int nx, int ny, int nz, hipfftType type);

/** hipfftCreate() and then hipfftMakePlanMany(). Destroy the handle even after a failure. */
HIPFFT_EXPORT hipfftResult hipfftPlanMany(hipfftHandle* plan, int rank, int* n, int* inembed, int istride,
                                          int idist, int* onembed, int ostride, int odist, hipfftType type,
                                          int batch);

/** The exact work size that hipfftMakePlan1d() would give. `plan` gives only the GPUs, and may be NULL. */
HIPFFT_EXPORT hipfftResult hipfftGetSize1d(hipfftHandle plan, int nx, hipfftType type, int batch,
                                           size_t* workSize);

/** The exact work size that hipfftMakePlan2d() would give. `plan` gives only the GPUs, and may be NULL. */
HIPFFT_EXPORT hipfftResult hipfftGetSize2d(hipfftHandle plan, int nx, int ny, hipfftType type,
                                           size_t* workSize);

/** The exact work size that hipfftMakePlan3d() would give. `plan` gives only the GPUs, and may be NULL. */
HIPFFT_EXPORT hipfftResult hipfftGetSize3d(hipfftHandle plan, int nx, int ny, int nz, hipfftType type,
                                           size_t* workSize);

/** The exact work size that hipfftMakePlanMany() would give. `plan` gives only the GPUs, and may be NULL. */
HIPFFT_EXPORT hipfftResult hipfftGetSizeMany(hipfftHandle plan, int rank, int* n, int* inembed, int istride,
                                             int idist, int* onembed, int ostride, int odist, hipfftType type,
                                             int batch, size_t* workSize);

/** The exact work size that hipfftMakePlanMany64() would give. `plan` gives only the GPUs, and may be NULL.
 */
HIPFFT_EXPORT hipfftResult hipfftGetSizeMany64(hipfftHandle plan, int rank, long long int* n,
                                               long long int* inembed, long long int istride,
                                               long long int idist, long long int* onembed,
                                               long long int ostride, long long int odist, hipfftType type,
                                               long long int batch, size_t* workSize);

/** As hipfftGetSize1d(), with no handle. */
HIPFFT_EXPORT hipfftResult hipfftEstimate1d(int nx, hipfftType type, int batch, size_t* workSize);

/** As hipfftGetSize2d(), with no handle. */
HIPFFT_EXPORT hipfftResult hipfftEstimate2d(int nx, int ny, hipfftType type, size_t* workSize);

/** As hipfftGetSize3d(), with no handle. */
HIPFFT_EXPORT hipfftResult hipfftEstimate3d(int nx, int ny, int nz, hipfftType type, size_t* workSize);

/** As hipfftGetSizeMany(), with no handle. */
HIPFFT_EXPORT hipfftResult hipfftEstimateMany(int rank, int* n, int* inembed, int istride, int idist,
                                              int* onembed, int ostride, int odist, hipfftType type,
                                              int batch, size_t* workSize);

/** The size in bytes of the work area that the plan needs, which may be 0. It has an entry for each GPU. */
HIPFFT_EXPORT hipfftResult hipfftGetSize(hipfftHandle plan, size_t* workSize);

/** With 0, before planning, keeps the handle from allocating a work area. If it is then lent none, the first
 * execution on each stream allocates one. */
HIPFFT_EXPORT hipfftResult hipfftSetAutoAllocation(hipfftHandle plan, int autoAllocate);

/** Lends a planned handle device memory of at least hipfftGetSize() bytes, and frees the handle's own.
 * NULL leaves it with automatic ones. Before planning, the call has no effect. */
HIPFFT_EXPORT hipfftResult hipfftSetWorkArea(hipfftHandle plan, void* workArea);

/** Chooses the stream of later executions. The host back end ignores it. */
HIPFFT_EXPORT hipfftResult hipfftSetStream(hipfftHandle plan, hipStream_t stream);

/** Before planning, sets a finite factor that multiplies every output in both directions. */
HIPFFT_EXPORT hipfftResult hipfftExtPlanScaleFactor(hipfftHandle plan, double scalefactor);

/** Enqueues a transform, in place if `idata` is `odata`. Out of place, the input is never changed.
 * `direction` is HIPFFT_FORWARD or HIPFFT_BACKWARD. */
HIPFFT_EXPORT hipfftResult hipfftExecC2C(hipfftHandle plan, hipfftComplex* idata, hipfftComplex* odata,
                                         int direction);

/** As hipfftExecC2C(), for a real forward transform. */
HIPFFT_EXPORT hipfftResult hipfftExecR2C(hipfftHandle plan, hipfftReal* idata, hipfftComplex* odata);

/** As hipfftExecC2C(), for a real inverse transform. */
HIPFFT_EXPORT hipfftResult hipfftExecC2R(hipfftHandle plan, hipfftComplex* idata, hipfftReal* odata);

/** As hipfftExecC2C(), in double precision. */
HIPFFT_EXPORT hipfftResult hipfftExecZ2Z(hipfftHandle plan, hipfftDoubleComplex* idata,
                                         hipfftDoubleComplex* odata, int direction);

/** As hipfftExecR2C(), in double precision. */
HIPFFT_EXPORT hipfftResult hipfftExecD2Z(hipfftHandle plan, hipfftDoubleReal* idata,
                                         hipfftDoubleComplex* odata);

/** As hipfftExecC2R(), in double precision. */
HIPFFT_EXPORT hipfftResult hipfftExecZ2D(hipfftHandle plan, hipfftDoubleComplex* idata,
                                         hipfftDoubleReal* odata);

/** The version of the rocFFT interface, as major * 10000 + minor * 100 + patch. */
HIPFFT_EXPORT hipfftResult hipfftGetVersion(int* version);

/** One part of that version. */
HIPFFT_EXPORT hipfftResult hipfftGetProperty(hipfftLibraryPropertyType type, int* value);

#ifdef __cplusplus
}
#endif

#endif /* HIPFFT_H_ */
