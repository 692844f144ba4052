// Arrays that share memory are refused, and those that only interleave are not.
#include <set>

#include "cases/checker/field_trial.h"
#include "cases/generators/dice.h"
#include "common/device_memory.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/hipfft_calls.h"

namespace wavefft::client {
namespace {

constexpr auto invalid_work_buffer = rocfft_status_invalid_work_buffer;

class Overlap : public testing::Test {
 protected:
  // Of a float in the middle of the memory.
  [[nodiscard]] void* at(ptrdiff_t index) const { return memory.data() + floats / 2 + index; }

  rocfft_status run(const wavefft::plan& plan, wavefft::planes in, wavefft::planes out) const {
    return rocfft_execute(plan.get(), in.pointers, out.pointers, info.get());
  }

  static wavefft::plan planned(const std::string& line) { return wavefft::plan(describe(parse_case(line))); }

  static constexpr size_t floats = 1 << 21;
  wavefft::buffer<float> memory{std::vector<float>(floats, 1)};
  wavefft::execution_info info;
};

TEST_F(Overlap, OfAnInputAndAnOutput) {
  const wavefft::plan plan = planned("forward f32 op 64 loop:3");
  for (const ptrdiff_t distance : {-383, -2, 1, 128, 383})
    EXPECT_TRUE(invalid(run(plan, at(0), at(distance)), "out_buffer[0] overlaps in_buffer[0]"));
  EXPECT_EQ(memory.download(), std::vector<float>(floats, 1));
  for (const ptrdiff_t distance : {-384, 384}) EXPECT_EQ(run(plan, at(0), at(distance)), success);
}

TEST_F(Overlap, OfPlanes) {
  const wavefft::plan in_place = planned("forward f32 ip 64 iplanar oplanar");
  EXPECT_TRUE(invalid(run(in_place, {at(0), at(63)}, {}), "in_buffer[1] overlaps in_buffer[0]"));
  EXPECT_EQ(run(planned("forward f32 ip 64/s2,2 iplanar oplanar"), {at(0), at(1)}, {}), success);
  // What is only read may be shared.
  EXPECT_EQ(run(planned("forward f32 op 64 iplanar"), {at(0), at(0)}, at(64)), success);
  EXPECT_EQ(run(planned("forward f32 op 64 iplanar overwrite"), {at(0), at(0)}, at(64)), invalid_arg_value);
}

TEST_F(Overlap, OfAWorkBuffer) {
  const wavefft::plan plan = planned("forward f32 op 40009");
  const auto needed = static_cast<ptrdiff_t>(plan.work_bytes() / sizeof(float));
  ASSERT_GT(needed, 0);
  const auto run_with_work_at = [&](ptrdiff_t index) {
    info.set_work_buffer(at(index), 2 * plan.work_bytes());  // of which the plan uses the first half
    return run(plan, at(0), at(80018));
  };
  EXPECT_TRUE(
      refused(run_with_work_at(1 - needed), invalid_work_buffer, "the work buffer overlaps in_buffer[0]"));
  EXPECT_TRUE(
      refused(run_with_work_at(160035), invalid_work_buffer, "the work buffer overlaps out_buffer[0]"));
  EXPECT_EQ(run_with_work_at(-needed), success);
  EXPECT_EQ(run_with_work_at(160036), success);
}

TEST_F(Overlap, OfASpectrum) {
  const wavefft::plan plan = planned("convolve f32 op 64");
  info.set_spectrum(at(255));
  EXPECT_TRUE(invalid(run(plan, at(0), at(128)), "the spectrum overlaps out_buffer[0]"));
  info.set_spectrum(at(0));
  EXPECT_EQ(run(plan, at(0), at(128)), success);
  EXPECT_TRUE(invalid(run(planned("convolve f32 ip 64"), at(0), {}), "the spectrum overlaps"));
}

TEST_F(Overlap, LeavesOutWhatIsNeverRead) {
  const wavefft::plan cropping = planned("forward f32 op 64/i4+4/o56+0c");
  EXPECT_EQ(run(cropping, at(0), at(8)), success);
  EXPECT_EQ(run(cropping, at(0), at(9)), invalid_arg_value);
  EXPECT_EQ(run(planned("copy f32 op 64/s1,2 oreal"), at(0), at(1)), success);
}

TEST_F(Overlap, InterleavedArraysGiveTheRightResult) {
  const wavefft::plan plan = planned("forward f32 op 65536/s2,2");
  ASSERT_EQ(run(plan, at(0), at(2)), success);
  const std::vector<float> result = memory.download();
  for (size_t i = 0; i < size_t{4} << 16; ++i)
    ASSERT_NEAR(result[floats / 2 + i], i % 4 < 2 ? 1 : i < 4 ? 65536 : 0, 0.01) << i;
  EXPECT_EQ(run(plan, at(0), at(4)), invalid_arg_value);
  // Long strides with no common pattern but their parity
  EXPECT_EQ(run(planned("copy f32 op 100000/s4,6 ireal oreal"), at(0), at(1)), success);
}

TEST_F(Overlap, IsExactlyWhatAListOfAddressesFinds) {
  Dice dice(1);
  int interleaved = 0, shared = 0;
  for (int round = 0; round < (uses_gpu() ? 12 : 300); ++round) {
    Case problem = parse_case("copy f32 op 1 1 1 ireal oreal");
    std::array<std::set<ptrdiff_t>, 2> addresses{{{0}, {0}}};
    for (Dimension& loop : problem.dimensions) {
      loop.length = dice.between(1, 5);
      for (const Role side : {input, output}) {
        loop.strides.at(side) = static_cast<ptrdiff_t>(dice.between(0, 80)) - 40;
        for (const ptrdiff_t address : std::exchange(addresses.at(side), {})) {
          for (size_t i = 0; i < loop.length; ++i)
            addresses.at(side).insert(address + static_cast<ptrdiff_t>(i) * loop.strides.at(side));
        }
      }
    }
    if (addresses[output].size() != problem.points()) continue;
    const wavefft::plan plan(describe(problem));
    for (ptrdiff_t distance = -20; distance <= 20; ++distance) {
      const bool shares = any_of(addresses[output], [&](ptrdiff_t address) {
        return addresses[input].count(address + distance) != 0;
      });
      ++(shares ? shared : interleaved);
      ASSERT_EQ(run(plan, at(0), at(distance)), shares ? invalid_arg_value : success)
          << to_line(problem) << " at " << distance;
    }
  }
  EXPECT_GT(std::min(interleaved, shared), 20);
}

TEST_F(Overlap, InHipfft) {
  const Hipfft plan(hipfftPlan1d, 64, HIPFFT_C2C, 1);
  EXPECT_TRUE(
      refused(typed_exec(plan, parse_case("c2c f32 op 64"), at(0), at(2)), HIPFFT_INVALID_VALUE, "overlaps"));
}

TEST_F(Overlap, OfBricks) {
  FieldCase test = even_case("c2c f32 op 8x12", 2, 1, 2);
  for (Field& field : test.fields) field[1].rank = 0;
  const wavefft::plan plan(plan_fields(test).release());
  EXPECT_TRUE(invalid(run(plan, {at(0), at(96)}, {at(191), at(288)}), "out_buffer[0] overlaps in_buffer[1]"));
  EXPECT_TRUE(
      invalid(run(plan, {at(0), at(96)}, {at(192), at(287)}), "out_buffer[1] overlaps out_buffer[0]"));
  ASSERT_GT(plan.work_bytes(), 0U);
  info.set_work_buffer(at(383), plan.work_bytes());
  EXPECT_TRUE(
      refused(run(plan, {at(0), at(96)}, {at(192), at(288)}), invalid_work_buffer, "overlaps out_buffer[1]"));
  info.set_work_buffer(at(384), plan.work_bytes());
  EXPECT_EQ(run(plan, {at(0), at(96)}, {at(192), at(288)}), success);
}

}  // namespace
}  // namespace wavefft::client
