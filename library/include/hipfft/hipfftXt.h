/** @file
 * hipFFT's extended interface: half precision and bfloat16, callbacks, and several GPUs.
 */
#ifndef HIPFFTXT_H_
#define HIPFFTXT_H_

#include "hipfft.h"
#include "hiplibxt.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A load or a store callback, and the type of its element. */
typedef enum hipfftXtCallbackType_t {
  HIPFFT_CB_LD_COMPLEX = 0,
  HIPFFT_CB_LD_COMPLEX_DOUBLE = 1,
  HIPFFT_CB_LD_REAL = 2,
  HIPFFT_CB_LD_REAL_DOUBLE = 3,
  HIPFFT_CB_ST_COMPLEX = 4,
  HIPFFT_CB_ST_COMPLEX_DOUBLE = 5,
  HIPFFT_CB_ST_REAL = 6,
  HIPFFT_CB_ST_REAL_DOUBLE = 7,
  HIPFFT_CB_UNDEFINED = 8
} hipfftXtCallbackType;

/** How data is spread over GPUs. */
typedef enum hipfftXtSubFormat_t {
  HIPFFT_XT_FORMAT_INPUT = 0,
  HIPFFT_XT_FORMAT_OUTPUT = 1,
  HIPFFT_XT_FORMAT_INPLACE = 2,
  HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
  HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
  HIPFFT_FORMAT_UNDEFINED = 5
} hipfftXtSubFormat;

/** The direction of hipfftXtMemcpy(). */
typedef enum hipfftXtCopyType_t {
  HIPFFT_COPY_HOST_TO_DEVICE = 0,
  HIPFFT_COPY_DEVICE_TO_HOST = 1,
  HIPFFT_COPY_DEVICE_TO_DEVICE = 2,
  HIPFFT_COPY_UNDEFINED = 3
} hipfftXtCopyType;

/** Reads one hipfftComplex of the input. */
typedef hipfftComplex (*hipfftCallbackLoadC)(void* dataIn, size_t offset, void* callerInfo,
                                             void* sharedPointer);
/** Writes one hipfftComplex of the output. */
typedef void (*hipfftCallbackStoreC)(void* dataOut, size_t offset, hipfftComplex element, void* callerInfo,
                                     void* sharedPointer);
/** Reads one hipfftDoubleComplex of the input. */
typedef hipfftDoubleComplex (*hipfftCallbackLoadZ)(void* dataIn, size_t offset, void* callerInfo,
                                                   void* sharedPointer);
/** Writes one hipfftDoubleComplex of the output. */
typedef void (*hipfftCallbackStoreZ)(void* dataOut, size_t offset, hipfftDoubleComplex element,
                                     void* callerInfo, void* sharedPointer);
/** Reads one hipfftReal of the input. */
typedef hipfftReal (*hipfftCallbackLoadR)(void* dataIn, size_t offset, void* callerInfo, void* sharedPointer);
/** Writes one hipfftReal of the output. */
typedef void (*hipfftCallbackStoreR)(void* dataOut, size_t offset, hipfftReal element, void* callerInfo,
                                     void* sharedPointer);
/** Reads one hipfftDoubleReal of the input. */
typedef hipfftDoubleReal (*hipfftCallbackLoadD)(void* dataIn, size_t offset, void* callerInfo,
                                                void* sharedPointer);
/** Writes one hipfftDoubleReal of the output. */
typedef void (*hipfftCallbackStoreD)(void* dataOut, size_t offset, hipfftDoubleReal element, void* callerInfo,
                                     void* sharedPointer);

/** As hipfftCallbackLoadC, for hipfftXtSetJITCallback(). */
typedef hipfftComplex (*hipfftJITCallbackLoadC)(void* dataIn, unsigned long long offset, void* callerInfo,
                                                void* sharedPointer);
/** As hipfftCallbackStoreC, for hipfftXtSetJITCallback(). */
typedef void (*hipfftJITCallbackStoreC)(void* dataOut, unsigned long long offset, hipfftComplex element,
                                        void* callerInfo, void* sharedPointer);
/** As hipfftCallbackLoadZ, for hipfftXtSetJITCallback(). */
typedef hipfftDoubleComplex (*hipfftJITCallbackLoadZ)(void* dataIn, unsigned long long offset,
                                                      void* callerInfo, void* sharedPointer);
/** As hipfftCallbackStoreZ, for hipfftXtSetJITCallback(). */
typedef void (*hipfftJITCallbackStoreZ)(void* dataOut, unsigned long long offset, hipfftDoubleComplex element,
                                        void* callerInfo, void* sharedPointer);
/** As hipfftCallbackLoadR, for hipfftXtSetJITCallback(). */
typedef hipfftReal (*hipfftJITCallbackLoadR)(void* dataIn, unsigned long long offset, void* callerInfo,
                                             void* sharedPointer);
/** As hipfftCallbackStoreR, for hipfftXtSetJITCallback(). */
typedef void (*hipfftJITCallbackStoreR)(void* dataOut, unsigned long long offset, hipfftReal element,
                                        void* callerInfo, void* sharedPointer);
/** As hipfftCallbackLoadD, for hipfftXtSetJITCallback(). */
typedef hipfftDoubleReal (*hipfftJITCallbackLoadD)(void* dataIn, unsigned long long offset, void* callerInfo,
                                                   void* sharedPointer);
