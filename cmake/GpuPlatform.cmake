# Chooses the build's GPU platform from WAVEFFT_GPU. Sets WAVEFFT_PLATFORM to amd, nvidia or none, and defines
# the target wavefft_gpu_api: the GPU runtime, "device/hip/hip_api.h", and one of the macros WAVEFFT_GPU_AMD,
# WAVEFFT_GPU_NVIDIA and WAVEFFT_GPU_NONE.
include_guard(GLOBAL)

set(WAVEFFT_GPU auto CACHE STRING "GPU platform: auto, amd, nvidia or none")
set_property(CACHE WAVEFFT_GPU PROPERTY STRINGS auto amd nvidia none)

if(WAVEFFT_GPU STREQUAL "auto")
  # With both toolkits installed, the card in this machine decides. WSL2 shows NVIDIA's only by its driver.
  if(EXISTS /dev/nvidiactl OR EXISTS /usr/lib/wsl/lib/libcuda.so.1)
    set(platforms nvidia amd)
  else()
    set(platforms amd nvidia)
  endif()
  set(needed QUIET)
elseif(WAVEFFT_GPU MATCHES "^(amd|nvidia|none)$")
  set(platforms ${WAVEFFT_GPU})
  set(needed REQUIRED)
else()
  message(FATAL_ERROR "WAVEFFT_GPU is '${WAVEFFT_GPU}'; it must be auto, amd, nvidia or none")
endif()

add_library(wavefft_gpu_api INTERFACE)
set(WAVEFFT_PLATFORM none)
foreach(platform IN LISTS platforms)
  if(platform STREQUAL "amd")
    if(PROJECT_IS_TOP_LEVEL)
      # HIP's package would fill these with a guess, which could not then be told from the user's choice.
      set(GPU_TARGETS "" CACHE STRING "AMD architectures for the clients; if empty, the known ones and this machine's")
      set(AMDGPU_TARGETS "" CACHE STRING "The older name of GPU_TARGETS")
    endif()
    # HIP's package finds its own dependencies through the prefix path.
    list(APPEND CMAKE_PREFIX_PATH $ENV{ROCM_PATH} /opt/rocm)
    find_package(hip CONFIG ${needed})
    if(TARGET hip::amdhip64)
      # Up to ROCm 5.2, hipRTC is part of the HIP runtime.
      find_package(hiprtc CONFIG QUIET)
      # Not hip::host: it can bring in an old Clang's _Float16 conversions, whose calling convention is not GCC's.
      target_link_libraries(wavefft_gpu_api INTERFACE $<TARGET_NAME_IF_EXISTS:hiprtc::hiprtc> hip::amdhip64)
      target_compile_definitions(wavefft_gpu_api INTERFACE __HIP_PLATFORM_AMD__=1)
      set(WAVEFFT_PLATFORM amd)
      break()
    endif()
  elseif(platform STREQUAL "nvidia")
    # From 12.8 the CUDA runtime loads code by itself, so nothing links to the driver.
    find_package(CUDAToolkit 12.8 ${needed})
    if(CUDAToolkit_FOUND)
      # Not CUDA::nvrtc, which would bring the driver in.
      target_link_libraries(wavefft_gpu_api INTERFACE CUDA::cudart ${CUDA_nvrtc_LIBRARY})
      set(WAVEFFT_PLATFORM nvidia)
      break()
    endif()
  endif()
endforeach()

string(TOUPPER ${WAVEFFT_PLATFORM} platform)
target_compile_definitions(wavefft_gpu_api INTERFACE WAVEFFT_GPU_${platform})
target_include_directories(wavefft_gpu_api INTERFACE ${CMAKE_CURRENT_LIST_DIR}/../library/src)
message(STATUS "wavefft GPU platform: ${WAVEFFT_PLATFORM}")
