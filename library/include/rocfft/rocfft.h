/** @file
 * Fourier transforms through rocFFT's C interface. Valid as C99 and as C++.
 *
 * Lengths and strides are listed fastest dimension first. Strides, distances and offsets count the elements
 * of their own side: reals or complex numbers, within one plane if the data is planar. When a call fails,
 * wavefft_last_error() in wavefft/wavefft.h says why.
 */
#ifndef ROCFFT_H
#define ROCFFT_H

#include <stddef.h>

#include "rocfft-export.h"
#include "rocfft-version.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A transform made ready on one device. Any number of threads may execute it at once. */
typedef struct rocfft_plan_t* rocfft_plan;
/** The optional parts of a plan: its data layout, scale factor, fields and communicator. */
typedef struct rocfft_plan_description_t* rocfft_plan_description;
/** The optional parts of an execution: its stream, work buffer and callbacks. */
typedef struct rocfft_execution_info_t* rocfft_execution_info;
/** An array spread over devices and ranks: this rank's bricks of it. */
typedef struct rocfft_field_t* rocfft_field;
/** A box of a field, held on one device. */
typedef struct rocfft_brick_t* rocfft_brick;

/** What every function returns. */
typedef enum rocfft_status_e {
  rocfft_status_success = 0,
  rocfft_status_failure = 1,
  rocfft_status_invalid_arg_value = 2,
  rocfft_status_invalid_dimensions = 3,
  rocfft_status_invalid_array_type = 4,
  rocfft_status_invalid_strides = 5,
  rocfft_status_invalid_distance = 6,
  rocfft_status_invalid_offset = 7,
  rocfft_status_invalid_work_buffer = 8
} rocfft_status;

/** The exponent's sign is -1 forward and +1 inverse. Neither direction is normalised. */
typedef enum rocfft_transform_type_e {
  rocfft_transform_type_complex_forward = 0,
  rocfft_transform_type_complex_inverse = 1,
  rocfft_transform_type_real_forward = 2,
  rocfft_transform_type_real_inverse = 3
} rocfft_transform_type;

/** How numbers are stored. Half is IEEE binary16, and is computed in single. */
typedef enum rocfft_precision_e {
  rocfft_precision_single = 0,
  rocfft_precision_double = 1,
  rocfft_precision_half = 2
} rocfft_precision;

/** Whether the output replaces the input. */
typedef enum rocfft_result_placement_e {
  rocfft_placement_inplace = 0,
  rocfft_placement_notinplace = 1
} rocfft_result_placement;

/** What one side holds. A Hermitian array keeps lengths[0] / 2 + 1 entries of its fastest dimension. */
typedef enum rocfft_array_type_e {
  rocfft_array_type_complex_interleaved = 0,
  rocfft_array_type_complex_planar = 1,
  rocfft_array_type_real = 2,
  rocfft_array_type_hermitian_interleaved = 3,
  rocfft_array_type_hermitian_planar = 4,
  rocfft_array_type_unset = 5
} rocfft_array_type;

/** How the processes that share a transform communicate. */
typedef enum rocfft_comm_type_e { rocfft_comm_none = 0, rocfft_comm_mpi = 1 } rocfft_comm_type;

/** Checks that there is a device, and opens the logs that the environment asks for. Plans work without it.
 * Calls nest: each is undone by one rocfft_cleanup(). */
ROCFFT_EXPORT rocfft_status rocfft_setup(void);

/** Undoes one rocfft_setup(); the last one closes the logs. Handles stay valid. It always succeeds. */
ROCFFT_EXPORT rocfft_status rocfft_cleanup(void);

/** Writes the interface's version as "major.minor.patch.tweak". 30 bytes are always enough. */
ROCFFT_EXPORT rocfft_status rocfft_get_version_string(char* buf, size_t len);

