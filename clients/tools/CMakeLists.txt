add_library(wavefft_tuner OBJECT tuner.cpp)
target_link_libraries(wavefft_tuner PUBLIC wavefft_timing)
set(libraries wavefft_tuner wavefft_core CLI11::CLI11)
# The option parser is slow to optimise, and never timed.
set_source_files_properties(tune_main.cpp cache_main.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(wavefft-tune tune_main.cpp)
target_link_libraries(wavefft-tune PRIVATE ${libraries})
add_test(NAME tune COMMAND wavefft-tune --suite ${PROJECT_SOURCE_DIR}/clients/bench/smoke-suite.txt --shapes 3)
set_tests_properties(tune PROPERTIES PASS_REGULAR_EXPRESSION "wavefft-tuning 1\n" FAIL_REGULAR_EXPRESSION "WRONG")

configure_file(report.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/wavefft-report COPYONLY)
configure_file(report-suite.txt ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/report-suite.txt COPYONLY)
install(TARGETS wavefft-tune)
install(PROGRAMS report.sh TYPE BIN RENAME wavefft-report)
install(FILES report-suite.txt DESTINATION ${CMAKE_INSTALL_BINDIR}/../share/wavefft)

if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  add_executable(wavefft-cache cache_main.cpp)
  target_link_libraries(wavefft-cache PRIVATE ${libraries})
  install(TARGETS wavefft-cache)
  add_test(NAME offline.cache COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_cache.sh $<TARGET_FILE:wavefft-cache>
    $<IF:$<STREQUAL:${WAVEFFT_PLATFORM},amd>,gfx90a,sm_90>)
endif()
