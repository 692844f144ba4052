set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_subdirectory(common)
add_subdirectory(bench)
add_subdirectory(tune)
if(WAVEFFT_BUILD_CLIENTS)
  add_subdirectory(samples)
  add_subdirectory(tests)
endif()
