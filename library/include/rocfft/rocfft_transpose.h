/** @file
 * Batched transposes of matrices, and permutations of the axes of arrays. Valid as C99 and as C++.
 *
 * The enumerations here have other values than those of rocfft.h: never cast one to the other. When a call
 * fails, wavefft_last_error() in wavefft/wavefft.h says why.
 */
#ifndef __ROCFFT_TRANSPOSE_H__
#define __ROCFFT_TRANSPOSE_H__

#include <stddef.h>

#ifndef DLL_PUBLIC
#define DLL_PUBLIC __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** A transpose made ready on one device. */
typedef struct rocfft_transpose_plan_t* rocfft_transpose_plan;
/** Options of a plan. */
typedef struct rocfft_transpose_description_t* rocfft_transpose_description;
/** The stream and the work buffer of an execution. */
typedef struct rocfft_transpose_execution_info_t* rocfft_transpose_execution_info;

/** What every function returns. A bad argument is a failure. */
typedef enum rocfft_transpose_status_e {
  rocfft_transpose_status_success = 0,
  rocfft_transpose_status_failure = 1,
  rocfft_transpose_status_not_implemented = 2
} rocfft_transpose_status;

/** The type of a scalar. */
typedef enum rocfft_transpose_precision_e {
  rocfft_transpose_precision_single = 0,
  rocfft_transpose_precision_double = 1
} rocfft_transpose_precision;

/** Whether the output replaces the input. */
typedef enum rocfft_transpose_placement_e {
  rocfft_transpose_placement_inplace = 0,
  rocfft_transpose_placement_notinplace = 1
} rocfft_transpose_placement;

/** What the input and the output hold. The Hermitian types are not supported. */
typedef enum rocfft_transpose_array_type_e {
  rocfft_transpose_array_type_complex_interleaved_to_complex_interleaved = 0,
  rocfft_transpose_array_type_complex_interleaved_to_complex_planar = 1,
  rocfft_transpose_array_type_complex_planar_to_complex_planar = 2,
  rocfft_transpose_array_type_complex_planar_to_complex_interleaved = 3,
  rocfft_transpose_array_type_real_to_real = 4,
  rocfft_transpose_array_type_hermitian_interleaved = 5,
  rocfft_transpose_array_type_hermitian_planar = 6
} rocfft_transpose_array_type;

/** Part of the interface, but taken by no function. */
typedef enum rocfft_transpose_execution_mode_e {
  rocfft_transpose_exec_mode_nonblocking = 0,
  rocfft_transpose_exec_mode_nonblocking_with_flush = 1,
  rocfft_transpose_exec_mode_blocking = 2
} rocfft_transpose_execution_mode;

/** Plans, on the current device and in units of elements,
 * `out[b*out_dist + c*out_stride[1] + r*out_stride[0]] = in[b*in_dist + r*in_stride[1] + c*in_stride[0]]`.
 * With more dimensions, their order is reversed, unless the description has another.
 * @param plan Receives the plan, or NULL on failure.
 * @param precision Single or double.
 * @param array_type What the two sides hold. Complex numbers are not conjugated.
 * @param placement In place, the array type must not change, and all but a square must have no padding.
 * @param dimensions From 2 to 8.
 * @param lengths The input's, fastest first: {columns, rows}.
 * @param in_stride One for each dimension; {1, columns} is packed.
 * @param out_stride Likewise, in the output's own order; {1, rows} is packed.
 * @param in_dist From one input to the next; 0 means the last length times the last stride.
 * @param out_dist Likewise for the output.
 * @param number_of_transforms How many matrices, at least 1.
 * @param description NULL, or the address of a description. */
DLL_PUBLIC rocfft_transpose_status rocfft_transpose_plan_create(
    rocfft_transpose_plan* plan, rocfft_transpose_precision precision, rocfft_transpose_array_type array_type,
    rocfft_transpose_placement placement, size_t dimensions, const size_t* lengths, const size_t* in_stride,
    const size_t* out_stride, const size_t in_dist, const size_t out_dist, size_t number_of_transforms,
    const rocfft_transpose_description* description);

/** With no `info`, transposes on the null stream, and waits. With one, only enqueues on its stream. Each
 * buffer is a host array of one device pointer, or of two (real, imaginary) for planar data. In place,
 * `out_buffer` is ignored. */
DLL_PUBLIC rocfft_transpose_status rocfft_transpose_execute(const rocfft_transpose_plan plan,
                                                            void** in_buffer, void** out_buffer,
                                                            rocfft_transpose_execution_info info);

/** Frees a plan. NULL is accepted. */
DLL_PUBLIC rocfft_transpose_status rocfft_transpose_plan_destroy(rocfft_transpose_plan plan);

/** What a transpose in place needs; it may be 0. An execution that is given no work buffer takes its own. */
DLL_PUBLIC rocfft_transpose_status
rocfft_transpose_plan_get_work_buffer_size(const rocfft_transpose_plan plan, size_t* size_in_bytes);

/** Makes a description that changes nothing. */
DLL_PUBLIC rocfft_transpose_status
rocfft_transpose_description_create(rocfft_transpose_description* description);

/** NULL is accepted. */
DLL_PUBLIC rocfft_transpose_status
rocfft_transpose_description_destroy(rocfft_transpose_description description);

/** Dimension `i` of the output is dimension `permutation[i]` of the input. */
DLL_PUBLIC rocfft_transpose_status rocfft_transpose_description_set_permutation(
    rocfft_transpose_description description, size_t dimensions, const size_t* permutation);

/** Makes an info with the null stream and no work buffer. */
DLL_PUBLIC rocfft_transpose_status
rocfft_transpose_execution_info_create(rocfft_transpose_execution_info* info);

/** NULL is accepted. */
DLL_PUBLIC rocfft_transpose_status
rocfft_transpose_execution_info_destroy(rocfft_transpose_execution_info info);

/** `stream` is a hipStream_t. */
DLL_PUBLIC rocfft_transpose_status
rocfft_transpose_execution_info_set_stream(rocfft_transpose_execution_info info, void* stream);

/** Device memory that executions may overwrite. A size of 0 removes it. */
DLL_PUBLIC rocfft_transpose_status rocfft_transpose_execution_info_set_work_buffer(
    rocfft_transpose_execution_info info, void* work_buffer, size_t size_in_bytes);

#ifdef __cplusplus
}
#endif

#endif /* __ROCFFT_TRANSPOSE_H__ */
