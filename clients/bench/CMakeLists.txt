find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_library(wavefft_contenders STATIC contender.cpp timing.cpp)

# Static where possible, so that the benchmark also runs on a GPU node without FFTW.
foreach(name fftw3_threads fftw3f_threads fftw3 fftw3f)
  find_library(WAVEFFT_BENCH_${name} NAMES lib${name}.a ${name})
  list(APPEND fftw ${WAVEFFT_BENCH_${name}})
endforeach()
find_path(WAVEFFT_BENCH_FFTW_INCLUDE fftw3.h)
if(WAVEFFT_BUILD_CLIENTS AND WAVEFFT_BENCH_FFTW_INCLUDE AND NOT fftw MATCHES "NOTFOUND")
  target_sources(wavefft_contenders PRIVATE fftw.cpp)
  target_include_directories(wavefft_contenders SYSTEM PRIVATE ${WAVEFFT_BENCH_FFTW_INCLUDE})
else()
  set(fftw "")
  target_compile_definitions(wavefft_contenders PRIVATE WAVEFFT_NO_FFTW)
endif()
target_link_libraries(wavefft_contenders PUBLIC wavefft_device_reduce wavefft wavefft_gpu_api ${fftw} Threads::Threads)

add_executable(wavefft-bench benchmark.cpp main.cpp options.cpp report.cpp supervisor.cpp token.cpp)
add_executable(wavefft-bench-extended extended_main.cpp)
target_link_libraries(wavefft-bench PRIVATE wavefft_contenders CLI11::CLI11)
target_link_libraries(wavefft-bench-extended PRIVATE wavefft_contenders CLI11::CLI11)
# The option parser is slow to optimise, and never timed.
set_source_files_properties(options.cpp extended_main.cpp PROPERTIES COMPILE_OPTIONS -O0)

if(WAVEFFT_PLATFORM STREQUAL "nvidia")
  find_package(CUDAToolkit REQUIRED)
  target_sources(wavefft_contenders PRIVATE peer_nvidia.cpp)
  target_link_libraries(wavefft_contenders PRIVATE CUDA::cufft CUDA::cublas)
elseif(WAVEFFT_PLATFORM STREQUAL "amd")
  target_sources(wavefft_contenders PRIVATE peer_amd.cpp)
  target_link_libraries(wavefft_contenders PRIVATE ${CMAKE_DL_LIBS})
  # Otherwise the program holds its own copies of std::cerr and its kin, which an isolated library cannot see.
  target_compile_options(wavefft_contenders PUBLIC -fPIC)
endif()

set(suite ${CMAKE_CURRENT_SOURCE_DIR}/smoke-suite.txt)
add_test(NAME bench.peer COMMAND wavefft-bench --suite ${suite})
add_test(NAME bench.no_peer COMMAND wavefft-bench --suite ${suite} --no-peer --plan-times --csv -)
add_test(NAME bench.fftw COMMAND wavefft-bench --length 16 32 -t 2 -o --fftw --threads 2)
set(token real_inverse_len_6_10_double_op_batch_2_istride_6_1_HP_ostride_10_1_R_idist_40_odist_60_ioffset_1_2_ooffset_0_0)
add_test(NAME bench.token COMMAND wavefft-bench --token ${token})
set_tests_properties(bench.token PROPERTIES
  PASS_REGULAR_EXPRESSION "Token: ${token}\n" FAIL_REGULAR_EXPRESSION "FAILED|MISMATCH")
add_test(NAME bench.extended COMMAND wavefft-bench-extended "real-convolve f32 op 16 12 loop:3" "convolve f64 op 15"
  "copy f32 ip 300 20 to=1,0" "copy f64 op 99 ireal" "inverse f64 op 16/i4+4c 8" "r2r f32 op dct2:64 loop:3")
add_test(NAME bench.refusal COMMAND wavefft-bench --length 8 --istride 1 --ostride 2)
set_tests_properties(bench.refusal PROPERTIES PASS_REGULAR_EXPRESSION "FAILED: .*stride")
add_test(NAME bench.too_big COMMAND wavefft-bench --length 1073741824 -b 512 --double)
set_tests_properties(bench.too_big PROPERTIES PASS_REGULAR_EXPRESSION "\nSKIPPED: ")
