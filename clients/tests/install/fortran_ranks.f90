! A transform from slabs to transposed slabs, with each kind of communicator, on the host back end.
program fortran_ranks
  use mpi_f08
  use wavefft
  implicit none

  integer(c_size_t), parameter :: n(2) = [6, 8]
  integer(c_size_t) :: lower(2, 0:1), upper(2, 0:1)
  complex(c_double_complex), allocatable :: in(:, :), out(:, :)
  type(c_ptr) :: problem, plan
  integer :: rank, ranks, side, form

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  if (ranks /= 2) error stop 'It needs two ranks'
  call wavefft_check(wavefft_problem_create(problem, wavefft_kind_complex_forward, rocfft_precision_double, &
                                            rocfft_placement_notinplace))
  do side = wavefft_side_input, wavefft_side_output
    call wavefft_check(wavefft_problem_add_axis(problem, n(side + 1), 0_c_ptrdiff_t, 0_c_ptrdiff_t))
    call wavefft_check(wavefft_get_even_box(2_c_size_t, n, 2 - side, 2_c_size_t, int(rank, c_size_t), &
                                            lower(:, side), upper(:, side)))
    call wavefft_check(wavefft_problem_add_brick(problem, side, 2_c_size_t, lower(:, side), upper(:, side), device=0))
  end do
  allocate (in(6, 4), out(3, 8))
  in = 0
  in(1, 1) = 1 + rank  ! at the origin, and half a period along y

  do form = 1, 2
    if (form == 1) call wavefft_check(wavefft_set_comm(problem, MPI_COMM_WORLD))
    if (form == 2) call wavefft_check(wavefft_set_comm(problem, MPI_COMM_WORLD%MPI_VAL))
    call wavefft_check(wavefft_plan_create(plan, problem))
    out = 0
    call wavefft_execute(plan, in, out)
    if (any(abs(out(:, 1::2) - 3) > 1e-14) .or. any(abs(out(:, 2::2) + 1) > 1e-14)) error stop 'The result is wrong'
    call wavefft_check(rocfft_plan_destroy(plan))
  end do
  call wavefft_check(wavefft_problem_destroy(problem))
  call MPI_Finalize()
end program
