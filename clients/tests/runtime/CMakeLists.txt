add_executable(wavefft-runtime-tests changeover_test.cpp disk_cache_test.cpp failing_device_test.cpp gpu_awareness_test.cpp
  host_device_test.cpp kernel_cache_test.cpp several_devices_test.cpp work_area_test.cpp)
target_link_libraries(wavefft-runtime-tests PRIVATE wavefft_core wavefft_checker GTest::gtest_main)
add_gtests(runtime wavefft-runtime-tests TIMEOUT 120)
