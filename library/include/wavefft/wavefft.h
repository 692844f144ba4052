/** @file
 * What wavefft offers beyond rocFFT's interface. Valid as C99 and as C++.
 */
#ifndef WAVEFFT_H
#define WAVEFFT_H

#include <stddef.h>

#include "rocfft/rocfft.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Why this thread's last failed call failed, through any of the interfaces; "" if none has. Never NULL.
 * The text lasts until the thread's next failure. */
ROCFFT_EXPORT const char* wavefft_last_error(void);

/** The back end in use: "amd", "nvidia" or "host". The text lasts as long as the process. */
ROCFFT_EXPORT rocfft_status wavefft_get_backend_name(const char** name);

/** The current device's model, such as "AMD Instinct MI300X". The text lasts as long as the process. */
ROCFFT_EXPORT rocfft_status wavefft_get_device_name(const char** name);

/** What wavefft_select_device() takes besides the number of a GPU. */
typedef enum wavefft_device_e {
  /** The default: whichever GPU is current in the runtime, or the CPU if there is none. */
  wavefft_device_current = -1,
  /** The CPU, even on a machine with GPUs. */
  wavefft_device_host = -2
} wavefft_device;

/** Makes a device the current one for this thread's later calls of wavefft. The GPU runtime's own current
 * device does not change. A failure changes nothing. */
ROCFFT_EXPORT rocfft_status wavefft_select_device(int device);

/** Allocates memory that plans can use: on the current GPU, or ordinary memory on the host back end.
 * Zero bytes give NULL, and so does a failure. */
ROCFFT_EXPORT rocfft_status wavefft_malloc(void** buffer, size_t bytes);

/** Frees memory from wavefft_malloc(). NULL is accepted. */
ROCFFT_EXPORT rocfft_status wavefft_free(void* buffer);

/** Copies between any two of host and device memory, after the null stream's earlier work, and waits. */
ROCFFT_EXPORT rocfft_status wavefft_memcpy(void* destination, const void* source, size_t bytes);

/** Waits for the work on a stream: a hipStream_t, or NULL for the null stream. */
ROCFFT_EXPORT rocfft_status wavefft_synchronize(void* stream);

/** A transform or a copy of any rank and layout. Setters fill it, and wavefft_plan_create() plans it. A
 * setter that fails changes nothing. */
typedef struct wavefft_problem_t* wavefft_problem;

/** What a problem computes. Nothing is normalised. */
typedef enum wavefft_kind_e {
  wavefft_kind_complex_forward,
  wavefft_kind_complex_inverse,
  wavefft_kind_real_forward,
  wavefft_kind_real_inverse,
  /** A transpose, a permutation or a conversion. */
  wavefft_kind_copy,
  /** Real data, with a cosine or sine transform on every axis. */
  wavefft_kind_real_to_real,
  /** The forward transform, a product with a spectrum, and the inverse transform. */
  wavefft_kind_complex_convolution,
  /** The same with the spectrum's conjugate. */
  wavefft_kind_complex_correlation,
  /** These two have real data. The spectrum's first axis is halved, unless no axis is a Fourier one. */
  wavefft_kind_real_convolution,
  wavefft_kind_real_correlation
} wavefft_kind;

/** What is done along one axis. The cosine and sine transforms are FFTW's REDFT00, REDFT10, REDFT01 and
 * REDFT11, and the same four of RODFT. */
typedef enum wavefft_transform_e {
  wavefft_transform_fourier,
  wavefft_transform_dct1,
  wavefft_transform_dct2,
  wavefft_transform_dct3,
  wavefft_transform_dct4,
  wavefft_transform_dst1,
  wavefft_transform_dst2,
  wavefft_transform_dst3,
  wavefft_transform_dst4
} wavefft_transform;

/** One of the two arrays of a problem. */
typedef enum wavefft_side_e { wavefft_side_input, wavefft_side_output } wavefft_side;

