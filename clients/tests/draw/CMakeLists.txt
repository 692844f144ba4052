add_library(wavefft_draw OBJECT coverage.cpp draw.cpp)
target_link_libraries(wavefft_draw PUBLIC wavefft_checker)

add_executable(wavefft-draw-tests draw_test.cpp)
target_link_libraries(wavefft-draw-tests PRIVATE wavefft_draw wavefft_core GTest::gtest_main)
add_gtests(draw wavefft-draw-tests PROCESSORS 2)
