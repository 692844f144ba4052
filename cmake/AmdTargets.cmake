# Chooses the AMD architectures for the clients' device code. The library needs none: it compiles at run time.
include_guard(GLOBAL)

# Sets `result` to those of the architectures for which hipcc compiles a rocPRIM kernel. An empty file would not do:
# an old rocPRIM fails on some cards that its compiler knows.
function(wavefft_probe_amd_targets result hipcc)
  set(folder ${PROJECT_BINARY_DIR}/CMakeFiles/amd-targets)
  file(WRITE ${folder}/probe.cpp [[
#include <hip/hip_runtime.h>
#include <rocprim/block/block_reduce.hpp>
__global__ void sum(float* x) { rocprim::block_reduce<float, 256>().reduce(x[threadIdx.x], *x); }
]])
  # The commands of a pipeline run at once. Each writes to a log, as none reads its input.
  set(commands)
  foreach(target IN LISTS ARGN)
    list(APPEND commands COMMAND sh -c "HIP_PLATFORM=amd \"$@\" > ${target}.log 2>&1" sh
      ${hipcc} -x hip --offload-arch=${target} --cuda-device-only -std=c++17 -O2 -c probe.cpp -o ${target}.o)
  endforeach()
  execute_process(${commands} WORKING_DIRECTORY ${folder} RESULTS_VARIABLE statuses)

  set(taken)
  foreach(target status IN ZIP_LISTS ARGN statuses)
    if(status EQUAL 0)
      list(APPEND taken ${target})
    endif()
  endforeach()
  if(NOT taken)
    file(READ ${folder}/gfx90a.log log)
    message(FATAL_ERROR "${hipcc} cannot compile a rocPRIM kernel for any architecture. If rocPRIM is missing, install "
      "rocprim-dev or rocprim-devel (AMD's packages), or librocprim-dev (Debian's). The library alone needs neither: "
      "-DWAVEFFT_BUILD_CLIENTS=OFF -DWAVEFFT_BUILD_TOOLS=OFF. For gfx90a it said:\n${log}")
  endif()
  set(${result} ${taken} PARENT_SCOPE)
endfunction()

# Sets `result` to the architectures of this machine's cards.
function(wavefft_local_amd_targets result)
  find_program(WAVEFFT_AGENT_ENUMERATOR rocm_agent_enumerator
    HINTS ${hip_BIN_INSTALL_DIR} ENV ROCM_PATH /opt/rocm PATH_SUFFIXES bin)
  set(agents)
  if(WAVEFFT_AGENT_ENUMERATOR)
    # With no driver it may fail, which also means no cards.
    execute_process(COMMAND ${WAVEFFT_AGENT_ENUMERATOR} OUTPUT_VARIABLE output ERROR_QUIET TIMEOUT 20)
    # gfx000 is the CPU.
    string(REGEX MATCHALL "gfx[1-9][0-9a-f][0-9a-f]+" agents "${output}")
    list(REMOVE_DUPLICATES agents)
  endif()
  set(${result} ${agents} PARENT_SCOPE)
endfunction()

# Sets `result` to the user's choice, or else to the known architectures and this machine's, as far as hipcc takes them.
function(wavefft_amd_targets result hipcc)
  foreach(choice IN ITEMS GPU_TARGETS AMDGPU_TARGETS)
    if(${choice})
      set(${result} ${${choice}} PARENT_SCOPE)
      return()
    endif()
  endforeach()

  wavefft_local_amd_targets(cards)
  set(wanted gfx906 gfx908 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1101 gfx1102 gfx1151 gfx1200 gfx1201 ${cards})
  list(REMOVE_DUPLICATES wanted)

  # Another compiler or another card calls for another probe.
  file(REAL_PATH ${hipcc} compiler)
  file(TIMESTAMP ${compiler} modified UTC)
  set(question "${compiler};${modified};${wanted}")
  if(NOT question STREQUAL "${WAVEFFT_AMD_TARGETS_ASKED}")
    message(STATUS "Finding the AMD architectures that hipcc takes")
    wavefft_probe_amd_targets(taken ${hipcc} ${wanted})
    set(WAVEFFT_AMD_TARGETS_TAKEN "${taken}" CACHE INTERNAL "")
    set(WAVEFFT_AMD_TARGETS_ASKED "${question}" CACHE INTERNAL "")
  endif()

  # Not an error: it is often a processor's own graphics, beside the card that matters.
  foreach(card IN LISTS cards)
    if(NOT card IN_LIST WAVEFFT_AMD_TARGETS_TAKEN)
      message(WARNING "This ROCm cannot build the tools, tests and samples for this machine's ${card}, so they will not "
        "run on it. The reason is in ${PROJECT_BINARY_DIR}/CMakeFiles/amd-targets/${card}.log")
    endif()
  endforeach()
  set(${result} ${WAVEFFT_AMD_TARGETS_TAKEN} PARENT_SCOPE)
endfunction()
