#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/math/constants.h"
#include "plan/roots.h"
#include "plan/tables.h"

namespace wavefft {
namespace {

template <int N>
void expect_correctly_rounded() {
  constexpr auto roots = kernels::find_roots<double, N>();
  for (int k = 0; k < N; ++k) {
    const Precise exact = root_of_unity(k, N);
    // Half a unit in the last place, and a little for long double's own error.
    EXPECT_LE(std::fabs(roots.cos[k] - exact.re),
              std::ldexp(1.01L, std::ilogb(std::fabs(exact.re) + 1e-4L) - 53))
        << k << '/' << N;
    EXPECT_LE(std::fabs(roots.sin[k] + exact.im),
              std::ldexp(1.01L, std::ilogb(std::fabs(exact.im) + 1e-4L) - 53))
        << k << '/' << N;
  }
}

TEST(Tables, ButterflyConstantsAreCorrectlyRounded) {
  expect_correctly_rounded<3>();
  expect_correctly_rounded<25>();
  expect_correctly_rounded<61>();
  expect_correctly_rounded<64>();
}

TEST(Tables, RootsAreExactOnTheAxes) {
  constexpr int64_t n = int64_t{1} << 40;
  EXPECT_EQ(root_of_unity(n / 4, n).re, 0);
  EXPECT_EQ(root_of_unity(n / 4, n).im, -1);
  EXPECT_EQ(root_of_unity(n / 2, n).re, -1);
  EXPECT_EQ(root_of_unity(n / 2, n).im, 0);
}

TEST(Tables, RadersOrderVisitsEveryResidueOnce) {
  EXPECT_EQ(rader_order(7), (std::vector<int>{1, 3, 2, 6, 4, 5}));
  EXPECT_EQ(rader_order(7, 2), (std::vector<int>{1, 2, 4, 6, 5, 3}));
  std::vector<int> order = rader_order(1009, 16);
  std::sort(order.begin(), order.end());
  std::vector<int> residues(1008);
  std::iota(residues.begin(), residues.end(), 1);
  EXPECT_EQ(order, residues);
}

TEST(Tables, AreSharedOnlyUnderEqualSpecsAndFreedWithTheirLastHolder) {
  Device& device = current_device();
  const TableSpec spec{TableSpec::Kind::roots, false, 64, 8, 3};
  auto table = shared_table(spec, device);
  EXPECT_EQ(shared_table(spec, device), table);
  for (const TableSpec& other :
       {TableSpec{TableSpec::Kind::roots, true, 64, 8, 3}, TableSpec{TableSpec::Kind::roots, false, 64, 8, 2},
        TableSpec{TableSpec::Kind::roots, false, 64, 8, 3, 2},
        TableSpec{TableSpec::Kind::chirp, false, 64, 8}}) {
    EXPECT_NE(shared_table(other, device), table);
  }
  const std::weak_ptr<const void> watcher = table;
  table.reset();
  EXPECT_TRUE(watcher.expired());
}

}  // namespace
}  // namespace wavefft