/** Where the entries of a window lie along their axis. */
typedef enum wavefft_storage_e {
  /** Each at its own index, in an array that has room for the whole axis. */
  wavefft_storage_full,
  /** The last ones right after the first ones. */
  wavefft_storage_compact
} wavefft_storage;

/** The 16 bits of a scalar in rocfft_precision_half. */
typedef enum wavefft_half_format_e {
  wavefft_half_format_ieee,
  wavefft_half_format_bfloat16
} wavefft_half_format;

/** How one side's scalars are stored. */
typedef enum wavefft_format_e {
  wavefft_format_bfloat16,
  wavefft_format_half,
  wavefft_format_single,
  wavefft_format_double
} wavefft_format;

/** The elements of a factor or of a spectrum. */
typedef enum wavefft_values_e {
  /** Interleaved. */
  wavefft_values_complex,
  wavefft_values_real,
  /** Each is one real number, and stands for i times that. */
  wavefft_values_imaginary
} wavefft_values;

/** Makes a problem with no axes and no loops. `*problem` is NULL on failure. */
ROCFFT_EXPORT rocfft_status wavefft_problem_create(wavefft_problem* problem, wavefft_kind kind,
                                                   rocfft_precision precision,
                                                   rocfft_result_placement placement);

/** Frees a problem. Its plans live on. NULL is accepted. */
ROCFFT_EXPORT rocfft_status wavefft_problem_destroy(wavefft_problem problem);

/** Adds an axis to transform, of up to 8; they are numbered from 0. A real transform halves the first one.
 * Strides count each side's own elements, and may be negative: a buffer points to the element at index 0. */
ROCFFT_EXPORT rocfft_status wavefft_problem_add_axis(wavefft_problem problem, size_t length,
                                                     ptrdiff_t in_stride, ptrdiff_t out_stride);

/** Adds an axis to loop over, of up to 8; they too are numbered from 0. A copy has only these. */
ROCFFT_EXPORT rocfft_status wavefft_problem_add_loop(wavefft_problem problem, size_t length,
                                                     ptrdiff_t in_stride, ptrdiff_t out_stride);

/** The default is real or interleaved, as the kind needs. A real forward transform with a complex, not
 * Hermitian, output type writes the full spectrum. A copy takes any real and complex types. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_array_types(wavefft_problem problem, rocfft_array_type in,
                                                            rocfft_array_type out);

/** Multiplies the result. A copy takes none but 1. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_scale(wavefft_problem problem, double scale);

/** Gives an axis a cosine or sine transform. It acts on both parts of complex data, and is the same in a
 * forward and in an inverse problem. A convolution comes back by its inverse. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_transform(wavefft_problem problem, size_t axis,
                                                          wavefft_transform transform);

/** Makes one side keep only the `first` and the `last` entries of an axis. The input's others count as zero,
 * and are not read. The output's others are not computed; with full storage, their memory is left undefined.
 */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_window(wavefft_problem problem, wavefft_side side,
                                                       size_t axis, size_t first, size_t last,
                                                       wavefft_storage storage);

/** Makes the side that has the frequencies, a forward transform's output or an inverse's input, the spectrum
 * of `length` points along an axis. That is at most the axis's own length. The Nyquist frequency of an even
 * `length` is split or joined, so real data stays real, and keeps its values at the shorter length's samples.
 */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_resampling(wavefft_problem problem, size_t axis,
                                                           size_t length);

