// What planning accepts and refuses.
#include <cmath>
#include <random>
#include <set>

#include "cases/checker/check.h"
#include "common/device_memory.h"
#include "tests/helpers/expectations.h"

namespace wavefft::client {
namespace {

using Sizes = std::vector<size_t>;

const size_t* or_null(const Sizes& sizes) { return sizes.empty() ? nullptr : sizes.data(); }

// The arguments of a plan as they are, right or wrong.
struct Call {
  Sizes lengths{8};
  size_t batch = 1;
  rocfft_transform_type type = rocfft_transform_type_complex_forward;
  rocfft_result_placement placement = rocfft_placement_notinplace;
  rocfft_array_type in_type = rocfft_array_type_unset, out_type = rocfft_array_type_unset;
  Sizes in_strides{}, out_strides{}, in_offsets{}, out_offsets{};
  size_t in_distance = 0, out_distance = 0;

  // Also checks that every refusal stores NULL.
  [[nodiscard]] rocfft_status create() const {
    rocfft_plan_description description = nullptr;
    EXPECT_EQ(rocfft_plan_description_create(&description), success);
    EXPECT_EQ(rocfft_plan_description_set_data_layout(description, in_type, out_type, or_null(in_offsets),
                                                      or_null(out_offsets), in_strides.size(),
                                                      or_null(in_strides), in_distance, out_strides.size(),
                                                      or_null(out_strides), out_distance),
              success);
    auto* plan = reinterpret_cast<rocfft_plan>(description);
    const rocfft_status status = rocfft_plan_create(&plan, placement, type, rocfft_precision_single,
                                                    lengths.size(), lengths.data(), batch, description);
    EXPECT_EQ(plan != nullptr, status == success);
    if (status == success) rocfft_plan_destroy(plan);
    rocfft_plan_description_destroy(description);
    return status;
  }
};

constexpr size_t bit(int position) { return size_t{1} << position; }

TEST(PlanStatus, DimensionsLengthsAndBatch) {
  EXPECT_TRUE(refused(Call{{}}.create(), rocfft_status_invalid_dimensions, "dimensions is 0"));
  EXPECT_TRUE(refused(Call{{2, 2, 2, 2}}.create(), rocfft_status_invalid_dimensions, "dimensions is 4"));
  EXPECT_TRUE(invalid(Call{{0}}.create(), "lengths[0] is 0"));
  EXPECT_TRUE(invalid(Call{{4, 4, 0}}.create(), "lengths[2] is 0"));
  EXPECT_TRUE(invalid(Call{{4}, 0}.create(), "number_of_transforms is 0"));
}

TEST(PlanStatus, NullPointers) {
  const size_t length = 8;
  const auto create = [](rocfft_plan* plan, const size_t* lengths) {
    return rocfft_plan_create(plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                              rocfft_precision_single, 1, lengths, 1, nullptr);
  };
  rocfft_plan plan = nullptr;
  EXPECT_TRUE(invalid(create(nullptr, &length), "rocfft_plan_create: plan is NULL"));
  EXPECT_TRUE(invalid(create(&plan, nullptr), "lengths is NULL"));
  size_t bytes = 0;
  EXPECT_TRUE(refused(rocfft_plan_get_work_buffer_size(nullptr, &bytes), failure, "plan is NULL"));
  EXPECT_TRUE(invalid(rocfft_plan_get_print(nullptr), "plan is NULL"));
  ASSERT_EQ(create(&plan, &length), success);
  EXPECT_TRUE(invalid(rocfft_plan_get_work_buffer_size(plan, nullptr), "size_in_bytes is NULL"));
  EXPECT_EQ(rocfft_plan_destroy(plan), success);

  EXPECT_TRUE(invalid(rocfft_plan_description_create(nullptr), "description is NULL"));
  EXPECT_TRUE(invalid(rocfft_plan_description_set_scale_factor(nullptr, 2), "description is NULL"));
  EXPECT_TRUE(invalid(
      rocfft_plan_description_set_data_layout(nullptr, rocfft_array_type_unset, rocfft_array_type_unset,
                                              nullptr, nullptr, 0, nullptr, 0, 0, nullptr, 0),
      "description is NULL"));
}

TEST(PlanStatus, SizesPastTheLimit) {
  EXPECT_TRUE(invalid(Call{{SIZE_MAX}}.create(), "18446744073709551615"));
  EXPECT_TRUE(invalid(Call{{8}, SIZE_MAX}.create(), "number_of_transforms"));
  EXPECT_TRUE(invalid(Call{{bit(32), bit(32)}}.create(), "4294967296 x 4294967296"));
  EXPECT_TRUE(invalid(Call{{bit(40), bit(40), bit(40)}, bit(40)}.create(), "2^40"));
  EXPECT_TRUE(invalid(Call{{bit(20)}, bit(20) + 1}.create(), "1048577"));
}

TEST(PlanStatus, SizesPastTheMemory) {
  EXPECT_TRUE(refused(Call{{bit(40)}}.create(), failure, "bytes of memory"));
  EXPECT_TRUE(refused(Call{{1099511627689}}.create(), failure, "bytes of memory"));  // a prime
  EXPECT_TRUE(refused(Call{{2}, bit(39)}.create(), failure, "bytes of memory"));
}

TEST(PlanStatus, StridesDistancesAndOffsetsPastTheLimit) {
  for (const size_t huge : {SIZE_MAX, bit(63), bit(61), bit(56)}) {
    Call stride, distance{{8}, 2}, offset;
    stride.in_strides = {huge};
    distance.out_distance = huge;
    offset.in_offsets = {huge};
    EXPECT_TRUE(refused(stride.create(), rocfft_status_invalid_strides, std::to_string(huge)));
    EXPECT_TRUE(refused(distance.create(), rocfft_status_invalid_distance, std::to_string(huge)));
    EXPECT_TRUE(refused(offset.create(), rocfft_status_invalid_offset, std::to_string(huge)));
  }
}

TEST(PlanStatus, StrideCount) {
  Call call{{4, 4}};
  call.in_strides = {1};
  EXPECT_TRUE(refused(call.create(), rocfft_status_invalid_strides, "in_strides_size is 1"));
  call.in_strides = {};
  call.out_strides = {1, 4, 16, 64};
  EXPECT_TRUE(refused(call.create(), rocfft_status_invalid_strides, "out_strides_size is 4"));
}

TEST(PlanStatus, EveryPairOfArrayTypes) {
  // By transform type, out of place and then in place: the accepted input and output types, as digits.
  const std::array<std::array<std::string, 2>, 4> accepted{{{"00 01 05 10 11 15 50 51 55", "00 05 11 50 55"},
                                                            {"00 01 05 10 11 15 50 51 55", "00 05 11 50 55"},
                                                            {"23 24 25 53 54 55", "23 25 53 55"},
                                                            {"32 35 42 45 52 55", "32 35 52 55"}}};
  for (int combination = 0; combination < 4 * 2 * 7 * 7; ++combination) {
    const int type = combination % 4, in_place = combination / 4 % 2, in = combination / 8 % 7,
              out = combination / 56;
    const Call call{{8},
                    1,
                    static_cast<rocfft_transform_type>(type),
                    in_place == 1 ? rocfft_placement_inplace : rocfft_placement_notinplace,
                    static_cast<rocfft_array_type>(in),
                    static_cast<rocfft_array_type>(out)};
    const std::string pair = std::to_string(in) + std::to_string(out);
    EXPECT_EQ(call.create(),
              contains(accepted.at(type).at(in_place), pair) ? success : rocfft_status_invalid_array_type)
        << "transform type " << type << ", in place " << in_place << ", array types " << pair;
  }
}

TEST(PlanStatus, OutputThatOverlapsItself) {
  Call call{{8, 4}, 2};
  for (const Sizes& strides : {Sizes{0, 8}, Sizes{1, 7}, Sizes{1, 1}, Sizes{4, 6}}) {
    call.out_strides = strides;
    EXPECT_TRUE(refused(call.create(), rocfft_status_invalid_strides, "output overlaps itself"));
  }
  call.out_strides = {};
  call.out_distance = 31;
  EXPECT_TRUE(refused(call.create(), rocfft_status_invalid_distance, "2 at distance 31"));
}

TEST(PlanStatus, RefusesExactlyTheOutputsThatOverlap) {
  std::mt19937 bits(1);
  for (int trial = 0; trial < (uses_gpu() ? 30 : 3000); ++trial) {
    Call call{{1 + bits() % 4, 1 + bits() % 4, 1 + bits() % 3}, 1 + bits() % 3};
    call.out_strides = {bits() % 12, bits() % 24, bits() % 48};
    call.out_distance = 1 + bits() % 96;
    std::set<size_t> indices;
    Case problem;
    problem.out = {call.out_strides, call.out_distance};
    problem = reshaped(problem, call.lengths, call.batch);
    Elements(problem, output, Elements::whole_array).for_each([&](const Element& at) {
      indices.insert(at.index);
    });
    EXPECT_EQ(call.create() == success, indices.size() == problem.kept_elements(output)) << "trial " << trial;
  }
}

TEST(PlanStatus, ImpossibleInPlace) {
  const Call complex{{8, 4}, 2, rocfft_transform_type_complex_forward, rocfft_placement_inplace};
  const Call real{{8, 4}, 2, rocfft_transform_type_real_forward, rocfft_placement_inplace};
  Call call = complex;
  call.in_strides = {4, 1};
  EXPECT_TRUE(refused(call.create(), failure, "input stride is 4 and the output stride is 1"));
  call = complex;
  call.out_distance = 40;
  EXPECT_TRUE(refused(call.create(), failure, "input distance is 32 and the output distance is 40"));
  call = complex;
  call.in_offsets = {1};
  EXPECT_TRUE(refused(call.create(), rocfft_status_invalid_offset, "input offset is 1"));

  call = real;
  call.in_strides = {1, 8};  // not padded
  EXPECT_TRUE(refused(call.create(), failure, "must be twice"));
  call.in_strides = {2, 20};
  call.out_strides = {2, 10};
  EXPECT_TRUE(refused(call.create(), failure, "first strides must be 1"));
  call = real;
  call.in_offsets = call.out_offsets = {2};
  EXPECT_TRUE(refused(call.create(), rocfft_status_invalid_offset, "must be twice"));
  call = real;
  call.type = rocfft_transform_type_real_inverse;
  call.in_strides = {1, 4};  // the real rows fit, but the Hermitian ones do not
  call.out_strides = {1, 8};
  EXPECT_TRUE(refused(call.create(), rocfft_status_invalid_strides, "input overlaps itself"));
}

TEST(PlanStatus, ScaleFactorMustBeFinite) {
  rocfft_plan_description description = nullptr;
  ASSERT_EQ(rocfft_plan_description_create(&description), success);
  EXPECT_TRUE(invalid(rocfft_plan_description_set_scale_factor(description, NAN), "is nan"));
  EXPECT_TRUE(invalid(rocfft_plan_description_set_scale_factor(description, -INFINITY), "is -inf"));
  EXPECT_EQ(rocfft_plan_description_destroy(description), success);
}

struct TransposeCall {
  Sizes lengths{4, 3}, in_stride{1, 4}, out_stride{1, 3};
  size_t batch = 1, out_dist = 0;
  rocfft_transpose_array_type type = rocfft_transpose_array_type_real_to_real;
  rocfft_transpose_placement placement = rocfft_transpose_placement_notinplace;

