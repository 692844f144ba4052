// What the setters of whole operators refuse.
#include "tests/helpers/refusals.h"

namespace wavefft::client {
namespace {

constexpr auto in = wavefft_side_input, out = wavefft_side_output;
constexpr auto real = wavefft_values_real;

TEST(OperatorStatus, NullHandles) {
  for (const rocfft_status status :
       {wavefft_problem_set_resampling(nullptr, 0, 1), wavefft_problem_set_factor(nullptr, in, real),
        wavefft_problem_set_factor_axis_stride(nullptr, in, 0, 1),
        wavefft_problem_set_factor_loop_stride(nullptr, in, 0, 1), wavefft_problem_set_accumulate(nullptr, 1),
        wavefft_problem_set_spectrum_values(nullptr, real), wavefft_problem_add_channels(nullptr, in, 2, 1),
        wavefft_problem_set_energy(nullptr, 1), wavefft_problem_set_format(nullptr, in, wavefft_format_half),
        wavefft_execution_info_set_factor(nullptr, in, nullptr),
        wavefft_execution_info_set_energy(nullptr, nullptr, nullptr)})
    EXPECT_TRUE(invalid(status, "is NULL"));
}

TEST(OperatorStatus, ASetterThatFailsChangesNothing) {
  const Case transform = parse_case("forward f32 op 8"),
             filter = parse_case("convolve f32 op 8 inputs:2 ofactor=real");
  wavefft::problem plain = describe(transform), convolution = describe(filter);
  EXPECT_TRUE(throws([&] { plain.set_resampling(0, 9); }, "the longer transform"));
  EXPECT_TRUE(throws([&] { plain.set_resampling(0, 0); }, "length is 0"));
  EXPECT_TRUE(throws([&] { plain.set_factor(in, static_cast<wavefft_values>(3)); }, "values is 3"));
  EXPECT_TRUE(throws([&] { plain.set_factor_axis_stride(in, 0, 1); }, "the input has no factor"));
  EXPECT_TRUE(throws([&] { plain.add_channels(out, 2, 8); }, "has no spectrum"));
  EXPECT_TRUE(throws([&] { plain.set_energy(true); }, "has no spectrum"));
  EXPECT_TRUE(throws([&] { convolution.set_resampling(0, 4); }, "no side with frequencies"));
  EXPECT_TRUE(throws([&] { convolution.add_channels(in, 2, 8); }, "has channels already"));
  EXPECT_TRUE(throws([&] { convolution.add_channels(out, 0, 8); }, "count is 0"));
  EXPECT_TRUE(throws([&] { convolution.set_factor_loop_stride(out, 0, 8); }, "the other side's channels",
                     rocfft_status_invalid_strides));
  for (const auto& [problem, described] : {std::pair{&transform, &plain}, {&filter, &convolution}}) {
    Trial trial(*problem);
    wavefft::plan(*described).execute(trial.in()[0], trial.out()[0], trial.make_info());
    EXPECT_NO_THROW(trial.verify());
  }
}

TEST(OperatorStatus, WhatDoesNotGoTogether) {
  constexpr auto array_type = rocfft_status_invalid_array_type;
  EXPECT_TRUE(unplannable("real-forward f32 op 8 ifactor=complex", array_type, "factor must be real"));
  EXPECT_TRUE(unplannable("forward f32 ip 8 accumulate", failure, "accumulated in place"));
  EXPECT_TRUE(
      unplannable("forward f32 op 8/s1,0 accumulate", rocfft_status_invalid_strides, "overlaps itself"));
  EXPECT_TRUE(unplannable("forward f32 op 8 loop:5000/s8,0 accumulate", rocfft_status_invalid_distance,
                          "4096 turns"));
  EXPECT_TRUE(unplannable("forward f64 op 8 iformat=f16", failure, "mixed with double"));
  EXPECT_TRUE(unplannable("forward f32 ip 8 iformat=f16", failure, "one format"));
  EXPECT_TRUE(unplannable("forward f32 op dct2:8/r4", failure, "give it a window"));
  EXPECT_TRUE(unplannable("forward f32 op 8/f36028797018963968,0 ifactor=real", rocfft_status_invalid_strides,
                          "input's factor stride"));
  EXPECT_TRUE(unplannable("real-convolve f32 op dct2:8 8", invalid_arg_value, "must be a Fourier axis"));
  EXPECT_TRUE(unplannable("convolve f32 op 8 inputs:2 energy", failure, "one input channel"));
  EXPECT_TRUE(unplannable("convolve f32 ip 8 outputs:2", failure, "as many channels"));
  EXPECT_TRUE(unplannable("convolve f32 op 8 outputs:2/s0,4 accumulate", rocfft_status_invalid_distance,
                          "overlaps itself"));
  EXPECT_TRUE(unplannable(
      describe(parse_case("real-convolve f32 op dct2:8")).set_spectrum_values(wavefft_values_complex),
      array_type, "must be real"));
  EXPECT_TRUE(unplannable(describe(parse_case("forward f32 op 8/o2+2")).set_resampling(0, 4),
                          invalid_arg_value, "take no window"));
  EXPECT_TRUE(unplannable(describe(with_sources(parse_case("forward f32 op 8 accumulate"))), failure,
                          "store callback"));
}

TEST(OperatorStatus, AnExecutionNeedsEveryArray) {
  const Case problem = parse_case("convolve f32 op 16 ofactor=complex energy");
  const wavefft::plan plan(describe(problem));
  Trial trial(problem);
  const auto refuses = [&](const execution_info& info, const char* words) {
    return throws([&] { plan.execute(trial.in()[0], trial.out()[0], info); }, words);
  };
  const void* const its_weights = trial.pointers(weights)[0];
  EXPECT_TRUE(refuses(trial.make_info().set_factor(out, nullptr), "needs the output's factor"));
  EXPECT_TRUE(refuses(trial.make_info().set_factor(out, trial.out()[0]), "factor overlaps out_buffer[0]"));
  EXPECT_TRUE(refuses(trial.make_info().set_energy(its_weights, nullptr), "needs the array of energies"));
  EXPECT_TRUE(refuses(trial.make_info().set_energy(its_weights, static_cast<double*>(trial.in()[0])),
                      "energies overlaps in_buffer[0]"));
  EXPECT_NO_THROW(trial.verify_nothing_ran());
}

// A factor is packed along the axes and shared along the loops, and spectra are a row-major matrix.
TEST(OperatorStatus, TheDefaultStrides) {
  wavefft::problem problem(wavefft_kind_real_convolution, rocfft_precision_single);
  problem.add_axis(6, 1, 1)
      .add_axis(5, 6, 6)
      .add_channels(in, 2, 30)
      .add_channels(out, 3, 30)
      .add_loop(2, 60, 90);
  Trial trial(parse_case("real-convolve f32 op 6 5 inputs:2 outputs:3/s0,30,40/f0,0 loop:2 ofactor=real"));
  wavefft::plan(problem.set_factor(out, real)).execute(trial.in()[0], trial.out()[0], trial.make_info());
  EXPECT_NO_THROW(trial.verify());
}

}  // namespace
}  // namespace wavefft::client
