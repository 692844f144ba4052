cmake_minimum_required(VERSION 3.21)
project(wavefft VERSION 0.1.0 LANGUAGES C CXX)

option(WAVEFFT_BUILD_CLIENTS "Build the samples, the tests and the tools" ${PROJECT_IS_TOP_LEVEL})
option(WAVEFFT_BUILD_TOOLS "Build the benchmark, the tuner and the cache tool, which need only CLI11" OFF)
option(WAVEFFT_FUZZ "Build the fuzzers; needs Clang and -fsanitize=fuzzer-no-link" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>")

include(cmake/GpuPlatform.cmake)
add_subdirectory(library)

if(WAVEFFT_BUILD_CLIENTS OR WAVEFFT_BUILD_TOOLS)
  enable_testing()
  add_subdirectory(clients)
endif()