/** Multiplies each element of one side by that of another array, which wavefft_execution_info_set_factor()
 * gives. It has the indices that the side is stored with. A real side takes only real values. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_factor(wavefft_problem problem, wavefft_side side,
                                                       wavefft_values values);

/** The stride of a side's factor along an axis, in its own elements; 0 repeats them. The default is that of a
 * packed array with axis 0 the fastest, whatever the other axes are given. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_factor_axis_stride(wavefft_problem problem, wavefft_side side,
                                                                   size_t axis, ptrdiff_t stride);

/** The same along a loop. The default is 0, or in a copy, that of a packed array with loop 0 the fastest. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_factor_loop_stride(wavefft_problem problem, wavefft_side side,
                                                                   size_t loop, ptrdiff_t stride);

/** If `accumulates` is not 0, the result is added to what the output has, after the scale and any factor.
 * Entries of the loops may then overlap in the output, and are added in the same order on every run. Not in
 * place. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_accumulate(wavefft_problem problem, int accumulates);

/** The default is complex, or real for real data with no Fourier axis, which takes no other. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_spectrum_values(wavefft_problem problem,
                                                                wavefft_values values);

/** Gives one side of a convolution several channels, this many of its elements apart. There is then a
 * spectrum for each pair of an output and an input, and each output is the sum over the inputs. The channels
 * are numbered among the loops. By default their spectra follow each other, with the inputs the faster. */
ROCFFT_EXPORT rocfft_status wavefft_problem_add_channels(wavefft_problem problem, wavefft_side side,
                                                         size_t count, ptrdiff_t stride);

/** If `wanted` is not 0, a convolution of one input channel also sums weight times squared magnitude over all
 * of its input's frequencies; see wavefft_execution_info_set_energy(). The sum has the same bits on every
 * run. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_energy(wavefft_problem problem, int wanted);

/** The stride of a convolution's spectrum along an axis, in its own elements. The default is that of a
 * packed array with axis 0 the fastest, whatever the other axes are given. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_spectrum_axis_stride(wavefft_problem problem, size_t axis,
                                                                     ptrdiff_t stride);

/** The same along a loop. Except for channels, the default is 0: all entries share one spectrum. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_spectrum_loop_stride(wavefft_problem problem, size_t loop,
                                                                     ptrdiff_t stride);

/** Stores one side in another format than the problem's, which factors and spectra keep. The arithmetic has
 * the widest of the three, and at least single precision. Formats of 16 bits do not mix with double. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_format(wavefft_problem problem, wavefft_side side,
                                                       wavefft_format format);

/** For a problem in rocfft_precision_half. Either format is computed in single precision. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_half_format(wavefft_problem problem,
                                                            wavefft_half_format format);

/** If `allowed` is not 0, an execution may destroy its input, which saves a real inverse its work buffer. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_overwrite_input(wavefft_problem problem, int allowed);

/** Compiles a callback into the kernels of a GPU. The text is copied; NULL removes it. It must define, for
 * the input or for the output,
 *
 *     __device__ T wavefft_load(const Any* buffer, long long index, Any* data);
 *     __device__ void wavefft_store(Any* buffer, long long index, T value, Any* data);
 *
 * T is float, double, float2 or double2, and each Any is a type of its choice. wavefft_plan_create() reports
 * errors in the text. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_callback_source(wavefft_problem problem, wavefft_side side,
                                                                const char* source);

/** How long planning may take. Where none is set, the variable WAVEFFT_EFFORT decides. */
typedef enum wavefft_effort_e {
  /** Starts at once on general kernels, and changes over to the problem's own once they have been compiled in
   * the background. A plan gives the same bits on either, and on every run. */
  wavefft_effort_default,
  /** As the default, but it never compiles for a new length, and so may run slower. */
  wavefft_effort_instant,
  /** Times the candidates on the device, in buffers of its own, and remembers the winner. */
  wavefft_effort_measure,
  /** A remembered winner if there is one, and else the default. */
  wavefft_effort_recall,
  /** As the default, but it waits for the problem's own kernels. */
  wavefft_effort_compile
} wavefft_effort;

/** Chooses the effort of the problem's plans. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_effort(wavefft_problem problem, wavefft_effort effort);

/** The same for rocfft_plan_create(). */
ROCFFT_EXPORT rocfft_status wavefft_plan_description_set_effort(rocfft_plan_description description,
                                                                wavefft_effort effort);