/** Plans a transform on the current device, compiling its kernels and building its tables.
 * @param plan Receives the plan, or NULL on failure.
 * @param placement In place or not.
 * @param transform_type Its kind and direction.
 * @param precision How both sides store numbers.
 * @param dimensions 1, 2 or 3.
 * @param lengths One for each dimension. A real transform takes the real lengths in both directions.
 * @param number_of_transforms The batch, at least 1.
 * @param description Copied into the plan; NULL means packed, interleaved and unscaled. */
ROCFFT_EXPORT rocfft_status rocfft_plan_create(rocfft_plan* plan, rocfft_result_placement placement,
                                               rocfft_transform_type transform_type,
                                               rocfft_precision precision, size_t dimensions,
                                               const size_t* lengths, size_t number_of_transforms,
                                               const rocfft_plan_description description);

/** Enqueues a transform; with fields, it also waits for it. Out of place, the input is never changed.
 * It is refused if an array that it writes shares an element with another.
 * @param plan What to compute.
 * @param in_buffer A host array of one device pointer, or of two (real, imaginary) for planar data, or of one
 * for each of this rank's bricks.
 * @param out_buffer The same for the output. Ignored in place.
 * @param info NULL means the null stream, an automatic work buffer and no callbacks. */
ROCFFT_EXPORT rocfft_status rocfft_execute(const rocfft_plan plan, void* in_buffer[], void* out_buffer[],
                                           rocfft_execution_info info);

/** Frees a plan. NULL is accepted. */
ROCFFT_EXPORT rocfft_status rocfft_plan_destroy(rocfft_plan plan);

/** Gives the size of the work buffer that a plan needs, which may be 0. With fields on several devices, it is
 * that of the current one. */
ROCFFT_EXPORT rocfft_status rocfft_plan_get_work_buffer_size(const rocfft_plan plan, size_t* size_in_bytes);

/** Prints a plan's parameters and its launches to standard output. */
ROCFFT_EXPORT rocfft_status rocfft_plan_get_print(const rocfft_plan plan);

/** Makes a description that holds the defaults. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_create(rocfft_plan_description* description);

/** Frees a description. Plans made from it are unaffected. NULL is accepted. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description);

/** Sets a finite factor that multiplies every output. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_scale_factor(rocfft_plan_description description,
                                                                     const double scale_factor);

/** Sets the layout of both sides, which rocfft_plan_create() checks.
 *
 * The array types are always replaced. NULL offsets, NULL strides and a distance of 0 leave that value as it
 * was, which at first is the default. A side has one offset, or two if it is planar, and one stride for each
 * dimension. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_data_layout(
    rocfft_plan_description description, const rocfft_array_type in_array_type,
    const rocfft_array_type out_array_type, const size_t* in_offsets, const size_t* out_offsets,
    const size_t in_strides_size, const size_t* in_strides, const size_t in_distance,
    const size_t out_strides_size, const size_t* out_strides, const size_t out_distance);

/** With rocfft_comm_mpi, shares the transform among the ranks of the MPI_Comm that `comm_handle` points to,
 * which it duplicates. So this call is collective, as rocfft_plan_create() and rocfft_execute() then are. If
 * those two fail on one rank they fail on all. It needs a build with MPI. rocfft_comm_none undoes it. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description,
                                                             rocfft_comm_type comm_type, void* comm_handle);

/** Copies a field into the description, in place of the input's offsets, strides and distance. A side has one
 * field at most. In place, a field on one side alone serves both. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description,
                                                                rocfft_field field);

/** The same for the output. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_add_outfield(rocfft_plan_description description,
                                                                 rocfft_field field);

/** Would link a load callback given as SPIR-V. Not supported: it succeeds only in clearing one, which a NULL
 * name, NULL code or a length of 0 asks for. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_load_callback(rocfft_plan_description description,
                                                                      const char* symbol_name,
                                                                      const void* bitcode_data,
                                                                      size_t bitcode_len_bytes,
                                                                      size_t shared_mem_bytes);

/** As rocfft_plan_description_set_load_callback(), for a store callback. */
ROCFFT_EXPORT rocfft_status rocfft_plan_description_set_store_callback(rocfft_plan_description description,
                                                                       const char* symbol_name,
                                                                       const void* bitcode_data,
                                                                       size_t bitcode_len_bytes,
                                                                       size_t shared_mem_bytes);

