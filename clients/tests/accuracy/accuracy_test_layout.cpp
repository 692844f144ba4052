// The problems that went wrong in other libraries, and then each of their kinds as a whole.
#include <algorithm>
#include <sstream>

#include "accuracy_test_common.h"
#include "reported_cases.h"

namespace wavefft::client {
namespace {

std::vector<std::vector<size_t>> axis_orders(const Case& problem) {
  std::vector<size_t> order = natural_order(problem.dimensions.size());
  std::vector<std::vector<size_t>> orders{order};
  while (std::next_permutation(order.begin(), order.end())) orders.push_back(order);
  return orders;
}

TEST(Reported, Cases) {
  std::istringstream text(reported_cases);
  EXPECT_TRUE(check_all(mapped(read_suite(text, "reported-cases.txt"), &SuiteEntry::problem)));
}

TEST(Layout, BatchFastest) {
  Cases cases;
  for (const Case& problem :
       expand({"c2c|c2c-inv|r2c|c2r f32|f64 op|ip 4|100|127|999|1009|4096|4x4|9x10x6 batch=2|batch=33",
               "c2c|r2c|c2r f32|f64 op 10007|65536 batch=3", "c2c|r2c|c2r f32 op 100 batch=1400"})) {
    const std::vector<size_t> packed = natural_order(problem.dimensions.size());
    std::vector<size_t> order = packed;
    std::rotate(order.begin(), order.end() - 1, order.end());
    cases.push_back(arranged(problem, {order}, {order}));
    cases.push_back(arranged(problem, {order, 2}, {packed}));
    if (!problem.in_place) cases.push_back(arranged(problem, {packed}, {order, 1, 1}));
  }
  EXPECT_TRUE(check_all(sampled(cases, 16)));
}

TEST(Layout, EveryOrderOfTheAxesOnEachSide) {
  Cases cases;
  for (const Case& problem : expand(
           {"c2c|r2c|c2r f32 op|ip 4x6x5|7x12 batch=3", "c2c-inv|r2c|c2r f64 op|ip 37x20|200x300 batch=2"})) {
    for (const auto& in : axis_orders(problem)) {
      for (const auto& out : axis_orders(problem)) {
        if (in == out || !problem.in_place) cases.push_back(arranged(problem, {in}, {out}));
      }
    }
  }
  EXPECT_TRUE(check_all(sampled(cases, 16)));
}

// Odd paddings make real rows start off a complex pair.
TEST(Layout, GapsAndPadding) {
  Cases cases;
  for (const Case& problem :
       expand({"c2c|r2c|c2r f16|f32|f64 op|ip 16|127|16x6|15x7|8x5x4|40000|256x160 batch=3"})) {
    const std::vector<size_t> order = natural_order(problem.dimensions.size());
    cases.push_back(arranged(problem, {order, 1, 1}, {order, 1, 3}));
    cases.push_back(arranged(problem, {order, 3, 0}, {order, 2, 1}));
  }
  EXPECT_TRUE(check_all(sampled(cases, 16)));
}

TEST(Layout, OutputsThatInterleaveWithoutOverlapping) {
  EXPECT_TRUE(are_right(
      6, {"c2c|c2r f32|f64 op 3 batch=50 os=2 od=3|od=5", "r2c f32 op 4 batch=9 os=2 od=3|od=5|od=7",
          "c2c f32 op 5x7 os=7,5", "c2c f64 ip 5x7 batch=2 is=14,10 os=14,10 id=1 od=1",
          "c2c f32 op 1009|65536 batch=2 os=2 od=3"}));
}

TEST(Layout, InputsThatOverlap) {
  EXPECT_TRUE(are_right(10, {"c2c|r2c|c2r f32|f64 op 64|400|127|40000 batch=7 id=1|id=25|is=0",
                             "c2c|r2c|c2r f32 op 16x12 batch=2 is=1,1|is=1,0|is=0,1|is=2,3"}));
}

TEST(Layout, Offsets) {
  const std::string shapes = " 1|256|127|999|65536|12x10|6x5x4 batch=2 ";
  EXPECT_TRUE(are_right(
      10,
      {"c2c|r2c|c2r f16|f32|f64 op" + shapes + "|ioff=3 ooff=5|ooff=8",
       "c2c f32|f64 ip" + shapes + "ioff=3 ooff=3", "r2c f32|f64 ip" + shapes + "ioff=6 ooff=3",
       "c2r f32|f64 ip" + shapes + "ioff=3 ooff=6", "c2c|c2r f32 op" + shapes + "iplanar ioff=1,4|ioff=7,0",
       "c2c|r2c f64 op" + shapes + "oplanar ooff=2,5|ooff=3,0",
       "c2c f32 ip" + shapes + "iplanar oplanar ioff=1,4 ooff=1,4"}));
}

TEST(Layout, BuffersAlignedOnlyToTheirScalar) {
  EXPECT_TRUE(are_right(
      10, {"c2c|r2c|c2r f16|f32|f64 op|ip 2|64|127|999|4096|10007|65536|64x64|35x35x35 batch=2 misalign",
           "c2c f16|f32|f64 op 64|65536 batch=2 iplanar oplanar misalign"}));
}

TEST(Layout, Planar) {
  const std::string shapes = " 1|8|100|127|4096|10007|65536|20x18|300x200|9x8x7 batch=3 ";
  EXPECT_TRUE(
      are_right(16, {"c2c|c2c-inv f32|f64 op" + shapes + "iplanar|oplanar",
                     "c2c|c2c-inv f32|f64 op|ip" + shapes + "iplanar oplanar",
                     "r2c f16|f32|f64 op" + shapes + "oplanar", "c2r f16|f32|f64 op" + shapes + "iplanar"}));
}

// The checker's input is never Hermitian, so these have imaginary parts at DC and Nyquist.
TEST(Layout, RealInverseKeepsItsInputAndIgnoresWhatSymmetryRulesOut) {
  EXPECT_TRUE(
      are_right(10, {"c2r f32|f64 op|ip "
                     "2|3|4|8192|262144|2x2|3x3|4x4|2x7|512x512|2x2x2|4x3x2|5x4x4|48x48x48 |batch=4"}));
}

TEST(Layout, LengthsOfOne) {
  Cases cases;
  for (const char* x : {"1", "2", "11", "12"}) {
    for (const char* rest : {"", "x1", "x8", "x1x1", "x1x37", "x5x1", "x4x3"})
      append(cases, expand({std::string("c2c|r2c|c2r f32|f64 op|ip ") + x + rest + " |batch=3"}));
  }
  EXPECT_TRUE(check_all(sampled(cases, 16)));
}

TEST(Layout, StridesThatAreNeverAppliedMayBeAnything) {
  EXPECT_TRUE(check_all(expand({
      "c2c|r2c|c2r f32 ip|op 16 id=3 od=18446744073709551615",
      "c2c f32 ip|op 1x16 is=0,1 os=18446744073709551615,1 batch=2",
      "r2c f32 ip 1x16 is=5,2 os=0,1 batch=2",
      "c2r f32 ip 16x1 is=1,7 os=1,0 id=9 od=18 batch=2",
  })));
}

TEST(Layout, DefaultDistanceFollowsTheLastStride) {
  EXPECT_TRUE(check_all(expand({
      "c2c|r2c|c2r f32 op 16 is=3 os=2 batch=3",
      "c2c|r2c|c2r f32 op 8x4 is=1,11 os=2,17 batch=3",
      "r2c|c2r f32 ip 15|16 is=1 os=1 batch=3",
  })));
}

}  // namespace
}  // namespace wavefft::client
