find_package(CLI11 REQUIRED)
find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
# Static where it can be, so that the tests also run on a GPU machine that lacks it.
find_path(WAVEFFT_FFTW_INCLUDE_DIR fftw3.h REQUIRED)
find_library(WAVEFFT_FFTW_DOUBLE NAMES libfftw3.a fftw3 REQUIRED)
find_library(WAVEFFT_FFTW_LONG_DOUBLE NAMES libfftw3l.a fftw3l REQUIRED)

# The checker does not link wavefft: a program chooses between `wavefft` and `wavefft_core`.
file(GLOB checker_sources CONFIGURE_DEPENDS checker/*.cpp)
add_library(wavefft_test_checker STATIC ${checker_sources})
target_include_directories(wavefft_test_checker PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(wavefft_test_checker SYSTEM PRIVATE ${WAVEFFT_FFTW_INCLUDE_DIR})
target_link_libraries(wavefft_test_checker
  PUBLIC wavefft_client_common GTest::gtest Threads::Threads
  PRIVATE ${WAVEFFT_FFTW_DOUBLE} ${WAVEFFT_FFTW_LONG_DOUBLE})

file(READ data/reported-cases.txt reported_cases)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS data/reported-cases.txt)
configure_file(data/reported_cases.h.in reported_cases.h @ONLY)

# Little time goes into the tests' own code, but much into optimising it.
add_compile_options(-O0)

# Proves that the public headers are C99.
add_library(wavefft_c_client OBJECT c_client.c)
target_link_libraries(wavefft_c_client PRIVATE wavefft)
target_compile_options(wavefft_c_client PRIVATE -pedantic-errors -Wstrict-prototypes)
set_target_properties(wavefft_c_client PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

# And that the C++ layer is C++11.
file(CONFIGURE OUTPUT cxx11_client.cpp CONTENT "#include <wavefft/wavefft.hpp>\ntemplate class wavefft::buffer<float>;\n")
add_library(wavefft_cxx11_client OBJECT ${CMAKE_CURRENT_BINARY_DIR}/cxx11_client.cpp)
target_link_libraries(wavefft_cxx11_client PRIVATE wavefft)
target_compile_options(wavefft_cxx11_client PRIVATE -pedantic-errors)
set_target_properties(wavefft_cxx11_client PROPERTIES CXX_STANDARD 11)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(WAVEFFT_PLATFORM STREQUAL "none")
  list(FILTER sources EXCLUDE REGEX "(stream|gpu_lifetime)_test.cpp$")
endif()
list(FILTER sources EXCLUDE REGEX "cufft_test.cpp$")
add_executable(wavefft-tests ${sources})
if(WAVEFFT_PLATFORM STREQUAL "nvidia")
  target_sources(wavefft-tests PRIVATE cufft_test.cpp)
  target_link_libraries(wavefft-tests PRIVATE CUDA::cufft)
endif()
target_include_directories(wavefft-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wavefft-tests
  PRIVATE wavefft_c_client wavefft_test_checker wavefft_device_reduce wavefft wavefft_gpu_api CLI11::CLI11)
add_test(NAME wavefft-tests COMMAND wavefft-tests)
set_tests_properties(wavefft-tests PROPERTIES RUN_SERIAL ON)

add_library(wavefft_no_cache OBJECT support/no_cache.cpp)
link_libraries(wavefft_no_cache)

foreach(suite draw planner formats runtime simulator offline fuzz mpi recipes)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${suite}/CMakeLists.txt)
    add_subdirectory(${suite})
  endif()
endforeach()
