! A 2-D real FFT from Fortran, in memory that suits any back end.
program fft_fortran
  use wavefft
  implicit none

  integer, parameter :: nx = 60, ny = 35, kx = 7, ky = 3
  real(c_double), parameter :: pi = acos(-1.0_c_double)
  real(c_double), target :: wave(0:nx - 1, 0:ny - 1)
  complex(c_double_complex), target :: spectrum(0:nx/2, 0:ny - 1)
  type(wavefft_dft_plan) :: plan
  type(c_ptr) :: input, output
  integer :: x, y

  do concurrent(x=0:nx - 1, y=0:ny - 1)
    wave(x, y) = cos(2*pi*(real(kx*x, c_double)/nx + real(ky*y, c_double)/ny))
  end do

  call wavefft_plan_dft(plan, wave, spectrum)
  call wavefft_check(wavefft_malloc(input, c_sizeof(wave)))
  call wavefft_check(wavefft_malloc(output, c_sizeof(spectrum)))
  call wavefft_check(wavefft_memcpy(input, c_loc(wave), c_sizeof(wave)))
  call wavefft_check(rocfft_execute(plan%handle, [input], [output], c_null_ptr))
  call wavefft_check(wavefft_memcpy(c_loc(spectrum), output, c_sizeof(spectrum)))
  call wavefft_check(rocfft_plan_destroy(plan%handle))
  call wavefft_check(wavefft_free(input))
  call wavefft_check(wavefft_free(output))

  ! A cosine gives one bin of half the number of points; its mirror image is not stored.
  print '(a, 2(i0, a), f0.3)', 'Bin (', kx, ', ', ky, ') is ', real(spectrum(kx, ky))
  spectrum(kx, ky) = spectrum(kx, ky) - nx*ny/2
  if (.not. all(abs(spectrum) < 1e-10_c_double)) error stop 'The spectrum is wrong'
end program