/** Keeps the work buffer of the problem's plans within `bytes`, wherever an algorithm does. Less than 1 MiB
 * counts as that. Where none is set, the variable WAVEFFT_WORK_BUDGET decides. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_work_budget(wavefft_problem problem, size_t bytes);

/** The same for rocfft_plan_create(). */
ROCFFT_EXPORT rocfft_status wavefft_plan_description_set_work_budget(rocfft_plan_description description,
                                                                     size_t bytes);

/** Plans on the current device, or on those of the problem's bricks, for rocfft_execute() and
 * rocfft_plan_destroy(). `*plan` is NULL on failure. */
ROCFFT_EXPORT rocfft_status wavefft_plan_create(rocfft_plan* plan, wavefft_problem problem);

/** The spectrum of a convolution or a correlation: in the problem's precision and in device memory,
 * in the order that a forward transform gives. It is only read. */
ROCFFT_EXPORT rocfft_status wavefft_execution_info_set_spectrum(rocfft_execution_info info,
                                                                const void* spectrum);

/** A side's factor, in the problem's precision and in device memory. It is only read. */
ROCFFT_EXPORT rocfft_status wavefft_execution_info_set_factor(rocfft_execution_info info, wavefft_side side,
                                                              const void* factor);

/** Both are in device memory. `weights` is real, with the precision and the strides of one spectrum, and may
 * be that spectrum. `energies` receives one sum for each entry of the loops, with loop 0 the fastest and no
 * channels. It is not scaled. */
ROCFFT_EXPORT rocfft_status wavefft_execution_info_set_energy(rocfft_execution_info info, const void* weights,
                                                              double* energies);

/** The last argument of a callback given as source text. The default is NULL. */
ROCFFT_EXPORT rocfft_status wavefft_execution_info_set_callback_data(rocfft_execution_info info,
                                                                     wavefft_side side, void* data);

/** Computes one of `parts` nearly equal slabs or pencils of an array. If there are too many parts, some are
 * empty.
 * @param dimensions From 1 to 8; the batch may be the last.
 * @param extents The array's, the fastest first. A Hermitian array has length / 2 + 1 along the first.
 * @param split Bit d is set if dimension d may be split: in 3-D, 4 gives slabs and 6 gives pencils.
 * @param parts Usually the number of ranks.
 * @param part Usually this rank. Parts are numbered along the fastest split dimension first.
 * @param lower Receives the box's first index along each dimension.
 * @param upper Receives one past its last index along each. */
ROCFFT_EXPORT rocfft_status wavefft_get_even_box(size_t dimensions, const size_t* extents, unsigned split,
                                                 size_t parts, size_t part, size_t* lower, size_t* upper);

/** Adds a brick with no padding to one side's field, which it makes if need be. See rocfft_brick_create(). */
ROCFFT_EXPORT rocfft_status wavefft_plan_description_add_packed_brick(rocfft_plan_description description,
                                                                      wavefft_side side, size_t dimensions,
                                                                      const size_t* lower,
                                                                      const size_t* upper, int device);

/** Gives one side a box that lies on a device of this rank. The side's own strides are then not used. A brick
 * has the axes and then the loops, up to 8 in all, and counts entries as the side stores them. Planning
 * checks it.
 * @param problem Gains the brick. An execution takes a pointer for each plane of each, in the order of these
 * calls.
 * @param side Its bricks, on all ranks together, must cover it once.
 * @param dimensions The length of the three arrays. Loops of one entry may be left off the end.
 * @param lower The first index along each dimension.
 * @param upper One past the last.
 * @param strides In the side's elements; NULL for a packed brick, with dimension 0 the fastest.
 * @param device Its number, as for hipSetDevice(). */
ROCFFT_EXPORT rocfft_status wavefft_problem_add_brick(wavefft_problem problem, wavefft_side side,
                                                      size_t dimensions, const size_t* lower,
                                                      const size_t* upper, const ptrdiff_t* strides,
                                                      int device);

