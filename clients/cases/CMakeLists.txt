# Neither library here links wavefft: a program chooses between `wavefft` and `wavefft_core`.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wavefft_cases STATIC ${sources})
target_link_libraries(wavefft_cases PUBLIC wavefft_client_common PRIVATE CLI11::CLI11)
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0)  # slow to optimise, and never timed
# Otherwise the benchmark would hold its own copy of std::cin, which the rocFFT that it loads cannot see.
set_target_properties(wavefft_cases PROPERTIES POSITION_INDEPENDENT_CODE ON)

if(NOT WAVEFFT_BUILD_CLIENTS)
  return()
endif()
# FFTW is static where it can be, so that the tests also run on a GPU machine that lacks it.
find_path(WAVEFFT_FFTW_INCLUDE_DIR fftw3.h REQUIRED)
find_library(WAVEFFT_FFTW_DOUBLE NAMES libfftw3.a fftw3 REQUIRED)
find_library(WAVEFFT_FFTW_LONG_DOUBLE NAMES libfftw3l.a fftw3l REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS checker/*.cpp generators/*.cpp)
add_library(wavefft_checker STATIC ${sources})
target_include_directories(wavefft_checker SYSTEM PRIVATE ${WAVEFFT_FFTW_INCLUDE_DIR})
target_link_libraries(wavefft_checker
  PUBLIC wavefft_cases GTest::gtest Threads::Threads
  PRIVATE ${WAVEFFT_FFTW_DOUBLE} ${WAVEFFT_FFTW_LONG_DOUBLE})
