! The C interfaces, and a few calls that take Fortran's arrays, strings and communicators.
module wavefft
  use wavefft_c
  implicit none

  private :: MPI_Comm, set_comm, set_comm_f08, complex_kind, report, plan_arrays, plan_axes
  private :: execute_handle, execute_arrays, is_like
  private :: execute_complex_single, execute_real_forward_single, execute_real_inverse_single
  private :: execute_complex_double, execute_real_forward_double, execute_real_inverse_double
  private :: plan_complex_single, plan_real_forward_single, plan_real_inverse_single
  private :: plan_complex_double, plan_real_forward_double, plan_real_inverse_double

  ! The MPI standard defines it so. That makes it mpi_f08's own type, with no need for MPI here.
  type, bind(c) :: MPI_Comm
    integer(c_int) :: MPI_VAL
  end type

  ! The library sees only addresses, so this remembers the arrays that the plan is for.
  type :: wavefft_dft_plan
    type(c_ptr) :: handle = c_null_ptr  ! a rocfft_plan, for the C interfaces
    integer(c_int), private :: kind = -1, precision = -1
    integer(c_size_t), allocatable, private :: in_shape(:), out_shape(:)  ! in place, only the first
  end type

  ! As wavefft_problem_set_comm, for a communicator of mpi or of mpi_f08.
  interface wavefft_set_comm
    module procedure set_comm, set_comm_f08
  end interface

  ! Plans a Fourier transform along `dims`, or else all dimensions, of contiguous arrays with the types and shapes of
  ! `in` and `out`, which it does not read. A real transform halves dims(1). A complex one is in place if there is no
  ! `out`. With no `stat`, a failure stops the program.
  interface wavefft_plan_dft
    module procedure plan_complex_single, plan_real_forward_single, plan_real_inverse_single
    module procedure plan_complex_double, plan_real_forward_double, plan_real_inverse_double
  end interface

  ! As rocfft_execute, for contiguous arrays on the plan's device. A wavefft_dft_plan takes only the types and shapes
  ! that it is for. A handle takes any.
  interface wavefft_execute
    module procedure execute_handle
    module procedure execute_complex_single, execute_real_forward_single, execute_real_inverse_single
    module procedure execute_complex_double, execute_real_forward_double, execute_real_inverse_double
  end interface

