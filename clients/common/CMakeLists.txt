# Neither library here links wavefft: a program chooses between `wavefft` and `wavefft_core`.
set(includes ${PROJECT_SOURCE_DIR}/library/include ${PROJECT_SOURCE_DIR}/library/src ${PROJECT_SOURCE_DIR}/clients)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wavefft_client_common STATIC ${sources})
target_include_directories(wavefft_client_common PUBLIC ${includes})

# For the clients' device code. CMake's HIP language does not work with Debian's ROCm, so the platform's
# compiler is called directly.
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
  set(compile ${compile} -std=c++17 -O2 ${include_flags})
endif()
set_property(GLOBAL PROPERTY wavefft_device_compiler ${compile})

# A library of one source file that uses device/for_each.h. Any further arguments are its other headers.
function(add_device_library name source)
  get_property(compile GLOBAL PROPERTY wavefft_device_compiler)
  set(common ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(compile)
    add_custom_command(OUTPUT ${name}.o
      COMMAND ${compile} -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${name}.o
      DEPENDS ${source} ${ARGN} ${common}/device/for_each.h ${common}/device_memory.h ${common}/status.h
      COMMENT "Building the device code of ${source}" VERBATIM)
    add_library(${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${name} PRIVATE wavefft_gpu_api)
  else()
    add_library(${name} STATIC ${source})
  endif()
  target_link_libraries(${name} PUBLIC wavefft_client_common)
endfunction()

add_device_library(wavefft_device_reduce device/device_reduce.cpp device_reduce.h)
