find_package(Boost CONFIG REQUIRED COMPONENTS context)

set(WAVEFFT_SIMULATOR_COMPILER ${CMAKE_CXX_COMPILER} CACHE STRING
  "Compiles the simulator's kernels. Clang is over twice as quick as GCC")

set(sanitizers -fsanitize=address,undefined)
set(kernel_flags -std=c++17 -DWAVEFFT_SIMULATOR -O0 -ffp-contract=off -pipe -shared -fPIC -fvisibility=hidden ${sanitizers}
  -fno-sanitize-recover=all)
if(WAVEFFT_SIMULATOR_COMPILER MATCHES clang)
  # GCC's runtime lacks the check of functions. An inline check between a call and its result makes Clang at -O0 lose
  # the second of a returned pair of halves.
  list(APPEND kernel_flags -fno-sanitize=function -fsanitize-address-outline-instrumentation)
endif()
list(JOIN kernel_flags " " kernel_flags)

add_library(wavefft_simulator OBJECT fibers.cpp native_kernels.cpp simulated_device.cpp)
target_compile_options(wavefft_simulator PRIVATE -O2)
target_link_libraries(wavefft_simulator PUBLIC wavefft_client_common wavefft_gpu_api Boost::context)
set_source_files_properties(native_kernels.cpp PROPERTIES COMPILE_DEFINITIONS
  "SIMULATOR_COMPILER=\"${WAVEFFT_SIMULATOR_COMPILER}\";SIMULATOR_FLAGS=\"${kernel_flags}\";\
SIMULATOR_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}\";LIBRARY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}/library/src\"")
set(libraries wavefft_simulator wavefft_core wavefft_checker GTest::gtest_main)

# Only the kernels are instrumented. They find the sanitizers' runtimes and prelude.h's symbols in the program.
add_executable(wavefft-simulator-tests fibers_test.cpp kernels_test.cpp)
target_link_libraries(wavefft-simulator-tests PRIVATE wavefft_draw ${libraries})
target_link_options(wavefft-simulator-tests PRIVATE ${sanitizers})
set_target_properties(wavefft-simulator-tests PROPERTIES ENABLE_EXPORTS ON)

# A program of its own, because AddressSanitizer's allocator slows the planner.
add_executable(wavefft-schedule-tests efforts_test.cpp schedules_test.cpp)
target_link_libraries(wavefft-schedule-tests PRIVATE ${libraries})

add_gtests(simulator.kernels wavefft-simulator-tests LABELS simulator)
add_gtests(simulator.schedules wavefft-schedule-tests LABELS simulator)
