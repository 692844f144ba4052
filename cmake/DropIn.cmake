# Builds and installs librocfft and libhipfft, with ROCm's headers and CMake packages, and the launcher.
include(${scripts}/Declarations.cmake)

if(WAVEFFT_PLATFORM STREQUAL "none" AND NOT WAVEFFT_GPU STREQUAL "none")
  message(FATAL_ERROR "WAVEFFT_DROP_IN is on, but neither ROCm nor CUDA was found. Set ROCM_PATH, or ask for a "
    "drop-in that has only the CPU with -DWAVEFFT_GPU=none")
endif()

# The functions are real ones, and not a link to libwavefft or a dependency on it alone: only so does a program
# that is linked here record ROCm's soname, and run with either library.
function(write_forwarders output)
  set(soname libwavefft.so.${PROJECT_VERSION_MAJOR})
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/include/ OUTPUT_VARIABLE headers)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  list(TRANSFORM ARGN REPLACE "(.+)" "#include <\\1>\n" OUTPUT_VARIABLE includes)
  list(JOIN includes "" includes)
  wavefft_declared_functions(functions ${headers})
  set(definitions "")
  foreach(function IN LISTS functions)
    wavefft_function_name(name "${function}")
    string(REGEX MATCHALL " [A-Za-z0-9_]+[,)]" arguments "${function}")
    list(JOIN arguments "" arguments)
    string(REPLACE ")" "" arguments "${arguments}")
    string(APPEND definitions "${function} {\n  static const auto target = in_wavefft(${name}, \"${name}\");\n"
      "  return target(${arguments});\n}\n")
  endforeach()
  configure_file(${scripts}/forwarders.cpp.in ${output} @ONLY)
endfunction()

function(add_drop_in namespace name version)
  set(target wavefft_as_${name})
  write_forwarders(${name}_forwarders.cpp ${ARGN})
  add_library(${target} SHARED ${CMAKE_CURRENT_BINARY_DIR}/${name}_forwarders.cpp)
  add_library(${namespace}::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE wavefft ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--no-as-needed,--enable-new-dtags)
  if(WAVEFFT_PLATFORM STREQUAL "amd")
    target_link_libraries(${target} INTERFACE hip::host)
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name} VERSION 0.1 SOVERSION 0
    INSTALL_RPATH $ORIGIN CXX_VISIBILITY_PRESET default)

  install(TARGETS ${target} EXPORT ${name}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/${name})
  install(EXPORT ${name} NAMESPACE ${namespace}:: FILE ${name}-targets.cmake DESTINATION ${packages}/${name})
  string(TOUPPER ${name} upper_name)
  set(config ${CMAKE_CURRENT_BINARY_DIR}/package/${name}-config)
  configure_package_config_file(${scripts}/drop-in-config.cmake.in ${config}.cmake
    INSTALL_DESTINATION ${packages}/${name} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
  write_basic_package_version_file(${config}-version.cmake VERSION ${version} COMPATIBILITY SameMajorVersion)
  install(FILES ${config}.cmake ${config}-version.cmake DESTINATION ${packages}/${name})
endfunction()

add_drop_in(roc rocfft 1.0.32 rocfft/rocfft.h rocfft/rocfft_transpose.h)
add_drop_in(hip hipfft 1.0.18 hipfft/hipfft.h hipfft/hipfftXt.h hipfft/hipfftMp.h)
# As in ROCm: programs that link hipFFT alone also call rocfft_setup.
target_link_libraries(wavefft_as_hipfft PRIVATE wavefft_as_rocfft)
install(TARGETS wavefft_as_hipfftw EXPORT hipfft
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${CMAKE_INSTALL_INCLUDEDIR}/hipfft)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH bin_to_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${scripts}/wavefft-run.sh package/wavefft-run @ONLY)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/package/wavefft-run TYPE BIN)
install(DIRECTORY include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} PATTERN wavefft EXCLUDE)
