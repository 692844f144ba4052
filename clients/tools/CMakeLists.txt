add_library(wavefft_tuner OBJECT tuner.cpp)
target_link_libraries(wavefft_tuner PUBLIC wavefft_timing)
set(libraries wavefft_tuner wavefft_core CLI11::CLI11)
# The option parser is slow to optimise, and never timed.
set_source_files_properties(tune_main.cpp cache_main.cpp fit_main.cpp inspect_main.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(wavefft-tune tune_main.cpp)
target_link_libraries(wavefft-tune PRIVATE ${libraries})
add_test(NAME tune COMMAND wavefft-tune --suite ${PROJECT_SOURCE_DIR}/clients/bench/smoke-suite.txt --shapes 3)
set_tests_properties(tune PROPERTIES PASS_REGULAR_EXPRESSION "wavefft-tuning 1\n" FAIL_REGULAR_EXPRESSION "WRONG")

# Only those who refit the cost model need MINPACK and Boost.
find_package(Boost CONFIG QUIET)
find_path(CMINPACK_INCLUDE_DIR cminpack.h PATH_SUFFIXES cminpack-1)
find_library(CMINPACK_LIBRARY cminpack)
if(CMINPACK_INCLUDE_DIR AND CMINPACK_LIBRARY AND Boost_FOUND)
  set(weights ${PROJECT_SOURCE_DIR}/library/src/target/weights.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
  file(READ ${weights} text)
  string(REGEX MATCHALL "\n  double [a-z_]+" names "${text}")
  list(TRANSFORM names REPLACE "\n  double (.*)" "{\"\\1\", &Weights::\\1},\n")
  list(JOIN names "" text)
  file(CONFIGURE OUTPUT named_weights.inc CONTENT "${text}")

  add_executable(wavefft-fit fit_main.cpp)
  target_include_directories(wavefft-fit SYSTEM PRIVATE ${CMINPACK_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(wavefft-fit PRIVATE ${libraries} ${CMINPACK_LIBRARY} Boost::headers)
  add_test(NAME fit COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_fit.sh $<TARGET_FILE:wavefft-fit>
    ${CMAKE_CURRENT_SOURCE_DIR}/timings/h200.csv ${CMAKE_CURRENT_SOURCE_DIR}/timings/h100.csv)
endif()

configure_file(report.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wavefft-report COPYONLY)
configure_file(report-suite.txt ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/report-suite.txt COPYONLY)
install(TARGETS wavefft-tune)
install(PROGRAMS report.sh TYPE BIN RENAME wavefft-report)
install(FILES report-suite.txt DESTINATION ${CMAKE_INSTALL_BINDIR}/../share/wavefft)

if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  add_library(wavefft_code_object OBJECT code_object.cpp)
  target_link_libraries(wavefft_code_object PRIVATE wavefft_gpu_api wavefft_client_common)
  add_executable(wavefft-inspect inspect_main.cpp)
  target_link_libraries(wavefft-inspect PRIVATE wavefft_code_object wavefft_core wavefft_cases CLI11::CLI11)
  install(TARGETS wavefft-inspect)

  add_executable(wavefft-cache cache_main.cpp)
  target_link_libraries(wavefft-cache PRIVATE ${libraries})
  install(TARGETS wavefft-cache)
  add_test(NAME offline.cache COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_cache.sh $<TARGET_FILE:wavefft-cache>
    $<IF:$<STREQUAL:${WAVEFFT_PLATFORM},amd>,gfx90a,sm_90>)
endif()
