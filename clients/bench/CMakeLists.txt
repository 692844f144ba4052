# The tuner links this with `wavefft_core`, so it does not link wavefft itself.
add_library(wavefft_timing STATIC timing.cpp timing_bed.cpp)
target_link_libraries(wavefft_timing PUBLIC wavefft_cases wavefft_device_reduce wavefft_gpu_api)

add_library(wavefft_contenders STATIC contender.cpp)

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
target_link_libraries(wavefft_contenders PUBLIC wavefft_timing wavefft ${fftw} Threads::Threads)

add_executable(wavefft-bench benchmark.cpp first_calls.cpp main.cpp options.cpp report.cpp supervisor.cpp token.cpp)
target_link_libraries(wavefft-bench PRIVATE wavefft_contenders CLI11::CLI11)
install(TARGETS wavefft-bench)
install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DATADIR}/wavefft FILES_MATCHING PATTERN *-suite.txt)
# The parsers are slow to optimise, and never timed.
set_source_files_properties(options.cpp token.cpp PROPERTIES COMPILE_OPTIONS -O0)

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

if(WAVEFFT_BUILD_CLIENTS)
  add_executable(wavefft-bench-staging staging_main.cpp)
  target_link_libraries(wavefft-bench-staging PRIVATE wavefft_client_common hip::hipfftw wavefft)

  add_device_library(wavefft_pointwise operators/pointwise.cpp operators/pointwise.h)
  add_executable(wavefft-bench-operators operators/main.cpp)
  target_link_libraries(wavefft-bench-operators PRIVATE wavefft_pointwise taylor_green_solver wavefft_contenders)
  add_test(NAME bench.operators COMMAND wavefft-bench-operators --small)
endif()

set(suite ${CMAKE_CURRENT_SOURCE_DIR}/smoke-suite.txt)
add_test(NAME bench.peer COMMAND wavefft-bench --suite ${suite})
add_test(NAME bench.no_peer COMMAND wavefft-bench --suite ${suite} --no-peer --plan-times --csv -)
add_test(NAME bench.first_calls COMMAND wavefft-bench --first-calls "short: r2c f32 op 100" "long: c2c f32 op 20011")
add_test(NAME bench.fftw COMMAND wavefft-bench --length 16 32 -t 2 -o --fftw --threads 2)
add_test(NAME bench.twins COMMAND wavefft-bench --twins "c2r f64 ip 9x5 batch=3" "c2c f32 op 8")
set_tests_properties(bench.twins PROPERTIES FAIL_REGULAR_EXPRESSION "FAILED|MISMATCH" PASS_REGULAR_EXPRESSION
  "\ntwin +c2c-inv f64 ip 9x5 batch=3 .*x complex\npacked +c2r f64 ip 9x5 batch=3 +[0-9.]+ +[0-9.]+\n$")
set(token real_inverse_len_6_10_double_op_batch_2_istride_6_1_HP_ostride_10_1_R_idist_40_odist_60_ioffset_1_2_ooffset_0_0)
add_test(NAME bench.token COMMAND wavefft-bench --token ${token})
set_tests_properties(bench.token PROPERTIES
  PASS_REGULAR_EXPRESSION "Token: ${token}\n" FAIL_REGULAR_EXPRESSION "FAILED|MISMATCH")
add_test(NAME bench.extended COMMAND wavefft-bench --print-plan "copy f32 ip 300 20 to=1,0" "c2c f32 op 8"
  "correlate f32 op 16/s-1,1,-1 each:2 misalign" "forward f32 op 2 3 2 3 2 oplanar"
  "real-convolve f32 op 8 dct2:6 outputs:2 energy ifactor=real accumulate oformat=f64")
add_test(NAME bench.refusal COMMAND wavefft-bench --length 8 --istride 1 --ostride 2)
set_tests_properties(bench.refusal PROPERTIES PASS_REGULAR_EXPRESSION "FAILED: .*stride")
add_test(NAME bench.too_big COMMAND wavefft-bench --length 1073741824 -b 512 --double)
set_tests_properties(bench.too_big PROPERTIES PASS_REGULAR_EXPRESSION "\nSKIPPED: ")

if(WAVEFFT_MPI)
  target_sources(wavefft-bench PRIVATE ranks.cpp)
  target_link_libraries(wavefft-bench PRIVATE MPI::MPI_C)
  add_mpi_test(bench.mpi.slabs 3 wavefft-bench --mpi transposed-slabs --length 20 24 30 -t 2 -o)
  add_mpi_test(bench.mpi.pencils 4 wavefft-bench --mpi pencils --length 20 24 30 -t 3 --double)
else()
  target_sources(wavefft-bench PRIVATE no_ranks.cpp)
endif()
