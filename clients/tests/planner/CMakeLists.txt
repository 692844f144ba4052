add_executable(wavefft-planner-tests extended_test.cpp many_ranks_test.cpp schedules_test.cpp tables_test.cpp tuning_test.cpp)
target_link_libraries(wavefft-planner-tests PRIVATE wavefft_client_common wavefft_core GTest::gtest_main)
add_test(NAME planner COMMAND wavefft-planner-tests)
