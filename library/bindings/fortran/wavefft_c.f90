! rocfft.h, rocfft_transpose.h and wavefft.h, name for name. Handles and void pointers are type(c_ptr), and statuses and
! enumerations integer(c_int). An argument that C lets be NULL is optional. Indices count from 0, as in C.
! Where a name is too long for Fortran, "complex_interleaved" in it is just "interleaved".
module wavefft_c
  use, intrinsic :: iso_c_binding
  implicit none

  enum, bind(c)
    enumerator :: rocfft_status_success
    enumerator :: rocfft_status_failure
    enumerator :: rocfft_status_invalid_arg_value
    enumerator :: rocfft_status_invalid_dimensions
    enumerator :: rocfft_status_invalid_array_type
    enumerator :: rocfft_status_invalid_strides
    enumerator :: rocfft_status_invalid_distance
    enumerator :: rocfft_status_invalid_offset
    enumerator :: rocfft_status_invalid_work_buffer
  end enum

  enum, bind(c)
    enumerator :: rocfft_transform_type_complex_forward
    enumerator :: rocfft_transform_type_complex_inverse
    enumerator :: rocfft_transform_type_real_forward
    enumerator :: rocfft_transform_type_real_inverse
  end enum

  enum, bind(c)
    enumerator :: rocfft_precision_single
    enumerator :: rocfft_precision_double
    enumerator :: rocfft_precision_half
  end enum

  enum, bind(c)
    enumerator :: rocfft_placement_inplace
    enumerator :: rocfft_placement_notinplace
  end enum

  enum, bind(c)
    enumerator :: rocfft_array_type_complex_interleaved
    enumerator :: rocfft_array_type_complex_planar
    enumerator :: rocfft_array_type_real
    enumerator :: rocfft_array_type_hermitian_interleaved
    enumerator :: rocfft_array_type_hermitian_planar
    enumerator :: rocfft_array_type_unset
  end enum

  enum, bind(c)
    enumerator :: rocfft_comm_none
    enumerator :: rocfft_comm_mpi
  end enum

  enum, bind(c)
    enumerator :: rocfft_transpose_status_success
    enumerator :: rocfft_transpose_status_failure
    enumerator :: rocfft_transpose_status_not_implemented
  end enum

  enum, bind(c)
    enumerator :: rocfft_transpose_precision_single
    enumerator :: rocfft_transpose_precision_double
  end enum

  enum, bind(c)
    enumerator :: rocfft_transpose_placement_inplace
    enumerator :: rocfft_transpose_placement_notinplace
  end enum

  enum, bind(c)
    enumerator :: rocfft_transpose_array_type_interleaved_to_interleaved
    enumerator :: rocfft_transpose_array_type_interleaved_to_complex_planar
    enumerator :: rocfft_transpose_array_type_complex_planar_to_complex_planar
    enumerator :: rocfft_transpose_array_type_complex_planar_to_interleaved
    enumerator :: rocfft_transpose_array_type_real_to_real
    enumerator :: rocfft_transpose_array_type_hermitian_interleaved
    enumerator :: rocfft_transpose_array_type_hermitian_planar
  end enum

  enum, bind(c)
    enumerator :: rocfft_transpose_exec_mode_nonblocking
    enumerator :: rocfft_transpose_exec_mode_nonblocking_with_flush
    enumerator :: rocfft_transpose_exec_mode_blocking
  end enum

  enum, bind(c)
    enumerator :: wavefft_device_current = -1
    enumerator :: wavefft_device_host = -2
  end enum

  enum, bind(c)
    enumerator :: wavefft_kind_complex_forward
    enumerator :: wavefft_kind_complex_inverse
    enumerator :: wavefft_kind_real_forward
    enumerator :: wavefft_kind_real_inverse
    enumerator :: wavefft_kind_copy
    enumerator :: wavefft_kind_real_to_real
    enumerator :: wavefft_kind_complex_convolution
    enumerator :: wavefft_kind_complex_correlation
    enumerator :: wavefft_kind_real_convolution
    enumerator :: wavefft_kind_real_correlation
  end enum

  enum, bind(c)
    enumerator :: wavefft_transform_fourier
    enumerator :: wavefft_transform_dct1
    enumerator :: wavefft_transform_dct2
    enumerator :: wavefft_transform_dct3
    enumerator :: wavefft_transform_dct4
    enumerator :: wavefft_transform_dst1
    enumerator :: wavefft_transform_dst2
    enumerator :: wavefft_transform_dst3
    enumerator :: wavefft_transform_dst4
  end enum

  enum, bind(c)
    enumerator :: wavefft_side_input
    enumerator :: wavefft_side_output
  end enum

  enum, bind(c)
    enumerator :: wavefft_storage_full
    enumerator :: wavefft_storage_compact
  end enum

  enum, bind(c)
    enumerator :: wavefft_half_format_ieee
    enumerator :: wavefft_half_format_bfloat16
  end enum

  enum, bind(c)
    enumerator :: wavefft_format_bfloat16
    enumerator :: wavefft_format_half
    enumerator :: wavefft_format_single
    enumerator :: wavefft_format_double
  end enum

  enum, bind(c)
    enumerator :: wavefft_values_complex
    enumerator :: wavefft_values_real
    enumerator :: wavefft_values_imaginary
  end enum

  enum, bind(c)
    enumerator :: wavefft_effort_default
    enumerator :: wavefft_effort_instant
    enumerator :: wavefft_effort_measure
    enumerator :: wavefft_effort_recall
    enumerator :: wavefft_effort_compile
  end enum

  enum, bind(c)
    enumerator :: wavefft_array_spectrum
    enumerator :: wavefft_array_input_factor
    enumerator :: wavefft_array_output_factor
    enumerator :: wavefft_array_weights
  end enum

  interface
    integer(c_int) function rocfft_setup() bind(c)
      import
    end function

    integer(c_int) function rocfft_cleanup() bind(c)
      import
    end function

    integer(c_int) function rocfft_get_version_string(buf, len) bind(c)
      import
      character(kind=c_char), intent(out) :: buf(*)
      integer(c_size_t), value :: len
    end function

    integer(c_int) function rocfft_plan_create(plan, placement, transform_type, precision, dimensions, lengths, &
        number_of_transforms, description) bind(c)
      import
      type(c_ptr), intent(out) :: plan
      integer(c_int), value :: placement, transform_type, precision
      integer(c_size_t), value :: dimensions, number_of_transforms
      integer(c_size_t), intent(in) :: lengths(*)
      type(c_ptr), value :: description
    end function

    integer(c_int) function rocfft_execute(plan, in_buffer, out_buffer, info) bind(c)
      import
      type(c_ptr), value :: plan, info
      type(c_ptr), intent(in) :: in_buffer(*)
      type(c_ptr), intent(in), optional :: out_buffer(*)
    end function

    integer(c_int) function rocfft_plan_destroy(plan) bind(c)
      import
      type(c_ptr), value :: plan
    end function

    integer(c_int) function rocfft_plan_get_work_buffer_size(plan, size_in_bytes) bind(c)
      import
      type(c_ptr), value :: plan
      integer(c_size_t), intent(out) :: size_in_bytes
    end function

    integer(c_int) function rocfft_plan_get_print(plan) bind(c)
      import
      type(c_ptr), value :: plan
    end function

    integer(c_int) function rocfft_plan_description_create(description) bind(c)
      import
      type(c_ptr), intent(out) :: description
    end function

    integer(c_int) function rocfft_plan_description_destroy(description) bind(c)
      import
      type(c_ptr), value :: description
    end function

    integer(c_int) function rocfft_plan_description_set_scale_factor(description, scale_factor) bind(c)
      import
      type(c_ptr), value :: description
      real(c_double), value :: scale_factor
    end function

    integer(c_int) function rocfft_plan_description_set_data_layout(description, in_array_type, out_array_type, &
        in_offsets, out_offsets, in_strides_size, in_strides, in_distance, out_strides_size, out_strides, &
        out_distance) bind(c)
      import
      type(c_ptr), value :: description
      integer(c_int), value :: in_array_type, out_array_type
      integer(c_size_t), intent(in), optional :: in_offsets(*), out_offsets(*), in_strides(*), out_strides(*)
      integer(c_size_t), value :: in_strides_size, in_distance, out_strides_size, out_distance
    end function

    integer(c_int) function rocfft_plan_description_set_comm(description, comm_type, comm_handle) bind(c)
      import
      type(c_ptr), value :: description, comm_handle
      integer(c_int), value :: comm_type
    end function

    integer(c_int) function rocfft_plan_description_add_infield(description, field) bind(c)
      import
      type(c_ptr), value :: description, field
    end function

    integer(c_int) function rocfft_plan_description_add_outfield(description, field) bind(c)
      import
      type(c_ptr), value :: description, field
    end function

    integer(c_int) function rocfft_plan_description_set_load_callback(description, symbol_name, bitcode_data, &
        bitcode_len_bytes, shared_mem_bytes) bind(c)
      import
      type(c_ptr), value :: description, bitcode_data
      character(kind=c_char), intent(in), optional :: symbol_name(*)
      integer(c_size_t), value :: bitcode_len_bytes, shared_mem_bytes
    end function

    integer(c_int) function rocfft_plan_description_set_store_callback(description, symbol_name, bitcode_data, &
        bitcode_len_bytes, shared_mem_bytes) bind(c)
      import
      type(c_ptr), value :: description, bitcode_data
      character(kind=c_char), intent(in), optional :: symbol_name(*)
      integer(c_size_t), value :: bitcode_len_bytes, shared_mem_bytes
    end function

    integer(c_int) function rocfft_field_create(field) bind(c)
      import
      type(c_ptr), intent(out) :: field
    end function

    integer(c_int) function rocfft_field_destroy(field) bind(c)
      import
      type(c_ptr), value :: field
    end function

    integer(c_int) function rocfft_field_add_brick(field, brick) bind(c)
      import
      type(c_ptr), value :: field, brick
    end function

    integer(c_int) function rocfft_brick_create(brick, field_lower, field_upper, brick_stride, dim_with_batch, &
        deviceID) bind(c)
      import
      type(c_ptr), intent(out) :: brick
      integer(c_size_t), intent(in) :: field_lower(*), field_upper(*), brick_stride(*)
      integer(c_size_t), value :: dim_with_batch
      integer(c_int), value :: deviceID
    end function

    integer(c_int) function rocfft_brick_destroy(brick) bind(c)
      import
      type(c_ptr), value :: brick
    end function

    integer(c_int) function rocfft_execution_info_create(info) bind(c)
      import
      type(c_ptr), intent(out) :: info
    end function

    integer(c_int) function rocfft_execution_info_destroy(info) bind(c)
      import
      type(c_ptr), value :: info
    end function

    integer(c_int) function rocfft_execution_info_set_work_buffer(info, work_buffer, size_in_bytes) bind(c)
      import
      type(c_ptr), value :: info, work_buffer
      integer(c_size_t), value :: size_in_bytes
    end function

    integer(c_int) function rocfft_execution_info_set_stream(info, stream) bind(c)
      import
      type(c_ptr), value :: info, stream
    end function

    integer(c_int) function rocfft_execution_info_set_load_callback(info, cb_functions, cb_data, shared_mem_bytes) &
        bind(c)
      import
      type(c_ptr), value :: info
      type(c_ptr), intent(in), optional :: cb_functions(*), cb_data(*)
      integer(c_size_t), value :: shared_mem_bytes
    end function

    integer(c_int) function rocfft_execution_info_set_store_callback(info, cb_functions, cb_data, shared_mem_bytes) &
        bind(c)
      import
      type(c_ptr), value :: info
      type(c_ptr), intent(in), optional :: cb_functions(*), cb_data(*)
      integer(c_size_t), value :: shared_mem_bytes
    end function

    integer(c_int) function rocfft_execution_info_set_load_callback_data(info, cb_data, count) bind(c)
      import
      type(c_ptr), value :: info
      type(c_ptr), intent(in), optional :: cb_data(*)
      integer(c_size_t), value :: count
    end function

    integer(c_int) function rocfft_execution_info_set_store_callback_data(info, cb_data, count) bind(c)
      import
      type(c_ptr), value :: info
      type(c_ptr), intent(in), optional :: cb_data(*)
      integer(c_size_t), value :: count
    end function

    integer(c_int) function rocfft_cache_serialize(buffer, buffer_len_bytes) bind(c)
      import
      type(c_ptr), intent(out) :: buffer
      integer(c_size_t), intent(out) :: buffer_len_bytes
    end function

    integer(c_int) function rocfft_cache_buffer_free(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
    end function

    integer(c_int) function rocfft_cache_deserialize(buffer, buffer_len_bytes) bind(c)
      import
      type(c_ptr), value :: buffer
      integer(c_size_t), value :: buffer_len_bytes
    end function

    integer(c_int) function rocfft_transpose_plan_create(plan, precision, array_type, placement, dimensions, lengths, &
        in_stride, out_stride, in_dist, out_dist, number_of_transforms, description) bind(c)
      import
      type(c_ptr), intent(out) :: plan
      integer(c_int), value :: precision, array_type, placement
      integer(c_size_t), value :: dimensions, in_dist, out_dist, number_of_transforms
      integer(c_size_t), intent(in) :: lengths(*)
      integer(c_size_t), intent(in), optional :: in_stride(*), out_stride(*)
      type(c_ptr), intent(in), optional :: description
    end function

    integer(c_int) function rocfft_transpose_execute(plan, in_buffer, out_buffer, info) bind(c)
      import
      type(c_ptr), value :: plan, info
      type(c_ptr), intent(in) :: in_buffer(*)
      type(c_ptr), intent(in), optional :: out_buffer(*)
    end function

    integer(c_int) function rocfft_transpose_plan_destroy(plan) bind(c)
      import
      type(c_ptr), value :: plan
    end function

    integer(c_int) function rocfft_transpose_plan_get_work_buffer_size(plan, size_in_bytes) bind(c)
      import
      type(c_ptr), value :: plan
      integer(c_size_t), intent(out) :: size_in_bytes
    end function

    integer(c_int) function rocfft_transpose_description_create(description) bind(c)
      import
      type(c_ptr), intent(out) :: description
    end function

    integer(c_int) function rocfft_transpose_description_destroy(description) bind(c)
      import
      type(c_ptr), value :: description
    end function

    integer(c_int) function rocfft_transpose_description_set_permutation(description, dimensions, permutation) bind(c)
      import
      type(c_ptr), value :: description
      integer(c_size_t), value :: dimensions
      integer(c_size_t), intent(in) :: permutation(*)
    end function

    integer(c_int) function rocfft_transpose_execution_info_create(info) bind(c)
      import
      type(c_ptr), intent(out) :: info
    end function

    integer(c_int) function rocfft_transpose_execution_info_destroy(info) bind(c)
      import
      type(c_ptr), value :: info
    end function

    integer(c_int) function rocfft_transpose_execution_info_set_stream(info, stream) bind(c)
      import
      type(c_ptr), value :: info, stream
    end function

    integer(c_int) function rocfft_transpose_execution_info_set_work_buffer(info, work_buffer, size_in_bytes) bind(c)
      import
      type(c_ptr), value :: info, work_buffer
      integer(c_size_t), value :: size_in_bytes
    end function

    type(c_ptr) function wavefft_last_error() bind(c)
      import
    end function

    integer(c_int) function wavefft_get_backend_name(name) bind(c)
      import
      type(c_ptr), intent(out) :: name
    end function

    integer(c_int) function wavefft_get_device_name(name) bind(c)
      import
      type(c_ptr), intent(out) :: name
    end function

    integer(c_int) function wavefft_select_device(device) bind(c)
      import
      integer(c_int), value :: device
    end function

    integer(c_int) function wavefft_malloc(buffer, bytes) bind(c)
      import
      type(c_ptr), intent(out) :: buffer
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function wavefft_free(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
    end function

    integer(c_int) function wavefft_memcpy(destination, source, bytes) bind(c)
      import
      type(c_ptr), value :: destination, source
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function wavefft_synchronize(stream) bind(c)
      import
      type(c_ptr), value :: stream
    end function

    integer(c_int) function wavefft_problem_create(problem, kind, precision, placement) bind(c)
      import
      type(c_ptr), intent(out) :: problem
      integer(c_int), value :: kind, precision, placement
    end function

    integer(c_int) function wavefft_problem_destroy(problem) bind(c)
      import
      type(c_ptr), value :: problem
    end function

    integer(c_int) function wavefft_problem_add_axis(problem, length, in_stride, out_stride) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_size_t), value :: length
      integer(c_ptrdiff_t), value :: in_stride, out_stride
    end function

    integer(c_int) function wavefft_problem_add_loop(problem, length, in_stride, out_stride) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_size_t), value :: length
      integer(c_ptrdiff_t), value :: in_stride, out_stride
    end function

    integer(c_int) function wavefft_problem_set_array_types(problem, in, out) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: in, out
    end function

    integer(c_int) function wavefft_problem_set_scale(problem, scale) bind(c)
      import
      type(c_ptr), value :: problem
      real(c_double), value :: scale
    end function

    integer(c_int) function wavefft_problem_set_transform(problem, axis, transform) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_size_t), value :: axis
      integer(c_int), value :: transform
    end function

    integer(c_int) function wavefft_problem_set_window(problem, side, axis, first, last, storage) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side, storage
      integer(c_size_t), value :: axis, first, last
    end function

    integer(c_int) function wavefft_problem_set_resampling(problem, axis, length) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_size_t), value :: axis, length
    end function

    integer(c_int) function wavefft_problem_set_factor(problem, side, values) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side, values
    end function

    integer(c_int) function wavefft_problem_set_factor_axis_stride(problem, side, axis, stride) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side
      integer(c_size_t), value :: axis
      integer(c_ptrdiff_t), value :: stride
    end function

    integer(c_int) function wavefft_problem_set_factor_loop_stride(problem, side, loop, stride) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side
      integer(c_size_t), value :: loop
      integer(c_ptrdiff_t), value :: stride
    end function

    integer(c_int) function wavefft_problem_set_accumulate(problem, accumulates) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: accumulates
    end function

    integer(c_int) function wavefft_problem_set_spectrum_values(problem, values) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: values
    end function

    integer(c_int) function wavefft_problem_add_channels(problem, side, count, stride) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side
      integer(c_size_t), value :: count
      integer(c_ptrdiff_t), value :: stride
    end function

    integer(c_int) function wavefft_problem_set_energy(problem, wanted) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: wanted
    end function

    integer(c_int) function wavefft_problem_set_spectrum_axis_stride(problem, axis, stride) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_size_t), value :: axis
      integer(c_ptrdiff_t), value :: stride
    end function

    integer(c_int) function wavefft_problem_set_spectrum_loop_stride(problem, loop, stride) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_size_t), value :: loop
      integer(c_ptrdiff_t), value :: stride
    end function

    integer(c_int) function wavefft_problem_set_format(problem, side, format) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side, format
    end function

    integer(c_int) function wavefft_problem_set_half_format(problem, format) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: format
    end function

    integer(c_int) function wavefft_problem_set_overwrite_input(problem, allowed) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: allowed
    end function

    integer(c_int) function wavefft_problem_set_callback_source(problem, side, source) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side
      character(kind=c_char), intent(in), optional :: source(*)
    end function

    integer(c_int) function wavefft_problem_set_effort(problem, effort) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: effort
    end function

    integer(c_int) function wavefft_plan_description_set_effort(description, effort) bind(c)
      import
      type(c_ptr), value :: description
      integer(c_int), value :: effort
    end function

    integer(c_int) function wavefft_problem_set_work_budget(problem, bytes) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function wavefft_plan_description_set_work_budget(description, bytes) bind(c)
      import
      type(c_ptr), value :: description
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function wavefft_plan_create(plan, problem) bind(c)
      import
      type(c_ptr), intent(out) :: plan
      type(c_ptr), value :: problem
    end function

    integer(c_int) function wavefft_execution_info_set_spectrum(info, spectrum) bind(c)
      import
      type(c_ptr), value :: info, spectrum
    end function

    integer(c_int) function wavefft_execution_info_set_factor(info, side, factor) bind(c)
      import
      type(c_ptr), value :: info, factor
      integer(c_int), value :: side
    end function

    integer(c_int) function wavefft_execution_info_set_energy(info, weights, energies) bind(c)
      import
      type(c_ptr), value :: info, weights, energies
    end function

    integer(c_int) function wavefft_execution_info_set_callback_data(info, side, data) bind(c)
      import
      type(c_ptr), value :: info, data
      integer(c_int), value :: side
    end function

    integer(c_int) function wavefft_get_even_box(dimensions, extents, split, parts, part, lower, upper) bind(c)
      import
      integer(c_size_t), value :: dimensions, parts, part
      integer(c_size_t), intent(in) :: extents(*)
      integer(c_int), value :: split
      integer(c_size_t), intent(out) :: lower(*), upper(*)
    end function

    integer(c_int) function wavefft_plan_description_add_packed_brick(description, side, dimensions, lower, upper, &
        device) bind(c)
      import
      type(c_ptr), value :: description
      integer(c_int), value :: side, device
      integer(c_size_t), value :: dimensions
      integer(c_size_t), intent(in) :: lower(*), upper(*)
    end function

    integer(c_int) function wavefft_problem_add_brick(problem, side, dimensions, lower, upper, strides, device) &
        bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: side, device
      integer(c_size_t), value :: dimensions
      integer(c_size_t), intent(in) :: lower(*), upper(*)
      integer(c_ptrdiff_t), intent(in), optional :: strides(*)
    end function

    integer(c_int) function wavefft_problem_set_comm(problem, comm) bind(c)
      import
      type(c_ptr), value :: problem, comm
    end function

    integer(c_int) function wavefft_problem_set_fortran_comm(problem, comm) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: comm
    end function

    integer(c_int) function wavefft_plan_description_set_fortran_comm(description, comm) bind(c)
      import
      type(c_ptr), value :: description
      integer(c_int), value :: comm
    end function

    integer(c_int) function wavefft_problem_set_exchange_format(problem, format) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: format
    end function

    integer(c_int) function wavefft_plan_description_set_exchange_format(description, format) bind(c)
      import
      type(c_ptr), value :: description
      integer(c_int), value :: format
    end function

    integer(c_int) function wavefft_plan_get_spectrum_brick_count(plan, count) bind(c)
      import
      type(c_ptr), value :: plan
      integer(c_size_t), intent(out) :: count
    end function

    integer(c_int) function wavefft_plan_get_spectrum_brick(plan, brick, dimensions, lower, upper, strides, device) &
        bind(c)
      import
      type(c_ptr), value :: plan
      integer(c_size_t), value :: brick, dimensions
      integer(c_size_t), intent(out), optional :: lower(*), upper(*)
      integer(c_ptrdiff_t), intent(out), optional :: strides(*)
      integer(c_int), intent(out), optional :: device
    end function

    integer(c_int) function wavefft_execution_info_set_brick_array(info, array, brick, values) bind(c)
      import
      type(c_ptr), value :: info, values
      integer(c_int), value :: array
      integer(c_size_t), value :: brick
    end function

    integer(c_int) function wavefft_execution_start(execution, plan, in_buffer, out_buffer, info) bind(c)
      import
      type(c_ptr), intent(out) :: execution
      type(c_ptr), value :: plan, info
      type(c_ptr), intent(in) :: in_buffer(*)
      type(c_ptr), intent(in), optional :: out_buffer(*)
    end function

    integer(c_int) function wavefft_execution_test(execution, is_done) bind(c)
      import
      type(c_ptr), value :: execution
      integer(c_int), intent(out) :: is_done
    end function

    integer(c_int) function wavefft_execution_wait(execution) bind(c)
      import
      type(c_ptr), value :: execution
    end function

    integer(c_int) function wavefft_execution_info_set_timers(info, computing, packing, exchanging) bind(c)
      import
      type(c_ptr), value :: info, computing, packing, exchanging
    end function
  end interface
end module