/** Makes a field with no bricks. */
ROCFFT_EXPORT rocfft_status rocfft_field_create(rocfft_field* field);

/** Frees a field. NULL is accepted. */
ROCFFT_EXPORT rocfft_status rocfft_field_destroy(rocfft_field field);

/** Copies a brick into a field. The bricks of all ranks must cover each element once. */
ROCFFT_EXPORT rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick);

/** Describes a box of a field, which rocfft_plan_create() checks. It may be empty.
 * @param brick Receives the brick, or NULL on failure.
 * @param field_lower Its first index along each dimension, the fastest first, and then along the batch.
 * @param field_upper One past its last index along each.
 * @param brick_stride Its strides. Its buffer points to the element at `field_lower`.
 * @param dim_with_batch The transform's dimensions plus 1. With a batch of 1, the batch may be left out.
 * @param deviceID The device that holds it, as for hipSetDevice(). */
ROCFFT_EXPORT rocfft_status rocfft_brick_create(rocfft_brick* brick, const size_t* field_lower,
                                                const size_t* field_upper, const size_t* brick_stride,
                                                size_t dim_with_batch, int deviceID);

/** Frees a brick. NULL is accepted. */
ROCFFT_EXPORT rocfft_status rocfft_brick_destroy(rocfft_brick brick);

/** Makes an execution info that holds the defaults. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_create(rocfft_execution_info* info);

/** Frees an execution info, which is safe as soon as rocfft_execute() has returned. NULL is accepted. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info);

/** Lends device memory as the work buffer of the device that it is on. Its contents do not matter. A size of
 * 0 takes back that of the current device. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info,
                                                                  void* work_buffer,
                                                                  const size_t size_in_bytes);

/** Chooses the stream of one device, which is the stream's own. Pass the hipStream_t itself, not its address.
 * The host back end ignores it. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void* stream);

/** Reads every input element through `T load(T* buffer, size_t offset, void* data, void* shared)`.
 * Not for planar data, and not on NVIDIA.
 * @param info Where to set it.
 * @param cb_functions A host array whose first entry is a device function's address. NULL clears it.
 * @param cb_data A host array whose first entry is passed as `data`, or NULL.
 * @param shared_mem_bytes Must be 0; `shared` is always NULL. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info,
                                                                    void** cb_functions, void** cb_data,
                                                                    size_t shared_mem_bytes);

/** Writes every output element, already scaled, through
 * `void store(T* buffer, size_t offset, T element, void* data, void* shared)`.
 * The parameters are those of rocfft_execution_info_set_load_callback(). */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info,
                                                                     void** cb_functions, void** cb_data,
                                                                     size_t shared_mem_bytes);

/** Would give its data to a SPIR-V load callback. Not supported: only (NULL, 0) succeeds. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_load_callback_data(rocfft_execution_info info,
                                                                         void** cb_data, size_t count);

/** Would give its data to a SPIR-V store callback. Not supported: only (NULL, 0) succeeds. */
ROCFFT_EXPORT rocfft_status rocfft_execution_info_set_store_callback_data(rocfft_execution_info info,
                                                                          void** cb_data, size_t count);

/** Exports the kernels and plans that this process has made or read. Needs rocfft_setup(). On failure, it
 * stores NULL and 0. */
ROCFFT_EXPORT rocfft_status rocfft_cache_serialize(void** buffer, size_t* buffer_len_bytes);

/** Frees a buffer from rocfft_cache_serialize(). NULL is accepted. */
ROCFFT_EXPORT rocfft_status rocfft_cache_buffer_free(void* buffer);

/** Adds such a buffer to this process's cache. Needs rocfft_setup(). Of a damaged one, nothing is taken. */
ROCFFT_EXPORT rocfft_status rocfft_cache_deserialize(const void* buffer, size_t buffer_len_bytes);

#ifdef __cplusplus
}
#endif

#endif /* ROCFFT_H */
