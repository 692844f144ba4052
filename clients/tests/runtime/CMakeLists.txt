add_executable(wavefft-runtime-tests disk_cache_test.cpp failing_device_test.cpp gpu_awareness_test.cpp
  host_device_test.cpp kernel_cache_test.cpp several_devices_test.cpp stream_order_test.cpp work_area_test.cpp)
target_link_libraries(wavefft-runtime-tests PRIVATE wavefft_core wavefft_checker GTest::gtest_main)
add_gtests(runtime wavefft-runtime-tests TIMEOUT 120)

# It is a program of its own so that it is quick to build with ThreadSanitizer.
add_executable(wavefft-changeover-tests changeover_test.cpp)
target_link_libraries(wavefft-changeover-tests PRIVATE wavefft_core wavefft_cases GTest::gtest_main)
add_gtests(runtime wavefft-changeover-tests TIMEOUT 120)
