// Problems of wavefft.h that have bricks, within one process.
#include "tests/helpers/expectations.h"
#include "tests/helpers/field_calls.h"

namespace wavefft::client {
namespace {

constexpr auto in_side = wavefft_side_input, out_side = wavefft_side_output;
using Floats = std::vector<float>;

problem real_copy() {
  problem copy(wavefft_kind_copy, rocfft_precision_single);
  copy.set_array_types(rocfft_array_type_real, rocfft_array_type_real);
  return copy;
}

TEST(Bricks, MayRunBackwardsBesideASideThatHasNone) {
  const buffer<float> in(Floats{1, 2, 3, 4, 5, 6}), out(6);
  const std::vector<ptrdiff_t> backwards{-1, 3};
  problem copy = real_copy();
  copy.add_loop(3, 1, 2).add_loop(2, 3, 1).add_brick(in_side, {0, 0}, {3, 2}, 0, backwards);
  plan(copy).start(in.data() + 2, out.data()).wait();
  EXPECT_EQ(out.download(), (Floats{3, 6, 2, 5, 1, 4}));
}

TEST(Bricks, HaveFactorsThatArePackedLikeThemselves) {
  // A type-II transform of two entries starts with twice their sum.
  problem sums(wavefft_kind_real_to_real, rocfft_precision_single);
  for (size_t axis = 0; axis < 2; ++axis)
    sums.add_axis(2, 0, 1)
        .set_transform(axis, wavefft_transform_dct2)
        .set_window(out_side, axis, 1, 0, wavefft_storage_compact);
  sums.set_factor(in_side, wavefft_values_real)
      .add_brick(in_side, {0, 0}, {1, 2}, 0)
      .add_brick(in_side, {1, 0}, {2, 2}, 0);
  const plan planned(sums);
  const buffer<float> in(Floats{1, 2, 3, 4}), factors(Floats{1, 10, 100, 1000}), out(1);
  std::array<void*, 2> from{in.data(), in.data() + 2};
  void* to = out.data();
  execution_info info;
  info.set_factor(in_side, factors.data());
  EXPECT_TRUE(invalid(rocfft_execute(planned.get(), from.data(), &to, info.get()),
                      "the plan needs the input's factor of brick 1"));
  info.set_brick_array(wavefft_array_input_factor, 1, factors.data() + 2);
  require_success(rocfft_execute(planned.get(), from.data(), &to, info.get()));
  EXPECT_FLOAT_EQ(out.download()[0], 4 * 4321);
}

TEST(Bricks, LeaveAFactorsDefaultStridesAsTheyWere) {
  const buffer<float> ones(Floats(6, 1)), factors(Floats{1, 2, 3, 4, 5, 6}), out(6);
  for (const bool has_brick : {false, true}) {
    problem product = real_copy();
    product.add_loop(3, 1, 1).add_loop(2, 3, 3).set_factor(in_side, wavefft_values_real);
    problem sums(wavefft_kind_real_to_real, rocfft_precision_single);
    sums.add_axis(3, 1, 1).add_axis(2, 3, 3).set_factor(in_side, wavefft_values_real);
    sums.set_transform(0, wavefft_transform_dct2).set_transform(1, wavefft_transform_dct2);
    const auto result = [&](problem& described) {
      plan(described).execute(ones.data(), out.data(), execution_info().set_factor(in_side, factors.data()));
      return out.download();
    };
    if (has_brick) {
      for (problem* described : {&product, &sums}) described->add_brick(in_side, {0, 0}, {3, 2}, 0);
    }
    EXPECT_EQ(result(product), (Floats{1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(result(product.set_factor_loop_stride(in_side, 0, 0)), (Floats{1, 1, 1, 4, 4, 4}));
    EXPECT_FLOAT_EQ(result(sums.set_factor_axis_stride(in_side, 0, 0))[0], 4 * 3 * (1 + 4));
  }
}

TEST(Bricks, MaySumALoopIntoOnePlace) {
  problem sum = real_copy();
  sum.add_loop(2, 1, 0).add_loop(3, 2, 0).set_accumulate(true).add_brick(out_side, {0, 0}, {2, 3}, 0, {1, 0});
  const buffer<float> in(Floats{1, 2, 3, 4, 5, 6}), out(Floats{10, 20});
  plan(sum).execute(in.data(), out.data());
  EXPECT_EQ(out.download(), (Floats{19, 32}));
}

TEST(Bricks, AConvolutionAsksForItsSpectrumTransposed) {
  if (uses_gpu()) GTEST_SKIP() << "it needs two devices";
  const plan planned(
      describe_bricks(on_one_rank(even_case("real-convolve f32 op 8 6 4 loop:3", 4, 4, 2), 2), 0));
  size_t elements = 0;
  for (const auto& [lower, upper, strides, device] : planned.spectrum_bricks(4)) {
    const auto extent = [&lower = lower, &upper = upper](size_t d) {
      return static_cast<ptrdiff_t>(upper[d] - lower[d]);
    };
    EXPECT_EQ(extent(2), 4);
    EXPECT_EQ(strides, (std::vector<ptrdiff_t>{1, extent(0), extent(0) * extent(1), 0}));
    elements += extent(0) * extent(1) * extent(2) * extent(3);
  }
  EXPECT_EQ(elements, 5 * 6 * 4 * 3);
  size_t count = 0;
  EXPECT_TRUE(invalid(wavefft_plan_get_spectrum_brick(planned.get(), 2, 4, &count, nullptr, nullptr, nullptr),
                      "brick is 2"));
  EXPECT_TRUE(refused(wavefft_plan_get_spectrum_brick(planned.get(), 0, 1, &count, nullptr, nullptr, nullptr),
                      rocfft_status_invalid_dimensions, "has 4 axes and loops"));
  EXPECT_TRUE(invalid(
      wavefft_plan_get_spectrum_brick_count(PlanHandle(parse_case("convolve f32 op 8")).fft(), &count),
      "not a convolution with bricks"));
}

TEST(BrickStatus, OfProblemsThatTheyCannotServe) {
  const auto status = [](const char* line, const std::function<void(FieldCase&)>& change) {
    FieldCase test = on_one_rank(even_case(line, 1, 1, 2));
    change(test);
    return status_of_planning(test);
  };
  EXPECT_TRUE(refused(status("forward f32 op 8", [](FieldCase& c) { c.problem.through = Through::source; }),
                      failure, "callbacks"));
  EXPECT_TRUE(refused(status("forward f32 ip 8", [](FieldCase& c) { c.problem.accumulates = true; }), failure,
                      "accumulated in place"));
  EXPECT_TRUE(invalid(status("forward f32 ip 8", [](FieldCase& c) { c.is_given[1] = false; }),
                      "both sides must have bricks"));
  EXPECT_TRUE(refused(status("forward f32 op 8",
                             [](FieldCase& c) {
                               c.problem.dimensions.resize(9, {1, true});
                             }),
                      rocfft_status_invalid_dimensions, "at most 8"));
  EXPECT_TRUE(refused(status("forward f32 op 8/i2+2c", [](FieldCase& c) { c.fields[0][1].upper[0] = 8; }),
                      failure, "the field's [0, 4)"));
  EXPECT_TRUE(refused(status("forward f32 op 8", [](FieldCase& c) { c.fields[0][1].strides[0] = 1UL << 63; }),
                      rocfft_status_invalid_strides, "2^56"));
}

TEST(BrickStatus, OfBadArguments) {
  const problem copy = real_copy();
  const size_t corner = 0;
  EXPECT_TRUE(invalid(wavefft_problem_add_brick(copy.get(), in_side, 1, &corner, nullptr, nullptr, 0),
                      "upper is NULL"));
  EXPECT_TRUE(invalid(wavefft_problem_add_brick(nullptr, in_side, 1, &corner, &corner, nullptr, 0),
                      "problem is NULL"));
  EXPECT_TRUE(invalid(wavefft_execution_info_set_brick_array(nullptr, wavefft_array_weights, 0, nullptr),
                      "info is NULL"));
  EXPECT_EQ(wavefft_problem_set_fortran_comm(copy.get(), 0), failure);  // MPI is absent, or not running
  int is_done = 0;
  EXPECT_TRUE(invalid(wavefft_execution_test(nullptr, &is_done), "execution is NULL"));
  EXPECT_EQ(wavefft_execution_wait(nullptr), success);
  wavefft_execution started = nullptr;
  EXPECT_TRUE(invalid(wavefft_execution_start(&started, nullptr, nullptr, nullptr, nullptr), "plan is NULL"));
  EXPECT_TRUE(invalid(wavefft_execution_start(&started, PlanHandle(parse_case("c2c f32 ip 8")).fft(), nullptr,
                                              nullptr, nullptr),
                      "in_buffer is NULL"));
}

}  // namespace
}  // namespace wavefft::client
