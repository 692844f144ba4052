# What the build recipes decide, mostly on mock machines. Nothing is built.
add_test(NAME recipes-run COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh ${PROJECT_SOURCE_DIR})

set(targets_test ${CMAKE_COMMAND} -E env "CMAKE_GENERATOR=${CMAKE_GENERATOR}" CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
  ${CMAKE_CURRENT_SOURCE_DIR}/targets_test.sh ${PROJECT_SOURCE_DIR} ${CMAKE_COMMAND})
add_test(NAME recipes-targets COMMAND ${targets_test})
if(WAVEFFT_PLATFORM STREQUAL "amd")
  add_test(NAME recipes-installed-rocm COMMAND ${targets_test}
    -Dhip_DIR=${hip_DIR} -DWAVEFFT_HIPCC=${WAVEFFT_HIPCC} "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
endif()
