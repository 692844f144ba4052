find_library(WAVEFFT_SNDFILE sndfile REQUIRED)
find_path(WAVEFFT_SNDFILE_INCLUDE sndfile.h REQUIRED)
find_path(WAVEFFT_STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb REQUIRED)

function(add_sample name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE wavefft)
  add_test(NAME samples.${name} COMMAND ${name})
  set(samples ${samples} ${name} PARENT_SCOPE)
endfunction()

add_sample(transpose_outplace_1024 transpose_outplace_1024.cpp)
add_sample(transpose_outplace_complex transpose_outplace_complex.cpp)

add_sample(fft_minimal fft_minimal.c)
set_target_properties(fft_minimal PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(fft_minimal PRIVATE m)

add_sample(fft_fftw fft_fftw.c)
target_link_libraries(fft_fftw PRIVATE hip::hipfftw m)

if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  add_sample(fft_hip fft_hip.cpp)
  target_link_libraries(fft_hip PRIVATE wavefft_gpu_api)
  set_tests_properties(samples.fft_hip PROPERTIES SKIP_RETURN_CODE 77)
  if(WAVEFFT_PLATFORM STREQUAL "nvidia")
    # The sample is written for AMD. Here, HIP's header leads to the same names mapped to CUDA.
    file(CONFIGURE OUTPUT include/hip/hip_runtime_api.h CONTENT "#include \"device/hip/hip_api.h\"\n")
    target_include_directories(fft_hip PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  endif()
endif()

add_sample(poisson poisson.cpp)
add_sample(blur blur.cpp)
target_include_directories(blur SYSTEM PRIVATE ${WAVEFFT_STB_INCLUDE})
add_sample(callback_source callback_source.cpp)
set_tests_properties(samples.callback_source PROPERTIES SKIP_RETURN_CODE 77)

include(CheckLanguage)
check_language(Fortran)
if(CMAKE_Fortran_COMPILER)
  enable_language(Fortran)
  include(${PROJECT_SOURCE_DIR}/library/bindings/fortran/module.cmake)
  add_sample(fft_fortran fft_fortran.f90)
  target_link_libraries(fft_fortran PRIVATE wavefft::fortran)
endif()

if(WAVEFFT_MPI)
  add_executable(poisson_mpi poisson_mpi.cpp)
  target_link_libraries(poisson_mpi PRIVATE wavefft MPI::MPI_C)
  add_mpi_test(samples.poisson_mpi 3 poisson_mpi)
  list(APPEND samples poisson_mpi)
endif()

add_sample(mesh_ewald mesh_ewald.cpp)

add_library(samples_canvas STATIC canvas.cpp)
target_include_directories(samples_canvas PUBLIC ${PROJECT_SOURCE_DIR}/clients)
target_include_directories(samples_canvas SYSTEM PRIVATE ${WAVEFFT_STB_INCLUDE})

add_device_library(taylor_green_equations taylor_green/equations.cpp taylor_green/equations.h)
add_library(taylor_green_solver STATIC taylor_green/solver.cpp)
target_link_libraries(taylor_green_solver PUBLIC taylor_green_equations wavefft)
add_library(taylor_green_main OBJECT taylor_green/main.cpp taylor_green/picture.cpp)
target_link_libraries(taylor_green_main PUBLIC taylor_green_solver samples_canvas CLI11::CLI11)
add_sample(taylor_green taylor_green/one_rank.cpp)
target_link_libraries(taylor_green PRIVATE taylor_green_main)
set_source_files_properties(taylor_green/main.cpp PROPERTIES COMPILE_OPTIONS -O0)  # the parser is slow to optimise
# With no viscosity the enstrophy grows as 1 + 5 t^2 / 48, so the rate at time 1 tests the nonlinear term too.
set_tests_properties(samples.taylor_green PROPERTIES PASS_REGULAR_EXPRESSION "peaks at 0.00052, at time 1.00.*PASSED")
if(WAVEFFT_MPI)
  add_executable(taylor_green_mpi taylor_green/mpi_ranks.cpp)
  target_link_libraries(taylor_green_mpi PRIVATE taylor_green_main MPI::MPI_C)
  add_mpi_test(samples.taylor_green_mpi 4 taylor_green_mpi --grid 12 --until 0.5 --picture taylor_green_mpi.png)
  add_test(NAME samples.taylor_green_small COMMAND taylor_green --grid 12 --until 0.5 --picture taylor_green_small.png)
  # One rank and four have the same curve.
  set_tests_properties(samples.taylor_green_mpi samples.taylor_green_small PROPERTIES
    PASS_REGULAR_EXPRESSION "energy 0.12476375696. +dissipation rate 0.00048023182.*PASSED")
  list(APPEND samples taylor_green_mpi)
endif()

add_sample(spectrogram spectrogram/main.cpp spectrogram/picture.cpp spectrogram/recording.cpp)
target_include_directories(spectrogram SYSTEM PRIVATE ${WAVEFFT_SNDFILE_INCLUDE})
target_link_libraries(spectrogram PRIVATE samples_canvas wavefft_device_reduce wavefft ${WAVEFFT_SNDFILE})
# The chirp is loudest as it passes 4000 Hz.
set_tests_properties(samples.spectrogram PROPERTIES
  PASS_REGULAR_EXPRESSION "Strongest frequency: (39[89]|40[01]). Hz.*Wrote spectrogram.png")
add_test(NAME samples.spectrogram_of_text COMMAND spectrogram ${CMAKE_CURRENT_LIST_FILE})
set_tests_properties(samples.spectrogram_of_text PROPERTIES PASS_REGULAR_EXPRESSION "cannot read .*CMakeLists.txt: .")

add_custom_target(samples DEPENDS ${samples})
