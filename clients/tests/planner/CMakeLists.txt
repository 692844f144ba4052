add_executable(wavefft-planner-tests extended_test.cpp many_ranks_test.cpp schedules_test.cpp tables_test.cpp tuning_test.cpp)
target_link_libraries(wavefft-planner-tests PRIVATE wavefft_cases wavefft_core GTest::gtest_main)
add_gtests(planner wavefft-planner-tests)