contains

  ! Why this thread's last failed call of the C interfaces failed.
  function wavefft_error_message() result(message)
    character(:), allocatable :: message
    character(kind=c_char), pointer :: letters(:)
    interface
      integer(c_size_t) function strlen(text) bind(c)
        import
        type(c_ptr), value :: text
      end function
    end interface

    call c_f_pointer(wavefft_last_error(), letters, [strlen(wavefft_last_error())])
    message = transfer(letters, repeat(' ', size(letters)))
  end function

  ! Stops the program with that message, unless the status is success.
  subroutine wavefft_check(status)
    integer(c_int), intent(in) :: status

    if (status /= rocfft_status_success) call report(status, wavefft_error_message())
  end subroutine

  subroutine execute_handle(plan, in, out, info, stat, errmsg)
    type(c_ptr), intent(in) :: plan
    type(*), target :: in(..)
    type(*), target, optional :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    type(c_ptr) :: buffers(2), given_info
    integer(c_int) :: status
    logical :: are_contiguous

    buffers = c_null_ptr
    given_info = c_null_ptr
    are_contiguous = is_contiguous(in)
    if (present(out)) are_contiguous = are_contiguous .and. is_contiguous(out)
    if (.not. are_contiguous) then
      call report(rocfft_status_invalid_strides, 'wavefft_execute: an array is not contiguous', stat, errmsg)
      return
    end if
    if (size(in, kind=c_size_t) /= 0) buffers(1) = c_loc(in)
    if (present(out)) then
      if (size(out, kind=c_size_t) /= 0) buffers(2) = c_loc(out)
    end if
    if (present(info)) given_info = info
    status = rocfft_execute(plan, [buffers(1), c_null_ptr], [buffers(2), c_null_ptr], given_info)
    if (present(stat)) stat = status
    if (status /= rocfft_status_success) call report(status, wavefft_error_message(), stat, errmsg)
  end subroutine

  logical function is_like(array, planned_shape)
    type(*), intent(in) :: array(..)
    integer(c_size_t), intent(in) :: planned_shape(:)

    is_like = rank(array) == size(planned_shape)
    if (is_like) is_like = all(shape(array, c_size_t) == planned_shape)
  end function

  ! `kind` and `precision` are what the arrays' types allow. Both complex directions count as forward.
  subroutine execute_arrays(plan, kind, precision, in, out, info, stat, errmsg)
    type(wavefft_dft_plan), intent(in) :: plan
    integer(c_int), intent(in) :: kind, precision
    type(*), target :: in(..)
    type(*), target, optional :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(1024) :: message

    message = ''
    if (.not. allocated(plan%in_shape)) then
      message = 'the plan has not been made'
    else if (kind /= plan%kind .or. precision /= plan%precision) then
      message = 'the arrays do not have the types and kinds that the plan is for'
    else if (present(out) .and. .not. allocated(plan%out_shape)) then
      message = 'the plan is in place, so it takes no out'
    else if (allocated(plan%out_shape) .and. .not. present(out)) then
      message = 'the plan is not in place, so it needs an out'
    else if (.not. is_like(in, plan%in_shape)) then
      write (message, '(a, *(1x, i0))') 'the shape of in must be', plan%in_shape
    else if (present(out)) then
      if (.not. is_like(out, plan%out_shape)) write (message, '(a, *(1x, i0))') 'the shape of out must be', plan%out_shape
    end if
    if (message == '') then
      call execute_handle(plan%handle, in, out, info, stat, errmsg)
    else
      call report(rocfft_status_invalid_arg_value, 'wavefft_execute: '//trim(message), stat, errmsg)
    end if
  end subroutine

  integer(c_int) function set_comm(problem, comm)
    type(c_ptr), intent(in) :: problem
    integer, intent(in) :: comm

    set_comm = wavefft_problem_set_fortran_comm(problem, int(comm, c_int))
  end function

  integer(c_int) function set_comm_f08(problem, comm)
    type(c_ptr), intent(in) :: problem
    type(MPI_Comm), intent(in) :: comm

    set_comm_f08 = wavefft_problem_set_fortran_comm(problem, comm%MPI_VAL)
  end function

  subroutine report(status, message, stat, errmsg)
    integer(c_int), intent(in) :: status
    character(*), intent(in) :: message
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    if (present(stat)) stat = status
    if (status == rocfft_status_success) return
    if (.not. present(stat)) error stop message
    if (present(errmsg)) errmsg = message
  end subroutine

  integer(c_int) function complex_kind(inverse)
    logical, intent(in), optional :: inverse

    complex_kind = wavefft_kind_complex_forward
    if (.not. present(inverse)) return
    if (inverse) complex_kind = wavefft_kind_complex_inverse
  end function

  subroutine plan_arrays(plan, kind, precision, in, out, dims, scale, stat, errmsg)
    type(wavefft_dft_plan), intent(out) :: plan
    integer(c_int), intent(in) :: kind, precision
    type(*), intent(in) :: in(..)
    type(*), intent(in), optional :: out(..)
    integer, intent(in), optional :: dims(:)
    real(c_double), intent(in), optional :: scale
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer, allocatable :: axes(:)
    integer(c_size_t), allocatable :: in_shape(:), out_shape(:), samples(:), halved(:)
    character(1024) :: message
    type(c_ptr) :: problem
    integer(c_int) :: status
    integer :: d
    logical :: fits

    allocate (axes, source=[(d, d=1, rank(in))])
    if (present(dims)) axes = dims
    if (size(axes) == 0 .or. sum([(merge(1, 0, any(axes == d)), d=1, rank(in))]) /= size(axes)) then
      write (message, '(a, i0)') 'wavefft_plan_dft: dims must be different dimensions, from 1 to ', rank(in)
      call report(rocfft_status_invalid_dimensions, trim(message), stat, errmsg)
      return
    end if

    allocate (in_shape, out_shape, samples, source=shape(in, c_size_t))
    if (present(out)) out_shape = shape(out, c_size_t)
    if (kind == wavefft_kind_real_inverse) samples = out_shape
    halved = samples
    fits = size(in_shape) == size(out_shape)
    if (fits .and. kind >= wavefft_kind_real_forward) halved(axes(1)) = samples(axes(1))/2 + 1
    if (fits) fits = all(halved == merge(in_shape, out_shape, kind == wavefft_kind_real_inverse))
    if (.not. fits) then
      write (message, '(a, *(1x, i0))') 'wavefft_plan_dft: the shape of the frequencies must be', halved
      call report(rocfft_status_invalid_dimensions, trim(message), stat, errmsg)
      return
    end if

    status = wavefft_problem_create(problem, kind, precision, &
                                    merge(rocfft_placement_notinplace, rocfft_placement_inplace, present(out)))
    if (status == 0) status = plan_axes(plan%handle, problem, axes, samples, in_shape, out_shape, scale)
    message = wavefft_error_message()
    status = max(status, wavefft_problem_destroy(problem))
    call report(status, trim(message), stat, errmsg)
    if (status /= 0) return
    plan%kind = merge(wavefft_kind_complex_forward, kind, kind == wavefft_kind_complex_inverse)
    plan%precision = precision
    plan%in_shape = in_shape
    if (present(out)) plan%out_shape = out_shape
  end subroutine

  integer(c_int) function plan_axes(plan, problem, axes, lengths, in_shape, out_shape, scale) result(status)
    type(c_ptr), intent(inout) :: plan
    type(c_ptr), intent(in) :: problem
    integer, intent(in) :: axes(:)
    integer(c_size_t), intent(in) :: lengths(:), in_shape(:), out_shape(:)
    real(c_double), intent(in), optional :: scale
    integer(c_ptrdiff_t) :: in_strides(size(lengths)), out_strides(size(lengths))
    integer :: d

    in_strides = [(product(in_shape(:d - 1)), d=1, size(lengths))]
    out_strides = [(product(out_shape(:d - 1)), d=1, size(lengths))]
    status = rocfft_status_success
    do d = 1, size(axes)
      if (status == 0) status = wavefft_problem_add_axis(problem, lengths(axes(d)), in_strides(axes(d)), out_strides(axes(d)))
    end do
    do d = 1, size(lengths)
      if (status == 0 .and. all(axes /= d)) &
        status = wavefft_problem_add_loop(problem, lengths(d), in_strides(d), out_strides(d))
    end do
    if (status == 0 .and. present(scale)) status = wavefft_problem_set_scale(problem, scale)
    if (status == 0) status = wavefft_plan_create(plan, problem)
  end function

  subroutine plan_complex_single(plan, in, out, dims, inverse, scale, stat, errmsg)
    type(wavefft_dft_plan), intent(out) :: plan
    complex(c_float_complex), intent(in) :: in(..)
    complex(c_float_complex), intent(in), optional :: out(..)
    integer, intent(in), optional :: dims(:)
    logical, intent(in), optional :: inverse
    real(c_double), intent(in), optional :: scale
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call plan_arrays(plan, complex_kind(inverse), rocfft_precision_single, in, out, dims, scale, stat, errmsg)
  end subroutine

  subroutine plan_complex_double(plan, in, out, dims, inverse, scale, stat, errmsg)
    type(wavefft_dft_plan), intent(out) :: plan
    complex(c_double_complex), intent(in) :: in(..)
    complex(c_double_complex), intent(in), optional :: out(..)
    integer, intent(in), optional :: dims(:)
    logical, intent(in), optional :: inverse
    real(c_double), intent(in), optional :: scale
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call plan_arrays(plan, complex_kind(inverse), rocfft_precision_double, in, out, dims, scale, stat, errmsg)
  end subroutine

  subroutine plan_real_forward_single(plan, in, out, dims, scale, stat, errmsg)
    type(wavefft_dft_plan), intent(out) :: plan
    real(c_float), intent(in) :: in(..)
    complex(c_float_complex), intent(in) :: out(..)
    integer, intent(in), optional :: dims(:)
    real(c_double), intent(in), optional :: scale
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call plan_arrays(plan, wavefft_kind_real_forward, rocfft_precision_single, in, out, dims, scale, stat, errmsg)
  end subroutine

  subroutine plan_real_forward_double(plan, in, out, dims, scale, stat, errmsg)
    type(wavefft_dft_plan), intent(out) :: plan
    real(c_double), intent(in) :: in(..)
    complex(c_double_complex), intent(in) :: out(..)
    integer, intent(in), optional :: dims(:)
    real(c_double), intent(in), optional :: scale
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call plan_arrays(plan, wavefft_kind_real_forward, rocfft_precision_double, in, out, dims, scale, stat, errmsg)
  end subroutine

  subroutine plan_real_inverse_single(plan, in, out, dims, scale, stat, errmsg)
    type(wavefft_dft_plan), intent(out) :: plan
    complex(c_float_complex), intent(in) :: in(..)
    real(c_float), intent(in) :: out(..)
    integer, intent(in), optional :: dims(:)
    real(c_double), intent(in), optional :: scale
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call plan_arrays(plan, wavefft_kind_real_inverse, rocfft_precision_single, in, out, dims, scale, stat, errmsg)
  end subroutine

  subroutine plan_real_inverse_double(plan, in, out, dims, scale, stat, errmsg)
    type(wavefft_dft_plan), intent(out) :: plan
    complex(c_double_complex), intent(in) :: in(..)
    real(c_double), intent(in) :: out(..)
    integer, intent(in), optional :: dims(:)
    real(c_double), intent(in), optional :: scale
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call plan_arrays(plan, wavefft_kind_real_inverse, rocfft_precision_double, in, out, dims, scale, stat, errmsg)
  end subroutine

  subroutine execute_complex_single(plan, in, out, info, stat, errmsg)
    type(wavefft_dft_plan), intent(in) :: plan
    complex(c_float_complex), target :: in(..)
    complex(c_float_complex), target, optional :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call execute_arrays(plan, wavefft_kind_complex_forward, rocfft_precision_single, in, out, info, stat, errmsg)
  end subroutine

  subroutine execute_real_forward_single(plan, in, out, info, stat, errmsg)
    type(wavefft_dft_plan), intent(in) :: plan
    real(c_float), target :: in(..)
    complex(c_float_complex), target :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call execute_arrays(plan, wavefft_kind_real_forward, rocfft_precision_single, in, out, info, stat, errmsg)
  end subroutine

  subroutine execute_real_inverse_single(plan, in, out, info, stat, errmsg)
    type(wavefft_dft_plan), intent(in) :: plan
    complex(c_float_complex), target :: in(..)
    real(c_float), target :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call execute_arrays(plan, wavefft_kind_real_inverse, rocfft_precision_single, in, out, info, stat, errmsg)
  end subroutine

  subroutine execute_complex_double(plan, in, out, info, stat, errmsg)
    type(wavefft_dft_plan), intent(in) :: plan
    complex(c_double_complex), target :: in(..)
    complex(c_double_complex), target, optional :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call execute_arrays(plan, wavefft_kind_complex_forward, rocfft_precision_double, in, out, info, stat, errmsg)
  end subroutine

  subroutine execute_real_forward_double(plan, in, out, info, stat, errmsg)
    type(wavefft_dft_plan), intent(in) :: plan
    real(c_double), target :: in(..)
    complex(c_double_complex), target :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call execute_arrays(plan, wavefft_kind_real_forward, rocfft_precision_double, in, out, info, stat, errmsg)
  end subroutine

  subroutine execute_real_inverse_double(plan, in, out, info, stat, errmsg)
    type(wavefft_dft_plan), intent(in) :: plan
    complex(c_double_complex), target :: in(..)
    real(c_double), target :: out(..)
    type(c_ptr), intent(in), optional :: info
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg

    call execute_arrays(plan, wavefft_kind_real_inverse, rocfft_precision_double, in, out, info, stat, errmsg)
  end subroutine
end module
