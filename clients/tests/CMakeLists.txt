include(GoogleTest)

# add_gtests(PREFIX TARGET [PROPERTY VALUE...]) registers each of a program's tests as PREFIX.Suite.Test.
# CTest asks for the list when it starts, so building runs nothing and needs no GPU.
function(add_gtests prefix target)
  gtest_discover_tests(${target} TEST_PREFIX ${prefix}. TEST_LIST ${prefix}_tests NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 PROPERTIES ${ARGN})
endfunction()

# Little time goes into the tests' own code, but much into optimising it.
add_compile_options(-O0)

# Proves that the public headers are C99.
add_library(wavefft_c_client OBJECT interface/c_client.c)
target_link_libraries(wavefft_c_client PRIVATE wavefft)
target_compile_options(wavefft_c_client PRIVATE -pedantic-errors -Wstrict-prototypes)
set_target_properties(wavefft_c_client PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

# And that the C++ layer is C++11.
file(CONFIGURE OUTPUT cxx11_client.cpp CONTENT "#include <wavefft/wavefft.hpp>\ntemplate class wavefft::buffer<float>;\n")
add_library(wavefft_cxx11_client OBJECT ${CMAKE_CURRENT_BINARY_DIR}/cxx11_client.cpp)
target_link_libraries(wavefft_cxx11_client PRIVATE wavefft)
target_compile_options(wavefft_cxx11_client PRIVATE -pedantic-errors)
set_target_properties(wavefft_cxx11_client PROPERTIES CXX_STANDARD 11)

file(READ accuracy/reported-cases.txt reported_cases)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS accuracy/reported-cases.txt)
configure_file(accuracy/reported_cases.h.in reported_cases.h @ONLY)

# The tests that use only the public interfaces are one program, which is easy to carry to a GPU.
file(GLOB sources CONFIGURE_DEPENDS accuracy/*.cpp cases/*.cpp interface/*.cpp)
add_executable(wavefft-tests ${sources} helpers/main.cpp lifetime/lifetime_test.cpp replays/hipfft_calls_test.cpp)
if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  target_sources(wavefft-tests PRIVATE lifetime/background_test.cpp lifetime/gpu_lifetime_test.cpp lifetime/stream_test.cpp)
endif()
if(WAVEFFT_PLATFORM STREQUAL "nvidia")
  target_sources(wavefft-tests PRIVATE replays/cufft_test.cpp)
  target_link_libraries(wavefft-tests PRIVATE CUDA::cufft)
endif()
target_include_directories(wavefft-tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wavefft-tests
  PRIVATE wavefft_c_client wavefft_checker wavefft_device_reduce wavefft wavefft_gpu_api CLI11::CLI11)
add_gtests(api wavefft-tests)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/run_alone.cmake)

# The other programs have the library's code in themselves, and so look for its files beside themselves.
if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  file(CREATE_LINK ../library/wavefft-support ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wavefft-support SYMBOLIC)
endif()

add_library(wavefft_no_cache OBJECT helpers/no_cache.cpp)
target_link_libraries(wavefft_no_cache PRIVATE wavefft_client_common)
link_libraries(wavefft_no_cache)

foreach(folder draw planner fftw formats runtime simulator offline fuzz mpi recipes)
  add_subdirectory(${folder})
endforeach()
