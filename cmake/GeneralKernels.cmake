# Builds the folder wavefft-support, which is installed beside the library. It has the program that compiles in the
# background, and the general kernels for each architecture.
set(support ${CMAKE_CURRENT_BINARY_DIR}/wavefft-support)
set(installed_support ${CMAKE_INSTALL_LIBDIR}/wavefft-support)

# From an archive, the linker takes only what the program uses.
add_library(wavefft_archive STATIC $<TARGET_OBJECTS:wavefft_core>)
add_executable(wavefft-compiler compiler/main.cpp)
target_include_directories(wavefft-compiler PRIVATE src)
target_link_libraries(wavefft-compiler PRIVATE wavefft_archive Threads::Threads ${CMAKE_DL_LIBS} wavefft_gpu_api)
target_link_options(wavefft-compiler PRIVATE LINKER:--as-needed)
set_target_properties(wavefft-compiler PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${support}$<0:>)
install(TARGETS wavefft-compiler DESTINATION ${installed_support})

set(WAVEFFT_KERNEL_TARGETS "" CACHE STRING
  "Architectures whose general kernels come with the library, or none; if empty, GPU_TARGETS or the known ones")
set(named ${WAVEFFT_KERNEL_TARGETS})
if(NOT named AND WAVEFFT_PLATFORM STREQUAL "amd")
  set(named ${GPU_TARGETS} ${AMDGPU_TARGETS})
  list(TRANSFORM named REPLACE ":.*" "")
endif()
if(named)
  set(targets ${named})
else()
  set(family sm_)
  set(cards)
  if(WAVEFFT_PLATFORM STREQUAL "amd")
    set(family gfx)
    include(${scripts}/AmdTargets.cmake)
    wavefft_local_amd_targets(cards)
  endif()
  file(GLOB targets src/target/architectures/${family}*.h)
  list(TRANSFORM targets REPLACE ".*/(.+)\\.h" "\\1")
  list(APPEND targets ${cards})
endif()
list(REMOVE_DUPLICATES targets)
list(REMOVE_ITEM targets none)

# hipRTC compiles on one thread, so each architecture is several commands.
set(shares 4)
math(EXPR last_share "${shares} - 1")
set(stamps)
foreach(target IN LISTS targets)
  # The toolchain need not know an architecture that nobody has named.
  set(unless_unknown "\"$0\" probe ${target} 2> /dev/null || exit 0; ")
  if(named)
    set(unless_unknown "")
  endif()
  foreach(share RANGE ${last_share})
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/general-${target}-${share}.stamp)
    add_custom_command(OUTPUT ${stamp}
      COMMAND sh -c "${unless_unknown}\"$0\" ship ${target} ${share} ${shares}" $<TARGET_FILE:wavefft-compiler>
      COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
      DEPENDS ${kernel_headers} src/codegen/general_kernels.cpp
      COMMENT "Compiling general kernels for ${target}" VERBATIM)
    list(APPEND stamps ${stamp})
  endforeach()
  install(DIRECTORY ${support}/${target} DESTINATION ${installed_support} OPTIONAL)
endforeach()
add_custom_target(wavefft_general_kernels ALL DEPENDS ${stamps})
add_dependencies(wavefft_general_kernels wavefft-compiler)
