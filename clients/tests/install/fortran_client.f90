! The Fortran module's own calls, on the host back end.
program fortran_client
  use wavefft
  implicit none

  real(c_float) :: samples(3, 5, 4), back(3, 5, 4)
  complex(c_float_complex) :: modes(3, 5, 3)
  complex(c_double_complex) :: z(4), w(4)
  character(200) :: message
  type(wavefft_dft_plan) :: plan
  integer :: stat

  call wavefft_check(wavefft_select_device(wavefft_device_host))
  call random_number(samples)
  call wavefft_plan_dft(plan, samples, modes, dims=[3, 1])
  call wavefft_execute(plan, samples, modes)
  call expect(all(abs(modes(1, :, 1) - sum(sum(samples, 3), 1)) < 1e-5), 'the sums along two dimensions')
  call wavefft_execute(plan, samples(:, 5:1:-1, :), modes, stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'not contiguous') > 0, message)
  call wavefft_execute(plan, samples, modes(:, :, :2), stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'shape of out must be 3 5 3') > 0, message)
  call wavefft_execute(plan, modes, samples, stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'types and kinds') > 0, message)
  call wavefft_check(rocfft_plan_destroy(plan%handle))

  call wavefft_plan_dft(plan, modes, back, dims=[3, 1], scale=1/12.0_c_double)
  call wavefft_execute(plan, modes, back)
  call expect(all(abs(back - samples) < 1e-5), 'the real inverse')
  call wavefft_check(rocfft_plan_destroy(plan%handle))

  z = [0, 1, 0, 0]
  call wavefft_plan_dft(plan, z, w)
  call wavefft_execute(plan, z, w)
  call expect(abs(w(2) - (0, -1)) < 1e-15, 'the forward sign')
  call wavefft_execute(plan, z, stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'needs an out') > 0, message)
  call wavefft_check(rocfft_plan_destroy(plan%handle))
  call wavefft_plan_dft(plan, z, inverse=.true.)
  call wavefft_execute(plan, z, w, stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'takes no out') > 0, message)
  call wavefft_execute(plan, z(:2), stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'shape of in must be 4') > 0, message)
  call wavefft_execute(plan, modes(:, 1, 1), stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'types and kinds') > 0, message)
  call wavefft_execute(plan, z)
  call expect(abs(z(2) - (0, 1)) < 1e-15, 'the inverse in place')
  call wavefft_check(rocfft_plan_destroy(plan%handle))

  call wavefft_plan_dft(plan, samples, modes, stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'must be 2 5 4') > 0, message)
  call wavefft_plan_dft(plan, samples, modes, dims=[3, 3], stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'from 1 to 3') > 0, message)
  call wavefft_plan_dft(plan, z(:0), stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'length is 0') > 0 .and. .not. c_associated(plan%handle), message)
  call wavefft_execute(plan, z, stat=stat, errmsg=message)
  call expect(stat /= 0 .and. index(message, 'has not been made') > 0, message)
  stat = wavefft_problem_set_scale(c_null_ptr, 1.0_c_double)
  call expect(wavefft_error_message() == 'wavefft_problem_set_scale: problem is NULL', wavefft_error_message())

contains

  subroutine expect(condition, what)
    logical, intent(in) :: condition
    character(*), intent(in) :: what

    if (.not. condition) error stop 'Wrong: '//what
  end subroutine
end program
