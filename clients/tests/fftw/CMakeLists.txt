# One source with FFTW's own header, linked to FFTW, to libhipfftw, and to a host back end that stages its arrays.
find_library(WAVEFFT_FFTW_SINGLE NAMES libfftw3f.a fftw3f REQUIRED)
add_library(wavefft_fftw_draw OBJECT draw.cpp)
target_include_directories(wavefft_fftw_draw SYSTEM PRIVATE ${WAVEFFT_FFTW_INCLUDE_DIR})
target_compile_options(wavefft_fftw_draw PRIVATE -O1)

add_executable(wavefft-fftw-reference record.cpp)
target_link_libraries(wavefft-fftw-reference PRIVATE wavefft_fftw_draw ${WAVEFFT_FFTW_DOUBLE} ${WAVEFFT_FFTW_SINGLE})
add_library(wavefft_fftw_compare OBJECT compare.cpp)
target_link_libraries(wavefft_fftw_compare PRIVATE wavefft_client_common)
add_executable(wavefft-fftw-draw)
target_link_libraries(wavefft-fftw-draw PRIVATE wavefft_fftw_draw wavefft_fftw_compare hip::hipfftw wavefft)
add_library(wavefft_fftw_staging OBJECT staging_device.cpp)
target_link_libraries(wavefft_fftw_staging PRIVATE wavefft_client_common)
set(staged wavefft_fftw_staging wavefft_fftw_DOUBLE wavefft_fftw_SINGLE wavefft_core)
add_executable(wavefft-fftw-staged)
target_link_libraries(wavefft-fftw-staged PRIVATE wavefft_fftw_draw wavefft_fftw_compare ${staged})
foreach(name draw staged)
  add_test(NAME fftw.${name}
    COMMAND sh -c "'$<TARGET_FILE:wavefft-fftw-reference>' | '$<TARGET_FILE:wavefft-fftw-${name}>'")
endforeach()

add_test(NAME fftw.exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.sh ${CMAKE_C_COMPILER}
  ${WAVEFFT_FFTW_INCLUDE_DIR}/fftw3.h ${PROJECT_SOURCE_DIR}/library/include/hipfft/hipfftw.h $<TARGET_FILE:hip::hipfftw>)

add_library(wavefft_fftw_services OBJECT services_test.cpp)
target_link_libraries(wavefft_fftw_services PUBLIC wavefft_client_common GTest::gtest_main)
add_executable(wavefft-fftw-tests)
target_link_libraries(wavefft-fftw-tests PRIVATE wavefft_fftw_services hip::hipfftw wavefft)
if(NOT WAVEFFT_PLATFORM STREQUAL "none")
  target_sources(wavefft-fftw-tests PRIVATE managed_test.cpp)
  target_link_libraries(wavefft-fftw-tests PRIVATE wavefft_gpu_api)
endif()
add_gtests(fftw wavefft-fftw-tests)
add_executable(wavefft-fftw-staged-tests)
target_link_libraries(wavefft-fftw-staged-tests PRIVATE wavefft_fftw_services ${staged})
add_gtests(fftw_staged wavefft-fftw-staged-tests)

set(check_logs ${CMAKE_CURRENT_SOURCE_DIR}/check_logs.sh $<TARGET_FILE:wavefft-bench>)
add_test(NAME fftw.logs COMMAND ${check_logs} fftw_plan_r2r_2d $<TARGET_FILE:fft_fftw>)
add_test(NAME api.hipfft_logs COMMAND ${check_logs} hipfftMakePlan1d $<TARGET_FILE:wavefft-tests>
  --gtest_filter=HipfftLeniency.AHandleMayBePlannedAgain)
