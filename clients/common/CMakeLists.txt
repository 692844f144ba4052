# Neither library here links wavefft: a program chooses between `wavefft` and `wavefft_core`.
set(includes ${PROJECT_SOURCE_DIR}/library/include ${PROJECT_SOURCE_DIR}/library/src ${PROJECT_SOURCE_DIR}/clients)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wavefft_client_common STATIC ${sources})
target_include_directories(wavefft_client_common PUBLIC ${includes})

# The clients' only device code. CMake's HIP language does not work with Debian's ROCm, so the platform's
# compiler is called directly.
set(device_source ${CMAKE_CURRENT_SOURCE_DIR}/device/device_reduce.cpp)
if(WAVEFFT_PLATFORM STREQUAL "amd")
  find_program(WAVEFFT_HIPCC hipcc HINTS ${hip_BIN_INSTALL_DIR} ENV ROCM_PATH /opt/rocm PATH_SUFFIXES bin REQUIRED)
  include(${PROJECT_SOURCE_DIR}/cmake/AmdTargets.cmake)
  wavefft_amd_targets(targets ${WAVEFFT_HIPCC})
  message(STATUS "wavefft clients' AMD architectures: ${targets}")
  list(TRANSFORM targets PREPEND --offload-arch=)
  set(compile ${CMAKE_COMMAND} -E env HIP_PLATFORM=amd ${WAVEFFT_HIPCC} -x hip ${targets} -fPIC -Wall -Wextra)
elseif(WAVEFFT_PLATFORM STREQUAL "nvidia")
  find_package(CUDAToolkit REQUIRED)
  set(compile ${CUDAToolkit_NVCC_EXECUTABLE} -x cu -arch=compute_75 -code=compute_75,sm_80,sm_90
    --expt-relaxed-constexpr -Xcompiler=-fPIC,-Wall,-Wextra)
endif()

if(compile)
  list(TRANSFORM includes PREPEND -I OUTPUT_VARIABLE include_flags)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/device_reduce.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${compile} -std=c++17 -O2 ${include_flags} -c ${device_source} -o ${object}
    DEPENDS ${device_source} device/for_each.h device_memory.h device_reduce.h status.h
    COMMENT "Building the clients' device code" VERBATIM)
  add_library(wavefft_device_reduce STATIC ${object})
  set_target_properties(wavefft_device_reduce PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(wavefft_device_reduce PRIVATE wavefft_gpu_api)
else()
  add_library(wavefft_device_reduce STATIC ${device_source})
endif()
target_link_libraries(wavefft_device_reduce PUBLIC wavefft_client_common)
