if(NOT WAVEFFT_MPI)
  return()
endif()

add_executable(wavefft-mpi-tests hipfft_test.cpp main.cpp path_test.cpp ranks_test.cpp shim.cpp
  started_test.cpp traffic_test.cpp)
target_link_libraries(wavefft-mpi-tests PRIVATE wavefft_core wavefft_checker MPI::MPI_C)
# The library looks the shim's queries up by name.
set_target_properties(wavefft-mpi-tests PROPERTIES ENABLE_EXPORTS ON)
foreach(ranks 1 2 3 4)
  add_mpi_test(mpi.${ranks} ${ranks} wavefft-mpi-tests)
endforeach()
add_mpi_test(mpi.threads 2 wavefft-mpi-tests --gtest_filter=Ranks.Started* threads)