/** Shares the problem among the ranks of the MPI_Comm at `comm`; NULL takes it away. This call, and making
 * and executing a plan, are then collective. A rank adds only its own bricks, and may have none. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_comm(wavefft_problem problem, const void* comm);

/** The same for an MPI_Fint: an integer of `use mpi`, or the MPI_VAL of `use mpi_f08`. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_fortran_comm(wavefft_problem problem, int comm);

/** The same for rocfft_plan_create(). */
ROCFFT_EXPORT rocfft_status wavefft_plan_description_set_fortran_comm(rocfft_plan_description description,
                                                                      int comm);

/** Rounds data to this format, if it is narrower, wherever it may pass between bricks. The result is then
 * only that accurate. Formats of 16 bits do not mix with double. */
ROCFFT_EXPORT rocfft_status wavefft_problem_set_exchange_format(wavefft_problem problem,
                                                                wavefft_format format);

/** The same for rocfft_plan_create(). */
ROCFFT_EXPORT rocfft_status wavefft_plan_description_set_exchange_format(rocfft_plan_description description,
                                                                         wavefft_format format);

/** How many boxes of its spectrum a convolution with bricks needs on this rank. It may be 0. */
ROCFFT_EXPORT rocfft_status wavefft_plan_get_spectrum_brick_count(rocfft_plan plan, size_t* count);

/** One of those boxes, its layout and its device. `dimensions` is the number of axes and loops, and any
 * result may be NULL. The layout is the default one for a spectrum of that size, but a stride of 0 stays 0.
 */
ROCFFT_EXPORT rocfft_status wavefft_plan_get_spectrum_brick(rocfft_plan plan, size_t brick, size_t dimensions,
                                                            size_t* lower, size_t* upper, ptrdiff_t* strides,
                                                            int* device);

/** The arrays of which each brick has its own. */
typedef enum wavefft_array_e {
  wavefft_array_spectrum,
  wavefft_array_input_factor,
  wavefft_array_output_factor,
  /** Of an energy. They have the spectrum's bricks. */
  wavefft_array_weights
} wavefft_array;

/** Sets one of them, from the brick's lower corner and on its device. The other setters set those of brick 0.
 */
ROCFFT_EXPORT rocfft_status wavefft_execution_info_set_brick_array(rocfft_execution_info info,
                                                                   wavefft_array array, size_t brick,
                                                                   const void* values);

/** An execution that has been started. */
typedef struct wavefft_execution_t* wavefft_execution;

/** As rocfft_execute(), but it waits for no other rank. Until wavefft_execution_wait(), the buffers must be
 * left alone; the plan and the info need not be. Over ranks, an error is returned by the wait, and all must
 * start and wait in the same order. `*execution` is NULL on failure. */
ROCFFT_EXPORT rocfft_status wavefft_execution_start(wavefft_execution* execution, rocfft_plan plan,
                                                    void* in_buffer[], void* out_buffer[],
                                                    rocfft_execution_info info);

/** Sets `*is_done` to whether this rank's work is complete, without waiting. Unless MPI has
 * MPI_THREAD_MULTIPLE, executions over ranks advance only within calls that start, test, wait for or execute
 * one. */
ROCFFT_EXPORT rocfft_status wavefft_execution_test(wavefft_execution execution, int* is_done);

/** Returns when the result is complete, and frees the execution even on failure. NULL is accepted. */
ROCFFT_EXPORT rocfft_status wavefft_execution_wait(wavefft_execution execution);

/** Makes each execution of a plan with fields store the seconds that this rank spent on local transforms, on
 * copies that pack and unpack, and on moving data. Such an execution overlaps nothing, so it is slower. Any
 * pointer may be NULL, and three turn it off. Other plans ignore it. */
ROCFFT_EXPORT rocfft_status wavefft_execution_info_set_timers(rocfft_execution_info info, double* computing,
                                                              double* packing, double* exchanging);

#ifdef __cplusplus
}
#endif

#endif /* WAVEFFT_H */
