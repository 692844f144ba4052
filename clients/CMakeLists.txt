set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH $ORIGIN/${bin_to_lib} ${CMAKE_INSTALL_RPATH})

# Adds a test that runs on several ranks, however few the processors, and also as root.
function(add_mpi_test name ranks target)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${MPIEXEC_PREFLAGS}
    $<TARGET_FILE:${target}> ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS mpi PROCESSORS ${ranks} TIMEOUT 900 ENVIRONMENT
    "OMPI_ALLOW_RUN_AS_ROOT=1;OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1;OMPI_MCA_rmaps_base_oversubscribe=1;\
PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe")
endfunction()

find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
if(WAVEFFT_BUILD_CLIENTS)
  find_package(GTest REQUIRED)
endif()

add_subdirectory(common)
add_subdirectory(cases)
add_subdirectory(bench)
add_subdirectory(tools)
if(WAVEFFT_BUILD_CLIENTS)
  add_subdirectory(samples)
  add_subdirectory(tests)
endif()