/** As hipfftCallbackStoreD, for hipfftXtSetJITCallback(). */
typedef void (*hipfftJITCallbackStoreD)(void* dataOut, unsigned long long offset, hipfftDoubleReal element,
                                        void* callerInfo, void* sharedPointer);

/** As hipfftMakePlanMany64(), with a type for each side, which may be half or bfloat16. All three types have
 * one precision, and `executionType` is complex. */
HIPFFT_EXPORT hipfftResult hipfftXtMakePlanMany(hipfftHandle plan, int rank, long long int* n,
                                                long long int* inembed, long long int istride,
                                                long long int idist, hipDataType inputType,
                                                long long int* onembed, long long int ostride,
                                                long long int odist, hipDataType outputType,
                                                long long int batch, size_t* workSize,
                                                hipDataType executionType);

/** The exact work size that hipfftXtMakePlanMany() would give. `plan` gives only the GPUs, and may be NULL.
 */
HIPFFT_EXPORT hipfftResult hipfftXtGetSizeMany(hipfftHandle plan, int rank, long long int* n,
                                               long long int* inembed, long long int istride,
                                               long long int idist, hipDataType inputType,
                                               long long int* onembed, long long int ostride,
                                               long long int odist, hipDataType outputType,
                                               long long int batch, size_t* workSize,
                                               hipDataType executionType);

/** Executes a plan of any type. A real plan ignores the direction. */
HIPFFT_EXPORT hipfftResult hipfftXtExec(hipfftHandle plan, void* input, void* output, int direction);

/** As hipfftSetWorkArea(), with a host array that has an entry for each GPU. */
HIPFFT_EXPORT hipfftResult hipfftXtSetWorkArea(hipfftHandle plan, void** workArea);

/** Sets the load or the store callback, and compiles what that needs. Not on NVIDIA.
 * @param plan A handle, in single or double precision.
 * @param callbacks A host array whose first entry is a device function's address. NULL clears the callback.
 * @param cbtype Which callback. It must name the type of that side.
 * @param callbackData A host array whose first entry is passed as `callerInfo`, or NULL. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallback(hipfftHandle plan, void** callbacks,
                                               hipfftXtCallbackType cbtype, void** callbackData);

/** Removes a callback. */
HIPFFT_EXPORT hipfftResult hipfftXtClearCallback(hipfftHandle plan, hipfftXtCallbackType cbtype);

/** Accepts only a size of 0: a callback's `sharedPointer` is always NULL. */
HIPFFT_EXPORT hipfftResult hipfftXtSetCallbackSharedSize(hipfftHandle plan, hipfftXtCallbackType cbtype,
                                                         size_t sharedSize);

/** Would link a callback given as SPIR-V. Not implemented: it succeeds only with no name, code or length. */
HIPFFT_EXPORT hipfftResult hipfftXtSetJITCallback(hipfftHandle plan, const char* symbol_name,
                                                  const void* bitcode_data, size_t bitcode_len_bytes,
                                                  hipfftXtCallbackType cbtype, void** cbdata);

/** Before planning, chooses from 1 to 64 GPUs. One may be named several times. The plan then takes
 * descriptors, and each work size is an array with an entry for each GPU. */
HIPFFT_EXPORT hipfftResult hipfftXtSetGPUs(hipfftHandle plan, int count, int* gpus);

/** Allocates an array on the plan's GPUs. INPUT and OUTPUT are for transforms out of place. */
HIPFFT_EXPORT hipfftResult hipfftXtMalloc(hipfftHandle plan, hipLibXtDesc** desc, hipfftXtSubFormat format);

/** Copies an array, and waits. A device's side is a descriptor, and the host's is the whole array. */
HIPFFT_EXPORT hipfftResult hipfftXtMemcpy(hipfftHandle plan, void* dest, void* src, hipfftXtCopyType type);

/** Frees a descriptor and its memory. NULL is accepted. */
HIPFFT_EXPORT hipfftResult hipfftXtFree(hipLibXtDesc* desc);

/** Executes a plan of any type, and waits. It is in place if `input` is `output`. A single transform of rank
 * 2 or 3 then changes the descriptor's format between INPLACE and INPLACE_SHUFFLED; real data is always
 * INPLACE. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptor(hipfftHandle plan, hipLibXtDesc* input,
                                                  hipLibXtDesc* output, int direction);

/** As hipfftXtExecDescriptor(), for a plan of type HIPFFT_C2C. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorC2C(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output, int direction);

/** As hipfftXtExecDescriptor(), for a plan of type HIPFFT_Z2Z. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorZ2Z(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output, int direction);

/** As hipfftXtExecDescriptor(), for a plan of type HIPFFT_R2C. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorR2C(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);

/** As hipfftXtExecDescriptor(), for a plan of type HIPFFT_C2R. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorC2R(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);

/** As hipfftXtExecDescriptor(), for a plan of type HIPFFT_D2Z. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorD2Z(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);

/** As hipfftXtExecDescriptor(), for a plan of type HIPFFT_Z2D. */
HIPFFT_EXPORT hipfftResult hipfftXtExecDescriptorZ2D(hipfftHandle plan, hipLibXtDesc* input,
                                                     hipLibXtDesc* output);

#ifdef __cplusplus
}
#endif

#endif /* HIPFFTXT_H_ */
