// The sizes, and the names of their tests, are those of rocFFT's own tests of its transposes.
#include "accuracy_test_common.h"

namespace wavefft::client {
namespace {

// Real, and the four pairs of interleaved and planar, in both precisions.
Cases every_type(const std::string& rest) {
  return expand({"real f32|f64 op " + rest, "complex f32|f64 op " + rest + " |iplanar |oplanar"});
}

// Rows, columns and batch.
class transpose_test : public testing::TestWithParam<std::tuple<size_t, size_t, size_t>> {};

TEST_P(transpose_test, EveryType) {
  const auto [rows, columns, batch] = GetParam();
  EXPECT_TRUE(check_all(
      every_type(std::to_string(columns) + "x" + std::to_string(rows) + " batch=" + std::to_string(batch))));
}

auto sizes_from(size_t small, size_t large) {
  return testing::Combine(testing::Values(small, large), testing::Values(small, large),
                          testing::Values(size_t{1}, size_t{3}));
}

INSTANTIATE_TEST_SUITE_P(matrix_size_small_pow2_range, transpose_test, sizes_from(128, 256));
INSTANTIATE_TEST_SUITE_P(matrix_size_middle_pow2_range, transpose_test, sizes_from(512, 1024));
INSTANTIATE_TEST_SUITE_P(matrix_size_middle_range, transpose_test, sizes_from(520, 999));

TEST(Transpose, Padded) { EXPECT_TRUE(check_all(every_type("192x192 is=1,193 os=1,194"))); }

TEST(Transpose, AnyStridesAndDistances) {
  EXPECT_TRUE(check_all(sampled(every_type("70x45 batch=3 |is=1,71|is=3,211|is=1,0|is=45,1 id=3300|id=1 "
                                           "|os=1,48|os=2,90|os=70,1 od=7001 |misalign"),
                                10)));
}

TEST(Transpose, ThinAndTiny) {
  EXPECT_TRUE(check_all(
      sampled(every_type("1x1|1x1000|1000x1|2x3|3x20011|20011x3|4099x20|24x40|65x63 |batch=7"), 10)));
}

TEST(Transpose, ManyMatrices) { EXPECT_TRUE(check_all(sampled(every_type("2x2|3x5 batch=70001"), 4))); }

}  // namespace
}  // namespace wavefft::client
