// What wavefft.h, wavefft.hpp and the additions to rocfft_transpose.h accept and refuse.
#include <cmath>

#include "common/device_memory.h"
#include "tests/helpers/refusals.h"

namespace wavefft::client {
namespace {

constexpr auto single = rocfft_precision_single;
constexpr auto invalid_dimensions = rocfft_status_invalid_dimensions;

TEST(ProblemStatus, NullHandles) {
  auto* plan = reinterpret_cast<rocfft_plan>(1);
  for (const rocfft_status status : {
           wavefft_problem_create(nullptr, wavefft_kind_copy, single, rocfft_placement_inplace),
           wavefft_problem_add_axis(nullptr, 1, 1, 1),
           wavefft_problem_add_loop(nullptr, 1, 1, 1),
           wavefft_problem_set_array_types(nullptr, rocfft_array_type_real, rocfft_array_type_real),
           wavefft_problem_set_scale(nullptr, 1),
           wavefft_problem_set_transform(nullptr, 0, wavefft_transform_dct1),
           wavefft_problem_set_window(nullptr, wavefft_side_input, 0, 1, 0, wavefft_storage_full),
           wavefft_problem_set_spectrum_axis_stride(nullptr, 0, 1),
           wavefft_problem_set_spectrum_loop_stride(nullptr, 0, 1),
           wavefft_problem_set_half_format(nullptr, wavefft_half_format_ieee),
           wavefft_problem_set_overwrite_input(nullptr, 1),
           wavefft_problem_set_callback_source(nullptr, wavefft_side_input, "x"),
           wavefft_plan_create(nullptr, nullptr),
           wavefft_plan_create(&plan, nullptr),
           wavefft_execution_info_set_spectrum(nullptr, nullptr),
           wavefft_execution_info_set_callback_data(nullptr, wavefft_side_input, nullptr),
       }) {
    EXPECT_TRUE(invalid(status, "is NULL"));
  }
  EXPECT_EQ(plan, nullptr);
  EXPECT_EQ(wavefft_problem_destroy(nullptr), success);
}

TEST(ProblemStatus, ASetterThatFailsChangesNothing) {
  wavefft::problem problem(wavefft_kind_real_forward, single);
  problem.add_axis(8, 1, 1);
  constexpr auto in = wavefft_side_input;
  constexpr auto full = wavefft_storage_full;
  EXPECT_TRUE(throws([&] { wavefft::problem(static_cast<wavefft_kind>(10), single); }, "kind is 10"));
  EXPECT_TRUE(throws([&] { problem.add_axis(0, 1, 1); }, "length is 0"));
  EXPECT_TRUE(
      throws([&] { problem.add_loop(2, PTRDIFF_MIN, 1); }, "in_stride is -", rocfft_status_invalid_strides));
  EXPECT_TRUE(throws([&] { problem.set_scale(NAN); }, "finite"));
  EXPECT_TRUE(
      throws([&] { problem.set_transform(1, wavefft_transform_dct2); }, "axis is 1", invalid_dimensions));
  EXPECT_TRUE(throws([&] { problem.set_transform(0, wavefft_transform_dct2); }, "real Fourier axis"));
  EXPECT_TRUE(throws([&] { problem.set_transform(0, static_cast<wavefft_transform>(9)); }, "transform is 9"));
  EXPECT_TRUE(throws([&] { problem.set_window(in, 0, 0, 0, full); }, "from 1 to the length"));
  EXPECT_TRUE(throws([&] { problem.set_window(in, 0, 5, 4, full); }, "last is 4"));
  EXPECT_TRUE(throws([&] { problem.set_window(in, 0, 2, SIZE_MAX, full); }, "first is 2"));
  EXPECT_TRUE(throws([&] { problem.set_spectrum_axis_stride(0, 1); }, "has no spectrum"));
  EXPECT_TRUE(throws([&] { problem.set_half_format(wavefft_half_format_bfloat16); }, "not half"));
  EXPECT_TRUE(throws([&] { problem.set_callback_source(in, ""); }, "empty"));

  Trial trial(parse_case("real-forward f32 op 8"));
  wavefft::plan(problem).execute(trial.in()[0], trial.out()[0]);
  EXPECT_NO_THROW(trial.verify());
}

TEST(ProblemStatus, Ranks) {
  wavefft::problem problem(wavefft_kind_complex_forward, single);
  EXPECT_TRUE(unplannable(problem, invalid_dimensions, "needs an axis"));
  for (int i = 0; i < 8; ++i) problem.add_axis(1 << 20, 1, 1).add_loop(1, 0, 0);
  EXPECT_TRUE(throws([&] { problem.add_axis(1, 1, 1); }, "the limit", invalid_dimensions));
  EXPECT_TRUE(throws([&] { problem.add_loop(1, 1, 1); }, "the limit", invalid_dimensions));
  EXPECT_TRUE(unplannable(problem, invalid_arg_value, "2^40 elements"));
  EXPECT_TRUE(unplannable("copy f32 op fft:4", invalid_dimensions, "loops only"));
}

TEST(ProblemStatus, WhatDoesNotGoTogether) {
  EXPECT_TRUE(unplannable("r2r f32 op dct2:8 8", invalid_arg_value, "axis 1 of a real_to_real"));
  EXPECT_TRUE(unplannable("r2r f32 op dct1:1", invalid_arg_value, "dct1 is not defined"));
  EXPECT_TRUE(unplannable("real-forward f32 op 8/o6+0", invalid_arg_value, "has only 5"));
  EXPECT_TRUE(unplannable("forward f32 ip 8/i2+2c", failure, "compactly"));
  EXPECT_TRUE(unplannable("forward f32 op 8 loop:2/s8,4", rocfft_status_invalid_distance, "overlaps itself"));
  EXPECT_TRUE(unplannable("real-inverse f32 op 8 4/s0,8 overwrite", rocfft_status_invalid_strides,
                          "may be overwritten"));
  EXPECT_TRUE(unplannable("convolve f32 op 8/s1,1,36028797018963968", rocfft_status_invalid_strides,
                          "spectrum stride"));
  EXPECT_TRUE(unplannable("copy f32 op 8 scale=2", failure, "cannot scale"));
  EXPECT_TRUE(unplannable("copy f32 ip 8 oplanar", failure, "array type in place"));
  EXPECT_TRUE(unplannable("copy f32 ip 8/s1,2", failure, "no padding"));
  EXPECT_TRUE(unplannable("copy f32 ip 4/s1,3 3/s5,1", failure, "no padding"));
  EXPECT_TRUE(unplannable("copy f32 ip 4/s1,-1", failure, "no padding"));
  EXPECT_TRUE(unplannable(describe(with_sources(parse_case("forward f32 op 8 iplanar"))), failure, "planar"));
  EXPECT_TRUE(
      unplannable(describe(with_sources(parse_case("copy f32 ip 4 4 to=1,0"))), failure, "a copy in place"));
  for (const auto& [kind, type] : {std::pair{wavefft_kind_complex_forward, rocfft_array_type_real},
                                   {wavefft_kind_complex_forward, rocfft_array_type_hermitian_planar},
                                   {wavefft_kind_real_convolution, rocfft_array_type_complex_interleaved}}) {
    EXPECT_TRUE(unplannable(
        wavefft::problem(kind, single).add_axis(4, 1, 1).set_array_types(type, rocfft_array_type_unset),
        rocfft_status_invalid_array_type, "the input of a"));
  }
}

TEST(ProblemStatus, AConvolutionNeedsItsSpectrum) {
  const Case problem = parse_case("convolve f32 op 16");
  const wavefft::plan plan(describe(problem));
  const Trial trial(problem);
  EXPECT_TRUE(throws([&] { plan.execute(trial.in()[0], trial.out()[0]); }, "needs the spectrum"));
  wavefft::execution_info info;
  info.set_spectrum(static_cast<char*>(trial.pointers(spectrum)[0]) + 1);
  EXPECT_TRUE(throws([&] { plan.execute(trial.in()[0], trial.out()[0], info); }, "not aligned"));
  EXPECT_NO_THROW(trial.verify_nothing_ran());
}

TEST(ProblemStatus, SourceText) {
  wavefft::problem problem(wavefft_kind_complex_forward, single);
  problem.add_axis(8, 1, 1).set_callback_source(
      wavefft_side_input, "\n__device__ float2 wavefft_load(void*, long long, void*) { return misspelt; }");
  if (uses_gpu()) {
    EXPECT_TRUE(unplannable(problem, invalid_arg_value, "misspelt"));
    EXPECT_TRUE(contains(wavefft_last_error(), "load callback"));
  } else {
    EXPECT_TRUE(unplannable(problem, failure, "need a GPU"));
  }
  EXPECT_EQ(wavefft_problem_set_callback_source(problem.get(), wavefft_side_input, nullptr), success);
  EXPECT_NO_THROW(wavefft::plan{problem});
}

TEST(ProblemDefaults, TheSpectrumIsPackedAndShared) {
  Trial trial(parse_case("real-convolve f32 op 10 6 loop:3"));
  const wavefft::plan plan(wavefft::problem(wavefft_kind_real_convolution, single)
                               .add_axis(10, 1, 1)
                               .add_axis(6, 10, 10)
                               .add_loop(3, 60, 60));
  plan.execute(trial.in()[0], trial.out()[0], trial.make_info());
  EXPECT_NO_THROW(trial.verify());
}

TEST(ProblemDefaults, ARealInverseReadsHalfOfAFullSpectrum) {
  const Case problem = parse_case("real-inverse f64 op 10 6/s10,10");
  const Trial trial(problem);
  const wavefft::plan plan(
      describe(problem).set_array_types(rocfft_array_type_complex_interleaved, rocfft_array_type_real));
  plan.execute(trial.in()[0], trial.out()[0]);
  EXPECT_NO_THROW(trial.verify());
}

TEST(Bfloat16, RoundsToNearestEvenAndKeepsNans) {
  // 1 + 2^-7, 1 + 3 * 2^-7 and NaN. Times 1.5, the first two lie half way between two values.
  const wavefft::buffer<uint16_t> values(std::vector<uint16_t>{0x3F81, 0x3F83, 0x7FFF, 0});
  wavefft::problem problem(wavefft_kind_complex_forward, rocfft_precision_half, rocfft_placement_inplace);
  problem.set_half_format(wavefft_half_format_bfloat16).add_axis(1, 1, 1).add_loop(2, 1, 1).set_scale(1.5);
  wavefft::plan(problem).execute(values.data());
  const std::vector<uint16_t> result = values.download();
  EXPECT_EQ(result[0], 0x3FC2);
  EXPECT_EQ(result[1], 0x3FC4);
  EXPECT_GT(result[2] & 0x7FFF, 0x7F80);
}

constexpr auto transposed = rocfft_transpose_status_success;

// The lengths of the line's first three dimensions, through rocfft_transpose.h. The fourth is the batch.
void expect_permuted(const std::string& line, const std::vector<size_t>& permutation, bool by_description) {
  const Case problem = parse_case(line);
  std::vector<size_t> lengths, in_strides, out_strides;
  for (size_t i = 0; i < permutation.size(); ++i) {
    lengths.push_back(problem.dimensions[i].length);
    in_strides.push_back(problem.dimensions[i].strides[input]);
    out_strides.push_back(problem.dimensions[permutation[i]].strides[output]);
  }
  rocfft_transpose_description description = nullptr;
  ASSERT_EQ(rocfft_transpose_description_create(&description), transposed);
  if (by_description) {
    ASSERT_EQ(
        rocfft_transpose_description_set_permutation(description, permutation.size(), permutation.data()),
        transposed);
  }
  rocfft_transpose_plan plan = nullptr;
  ASSERT_EQ(rocfft_transpose_plan_create(
                &plan, rocfft_transpose_precision_single,
                rocfft_transpose_array_type_complex_interleaved_to_complex_interleaved,
                problem.in_place ? rocfft_transpose_placement_inplace : rocfft_transpose_placement_notinplace,
                lengths.size(), lengths.data(), in_strides.data(), out_strides.data(), 0, 0,
                problem.dimensions.back().length, &description),
            transposed)
      << wavefft_last_error();
  EXPECT_EQ(rocfft_transpose_description_destroy(description), transposed);

  size_t bytes = 0;
  EXPECT_EQ(rocfft_transpose_plan_get_work_buffer_size(plan, &bytes), transposed);
  EXPECT_EQ(bytes != 0, problem.in_place) << line;
  const wavefft::buffer<char> work(bytes);
  const Trial trial(problem);
  Planes in = trial.in(), out = trial.out();
  rocfft_transpose_execution_info info = nullptr;
  ASSERT_EQ(rocfft_transpose_execution_info_create(&info), transposed);
  EXPECT_EQ(rocfft_transpose_execution_info_set_stream(info, nullptr), transposed);
  if (bytes != 0) {
    EXPECT_EQ(rocfft_transpose_execution_info_set_work_buffer(info, work.data(), bytes - 1), transposed);
    EXPECT_TRUE(refused(rocfft_transpose_execute(plan, in.data(), nullptr, info),
                        rocfft_transpose_status_failure, "work buffer has"));
    EXPECT_NO_THROW(trial.verify_nothing_ran());
  }
  EXPECT_EQ(rocfft_transpose_execution_info_set_work_buffer(info, work.data(), bytes), transposed);
  for (auto* const given : {info, rocfft_transpose_execution_info{}}) {
    trial.reset();
    EXPECT_EQ(rocfft_transpose_execute(plan, in.data(), problem.in_place ? nullptr : out.data(), given),
              transposed);
    EXPECT_NO_THROW(trial.verify()) << line;
  }
  EXPECT_EQ(rocfft_transpose_execution_info_destroy(info), transposed);
  EXPECT_EQ(rocfft_transpose_plan_destroy(plan), transposed);
}

TEST(TransposeAdditions, MoreDimensionsAndInPlace) {
  expect_permuted("copy f32 op 9 20 7 2 to=2,1,0,3", {2, 1, 0}, false);
  expect_permuted("copy f32 op 9 20 7 2 to=1,2,0,3", {1, 2, 0}, true);
  expect_permuted("copy f32 ip 300 270 2 to=1,0,2", {1, 0}, false);
}

TEST(TransposeAdditions, BadPermutations) {
  constexpr auto failed = rocfft_transpose_status_failure;
  rocfft_transpose_description description = nullptr;
  ASSERT_EQ(rocfft_transpose_description_create(&description), transposed);
  const std::array<size_t, 3> repeated{0, 1, 1}, sound{0, 2, 1}, sizes{2, 2, 2};
  EXPECT_TRUE(refused(rocfft_transpose_description_set_permutation(description, 3, repeated.data()), failed,
                      "is 0 1 1"));
  EXPECT_TRUE(refused(rocfft_transpose_description_set_permutation(description, 9, sound.data()), failed,
                      "dimensions is 9"));
  EXPECT_TRUE(refused(rocfft_transpose_description_set_permutation(description, 3, nullptr), failed,
                      "permutation is NULL"));
  EXPECT_TRUE(refused(rocfft_transpose_description_set_permutation(nullptr, 3, sound.data()), failed,
                      "description is NULL"));
  EXPECT_EQ(rocfft_transpose_description_set_permutation(description, 3, sound.data()), transposed);
  rocfft_transpose_plan plan = nullptr;
  EXPECT_TRUE(refused(rocfft_transpose_plan_create(&plan, rocfft_transpose_precision_single,
                                                   rocfft_transpose_array_type_real_to_real,
                                                   rocfft_transpose_placement_notinplace, 2, sizes.data(),
                                                   sizes.data(), sizes.data(), 0, 0, 1, &description),
                      failed, "permutes 3"));
  EXPECT_EQ(rocfft_transpose_description_destroy(description), transposed);
}

}  // namespace
}  // namespace wavefft::client
