add_executable(wavefft-format-tests released_test.cpp snapshot_test.cpp)
target_link_libraries(wavefft-format-tests PRIVATE wavefft_checker wavefft_core GTest::gtest_main)
target_compile_definitions(wavefft-format-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_gtests(formats wavefft-format-tests)

add_test(NAME formats.tools COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_tools.sh
  $<TARGET_FILE:wavefft-bench> $<TARGET_FILE:wavefft-tune>)