  rocfft_transpose_status create(rocfft_transpose_plan* plan, size_t dimensions = 2) const {
    return rocfft_transpose_plan_create(plan, rocfft_transpose_precision_single, type, placement, dimensions,
                                        or_null(lengths), or_null(in_stride), or_null(out_stride), 0,
                                        out_dist, batch, nullptr);
  }
};

TEST(TransposeStatus, BadArguments) {
  constexpr auto failed = rocfft_transpose_status_failure;
  size_t other = 0;
  auto* plan = reinterpret_cast<rocfft_transpose_plan>(&other);
  EXPECT_TRUE(
      refused(TransposeCall{}.create(&plan, 9), rocfft_transpose_status_not_implemented, "dimensions is 9"));
  EXPECT_TRUE(
      refused(TransposeCall{}.create(&plan, 1), rocfft_transpose_status_not_implemented, "dimensions is 1"));
  EXPECT_EQ(plan, nullptr);
  EXPECT_TRUE(refused(TransposeCall{}.create(nullptr), failed, "plan is NULL"));
  EXPECT_TRUE(refused(TransposeCall{{}}.create(&plan), failed, "lengths is NULL"));
  EXPECT_TRUE(refused(TransposeCall{{4, 0}}.create(&plan), failed, "lengths[1] is 0"));
  EXPECT_TRUE(refused(TransposeCall{{4, 3}, {}}.create(&plan), failed, "in_stride is NULL"));
  EXPECT_TRUE(refused(TransposeCall{{4, 3}, {1, 4}, {}}.create(&plan), failed, "out_stride is NULL"));
  EXPECT_TRUE(refused(TransposeCall{{4, 3}, {1, SIZE_MAX}}.create(&plan), failed, "in_stride[1]"));
  EXPECT_TRUE(refused(TransposeCall{{4, 3}, {1, 4}, {1, 2}}.create(&plan), failed, "overlaps itself"));
  EXPECT_TRUE(
      refused(TransposeCall{{4, 3}, {1, 4}, {1, 3}, 0}.create(&plan), failed, "number_of_transforms is 0"));
  EXPECT_TRUE(refused(TransposeCall{{4, 3}, {1, 4}, {1, 3}, 2, 11}.create(&plan), failed, "overlaps itself"));
  EXPECT_TRUE(refused(rocfft_transpose_execute(nullptr, nullptr, nullptr, nullptr), failed, "plan is NULL"));
  ASSERT_EQ(TransposeCall{}.create(&plan), rocfft_transpose_status_success);
  EXPECT_TRUE(
      refused(rocfft_transpose_execute(plan, nullptr, nullptr, nullptr), failed, "in_buffer is NULL"));
  EXPECT_EQ(rocfft_transpose_plan_destroy(plan), rocfft_transpose_status_success);
}

TEST(TransposeStatus, WhatIsNotImplementedIsRefusedAtExecution) {
  TransposeCall padded{{4, 3}, {1, 5}}, converting, hermitian;
  padded.placement = converting.placement = rocfft_transpose_placement_inplace;
  converting.type = rocfft_transpose_array_type_complex_interleaved_to_complex_planar;
  hermitian.type = rocfft_transpose_array_type_hermitian_interleaved;
  const Trial trial(parse_case("complex f32 op 4x3"));
  for (const auto& [call, words] :
       {std::pair{padded, "no padding"}, std::pair{converting, "array type in place"},
        std::pair{hermitian, "hermitian_interleaved"}}) {
    rocfft_transpose_plan plan = nullptr;
    ASSERT_EQ(call.create(&plan), rocfft_transpose_status_success);
    EXPECT_TRUE(refused(rocfft_transpose_execute(plan, trial.in().data(), trial.out().data(), nullptr),
                        rocfft_transpose_status_not_implemented, words));
    rocfft_transpose_plan_destroy(plan);
  }
  EXPECT_NO_THROW(trial.verify_nothing_ran());
}

}  // namespace
}  // namespace wavefft::client
