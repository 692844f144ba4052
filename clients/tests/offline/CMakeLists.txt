if(WAVEFFT_PLATFORM STREQUAL "none")
  return()
endif()
find_package(CLI11 REQUIRED)
find_package(GTest REQUIRED)

add_library(wavefft_code_object OBJECT code_object.cpp)
target_link_libraries(wavefft_code_object PRIVATE wavefft_gpu_api)

add_executable(wavefft-offline main.cpp)
target_link_libraries(wavefft-offline PRIVATE wavefft_code_object wavefft_core wavefft_client_common CLI11::CLI11)

add_executable(wavefft-compiler-tests compiler_test.cpp)
target_link_libraries(wavefft-compiler-tests PRIVATE wavefft_code_object wavefft_core wavefft_client_common GTest::gtest_main)

set(WAVEFFT_OTHER_HIPRTC "" CACHE FILEPATH
  "The libhiprtc.so of another ROCm, for the offline tests of gfx942 and gfx1100")

function(add_offline_test name preload)
  add_test(NAME offline.${name} COMMAND ${ARGN})
  set_tests_properties(offline.${name} PROPERTIES LABELS offline PROCESSORS 2)
  if(preload)
    set_tests_properties(offline.${name} PROPERTIES ENVIRONMENT LD_PRELOAD=${preload})
  endif()
endfunction()

set(sample wavefft-offline --suite ${CMAKE_CURRENT_SOURCE_DIR}/sample.txt
  --extended-suite ${CMAKE_CURRENT_SOURCE_DIR}/extended-sample.txt)
set(sources "real-forward f32 op 400 loop:10000" "r2r f64 op dct3:64 loop:10000")
set(callbacks wavefft-offline --callbacks "r2c f32 op 400 batch=10000" "c2c f64 op 65536 batch=16" ${sources})
add_offline_test(compiler "" wavefft-compiler-tests)
if(WAVEFFT_PLATFORM STREQUAL "nvidia")
  add_offline_test(sm_90 "" ${sample} --arch sm_90)
  add_offline_test(sm_90.callbacks "" wavefft-offline --callbacks ${sources} --arch sm_90)
  return()
endif()
add_offline_test(gfx90a "" ${sample} --arch gfx90a)
add_offline_test(gfx90a.callbacks "" ${callbacks} --arch gfx90a)
if(WAVEFFT_OTHER_HIPRTC OR hip_VERSION VERSION_GREATER_EQUAL 6)
  add_offline_test(gfx942 "${WAVEFFT_OTHER_HIPRTC}" ${sample} --arch gfx942)
  add_offline_test(gfx942.callbacks "${WAVEFFT_OTHER_HIPRTC}" ${callbacks} --arch gfx942)
  find_program(WAVEFFT_OBJDUMP NAMES llvm-objdump-15 llvm-objdump HINTS ${hip_DIR}/../../../llvm/bin REQUIRED)
  add_offline_test(gfx942.fusion "${WAVEFFT_OTHER_HIPRTC}" ${CMAKE_CURRENT_SOURCE_DIR}/check_fusion.sh
    $<TARGET_FILE:wavefft-offline> ${WAVEFFT_OBJDUMP})
  add_offline_test(gfx1100 "${WAVEFFT_OTHER_HIPRTC}" ${sample} --arch gfx1100)
endif()
if(WAVEFFT_OTHER_HIPRTC)
  add_offline_test(other_compiler ${WAVEFFT_OTHER_HIPRTC} wavefft-compiler-tests)
endif()
