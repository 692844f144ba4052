cmake_minimum_required(VERSION 3.21)
project(wavefft VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "FFTs and transposes for GPUs")

option(WAVEFFT_BUILD_CLIENTS "Build the samples, the tests and the tools" ${PROJECT_IS_TOP_LEVEL})
option(WAVEFFT_BUILD_TOOLS "Build the benchmark, the tuner and the cache tool, which need only CLI11" OFF)
option(WAVEFFT_DROP_IN "Also build and install librocfft and libhipfft, which stand in for ROCm's" OFF)
option(WAVEFFT_MPI "Let a transform be shared among MPI ranks" OFF)
option(WAVEFFT_PYTHON "Build the Python extension, as pip does" OFF)
option(WAVEFFT_FUZZ "Build the fuzzers; needs Clang and -fsanitize=fuzzer-no-link" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>")

include(GNUInstallDirs)
include(cmake/GpuPlatform.cmake)
if(WAVEFFT_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  # The C interface, also from C++.
  set_property(TARGET MPI::MPI_C APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
# Installed files find each other wherever the tree is moved, and ROCm, CUDA and MPI where they were built.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_subdirectory(library)

if(WAVEFFT_BUILD_CLIENTS OR WAVEFFT_BUILD_TOOLS)
  enable_testing()
  add_subdirectory(clients)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Packages.cmake)
endif()
