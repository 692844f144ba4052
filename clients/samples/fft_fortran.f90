! A 2-D real FFT from Fortran. Its arrays are column-major, so their dimensions are in rocFFT's own order.
module wavefft_bindings
  use, intrinsic :: iso_c_binding
  implicit none

  integer(c_int), parameter :: placement_notinplace = 1, type_real_forward = 2, precision_double = 1

  interface
    integer(c_int) function rocfft_plan_create(plan, placement, transform_type, precision, dimensions, lengths, &
                                               batch, description) bind(c)
      import
      type(c_ptr), intent(out) :: plan
      integer(c_int), value :: placement, transform_type, precision
      integer(c_size_t), value :: dimensions, batch
      integer(c_size_t), intent(in) :: lengths(*)
      type(c_ptr), value :: description
    end function

    integer(c_int) function rocfft_execute(plan, in_buffer, out_buffer, info) bind(c)
      import
      type(c_ptr), value :: plan, info
      type(c_ptr), intent(in) :: in_buffer(*), out_buffer(*)
    end function

    integer(c_int) function rocfft_plan_destroy(plan) bind(c)
      import
      type(c_ptr), value :: plan
    end function

    integer(c_int) function wavefft_malloc(buffer, bytes) bind(c)
      import
      type(c_ptr), intent(out) :: buffer
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function wavefft_memcpy(destination, source, bytes) bind(c)
      import
      type(c_ptr), value :: destination, source
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function wavefft_free(buffer) bind(c)
      import
      type(c_ptr), value :: buffer
    end function

    type(c_ptr) function wavefft_last_error() bind(c)
      import
    end function

    integer(c_size_t) function strlen(text) bind(c)
      import
      type(c_ptr), value :: text
    end function
  end interface

contains

  subroutine check(status)
    use, intrinsic :: iso_fortran_env, only: error_unit
    integer(c_int), intent(in) :: status
    character(kind=c_char), pointer :: message(:)

    if (status == 0) return
    call c_f_pointer(wavefft_last_error(), message, [strlen(wavefft_last_error())])
    write (error_unit, '(*(a))') message
    error stop
  end subroutine
end module

program fft_fortran
  use wavefft_bindings
  implicit none

  integer, parameter :: nx = 60, ny = 35, kx = 7, ky = 3
  real(c_double), parameter :: pi = acos(-1.0_c_double)
  real(c_double), target :: wave(0:nx - 1, 0:ny - 1)
  complex(c_double_complex), target :: spectrum(0:nx/2, 0:ny - 1)
  type(c_ptr) :: plan, input, output
  integer :: x, y

  do concurrent(x=0:nx - 1, y=0:ny - 1)
    wave(x, y) = cos(2*pi*(real(kx*x, c_double)/nx + real(ky*y, c_double)/ny))
  end do

  call check(wavefft_malloc(input, c_sizeof(wave)))
  call check(wavefft_malloc(output, c_sizeof(spectrum)))
  call check(wavefft_memcpy(input, c_loc(wave), c_sizeof(wave)))
  call check(rocfft_plan_create(plan, placement_notinplace, type_real_forward, precision_double, 2_c_size_t, &
                                shape(wave, c_size_t), 1_c_size_t, c_null_ptr))
  call check(rocfft_execute(plan, [input], [output], c_null_ptr))
  call check(wavefft_memcpy(c_loc(spectrum), output, c_sizeof(spectrum)))
  call check(rocfft_plan_destroy(plan))
  call check(wavefft_free(input))
  call check(wavefft_free(output))

  ! A cosine gives one bin of half the number of points; its mirror image is not stored.
  print '(a, 2(i0, a), f0.3)', 'Bin (', kx, ', ', ky, ') is ', real(spectrum(kx, ky))
  spectrum(kx, ky) = spectrum(kx, ky) - nx*ny/2
  if (.not. all(abs(spectrum) < 1e-10_c_double)) error stop 'The spectrum is wrong'
end program
