// Lengths, kinds and precisions. accuracy_test_layout.cpp has the layouts.
#include "accuracy_test_common.h"

namespace wavefft::client {
namespace {

using Shapes = std::vector<std::vector<size_t>>;

// Each shape at batches 1 and 3, and at 64 and 1000 where that is small. Up to `small` elements it runs in
// both precisions, directions and placements. Above that it runs in one of them, which varies, unless the
// scope is full.
Cases complex_cases(const Shapes& shapes, size_t small) {
  const Cases variants = expand({"c2c|c2c-inv f32|f64 op|ip 1"});
  Cases cases;
  size_t shape_number = 0;
  for (const std::vector<size_t>& lengths : shapes) {
    ++shape_number;
    for (const size_t batch : {1, 3, 64, 1000}) {
      const Format its_format = batch == 1 || batch == 64 ? Format::f64 : Format::f32;
      size_t position = shape_number + batch;
      for (const Case& variant : variants) {
        const Case problem = reshaped(variant, lengths, batch);
        const size_t elements = problem.points() * batch;
        if (batch > 3 && elements > (1 << 17)) break;
        const bool is_chosen = problem.format == its_format && position++ % 4 == 0;
        const bool all =
            settings().scope == Scope::full || (settings().scope == Scope::standard && elements <= small);
        if (is_chosen || all) cases.push_back(problem);
      }
    }
  }
  return cases;
}

// Every shape whose lengths are powers of two from 2, with at most 2^most_bits points.
Shapes powers_of_two(int rank, int most_bits) {
  if (rank == 0) return {{}};
  Shapes shapes;
  for (int bits = 1; bits <= most_bits; ++bits) {
    for (std::vector<size_t>& shape : powers_of_two(rank - 1, most_bits - bits)) {
      shape.push_back(size_t{1} << bits);
      shapes.push_back(shape);
    }
  }
  return shapes;
}

TEST(Fft, PowersOfTwo1D) {
  const int most_bits = settings().scope == Scope::quick && !uses_gpu() ? 20 : 24;
  EXPECT_TRUE(check_all(sampled(complex_cases(powers_of_two(1, most_bits), 1 << 19), 32)));
}
TEST(Fft, PowersOfTwo2D) {
  EXPECT_TRUE(check_all(sampled(complex_cases(powers_of_two(2, 18), 1 << 14), 16)));
}
TEST(Fft, PowersOfTwo3D) {
  EXPECT_TRUE(check_all(sampled(complex_cases(powers_of_two(3, 18), 1 << 11), 16)));
}

TEST(Fft, MixedRadices) {
  const Shapes shapes{{2187},        {2401},       {3003},       {3125},       {5040},       {10000},
                      {12000},       {14641},      {16807},      {19683},      {28561},      {30030},
                      {48000},       {78125},      {100000},     {177147},     {371293},     {720720},
                      {1000000},     {6, 10},      {13, 11},     {100, 36},    {243, 125},   {3, 30030},
                      {30030, 3},    {480, 270},   {3, 5, 7},    {13, 12, 11}, {30, 30, 30}, {72, 72, 72},
                      {2, 3, 15000}, {5, 6000, 3}, {100, 49, 27}};
  EXPECT_TRUE(check_all(sampled(complex_cases(shapes, 1 << 16), 16)));
}

class EveryLength : public testing::TestWithParam<const char*> {};

TEST_P(EveryLength, From1To2048) {
  Cases cases;
  for (size_t length = 1; length <= 2048; ++length) {
    for (Case problem : expand({GetParam() + std::string(" f32|f64 op 1")})) {
      problem.in_place = (length / 2 + problem.precision()) % 2 == 1;
      cases.push_back(reshaped(problem, {length}, 2));
    }
  }
  EXPECT_TRUE(check_all(sampled(cases, 16)));
}

INSTANTIATE_TEST_SUITE_P(Fft, EveryLength, testing::Values("c2c", "c2c-inv", "r2c", "c2r"));

TEST(Fft, LargePrimeFactors) {
  EXPECT_TRUE(are_right(
      16, {"c2c|c2c-inv|r2c|c2r f32|f64 op|ip 2053|4093|4099|8191|8209|10007|20014|10403|32771 batch=2",
           "c2c|r2c|c2r f32|f64 op 65537|131074|69632|262147", "c2c-inv|r2c f32 ip 1000003",
           "r2c|c2r f32|f64 op|ip 95477|96091|30021 batch=2",
           "c2c|r2c|c2r f32|f64 op|ip 37x41|127x64|64x127|3x10007|10007x3 batch=2",
           "c2c|r2c|c2r f32|f64 op|ip 17x19x23|4x211x5|6x4x4099 batch=2"}));
}

TEST(Fft, Real) {
  EXPECT_TRUE(are_right(
      16, {"r2c|c2r f32|f64 op|ip 4096|6561|16384|32768|44100|65536|59049|75075|131072 |batch=3",
           "r2c|c2r f32|f64 op|ip 1048576|531441", "r2c|c2r f32|f64 op|ip 4|5|64|400|999 batch=1000",
           "r2c|c2r f32|f64 op|ip 8x8|9x8|8x9|15x21|224x224|225x200|2x20000|40000x2|19683x3 |batch=3",
           "r2c|c2r f32|f64 op|ip 4x4x4|5x4x3|16x16x16|21x10x12 |batch=3",
           "r2c|c2r f32|f64 op|ip 64x64x64|52x52x52|45x50x27|6x3x9000 |batch=3"}));
}

TEST(Fft, Half) {
  EXPECT_TRUE(are_right(
      16, {"c2c|c2c-inv|r2c|c2r f16 op|ip "
           "1|2|7|64|100|127|999|4096|10007|65536|8x8|33x20|256x256|12x10x9|32x32x64 batch=3",
           "c2c|c2r f16 op 1048576", "c2c f16 op 64|100000|40x30 |iplanar |oplanar |misalign batch=2"}));
}

TEST(Fft, Scale) {
  EXPECT_TRUE(are_right(
      10, {"c2c|c2c-inv|r2c|c2r f16|f32|f64 op 1|64|127|40000|20x30 batch=2 scale=0.1|scale=-3|scale=0",
           "c2c|r2c|c2r f32|f64 ip 1|10007|8x9x10 scale=1e-20|scale=1e20"}));
}

// More work-groups than the second and third dimensions of a grid may have.
TEST(Fft, ManyRowsAndPlanes) {
  EXPECT_TRUE(are_right(8, {"c2c|r2c|c2r f32 op 2|17|4x2|2x2x2 batch=70001",
                            "c2c|r2c|c2r f32 ip 4x70000|2x2x70000|4x300x300"}));
}

class BatchIsolation : public testing::TestWithParam<Signal> {};

TEST_P(BatchIsolation, LeavesTheNeighboursRight) {
  CheckOptions options;
  options.signal = GetParam();
  EXPECT_TRUE(check_all(sampled(expand({"c2c|r2c|c2r f16|f32|f64 op|ip "
                                        "1|3|16|37|127|400|999|1009|10007|19683|65536|15x8|9x9x9 batch=4",
                                        "c2c|r2c|c2r f32 op 15|64|211 batch=5 is=5 id=1 os=5 od=1"}),
                                16),
                        options));
}

INSTANTIATE_TEST_SUITE_P(Fft, BatchIsolation, testing::Values(Signal::nan_entry, Signal::loud_entry),
                         [](const auto& test) { return test.param == Signal::nan_entry ? "NaN" : "Loud"; });

TEST(Random, Problems) {
  Cases cases;
  for (size_t index = 0; index < settings().random_problems; ++index) {
    cases.push_back(random_transform((settings().seed << 32) + index, index % 32 == 0 ? 1 << 19 : 1 << 15));
  }
  EXPECT_TRUE(check_all(cases));
}

// Batches that overflow a GPU's cache, so that their passes are fused.
TEST(Fft, LongBatchesOfLargeTransforms) {
  if (!uses_gpu()) GTEST_SKIP() << "the host fuses no passes";
  EXPECT_TRUE(
      check_all(expand({"c2c f32 op|ip 65536|300x200 batch=150", "c2c-inv f64 op 30011 batch=60",
                        "r2c|c2r f32 op|ip 120000|60x50x40 batch=150", "r2c f64 op 59049 batch=150"})));
}

// One small case of each algorithm and layout, few enough to run under a GPU sanitizer.
TEST(Tiny, OneOfEachKind) {
  EXPECT_TRUE(check_all(expand({
      "c2c f32 op 16|100|127|257|1009|4096|65536|32x32|16x16x16 batch=3",
      "c2c-inv f64 ip 17|3003|10007|200x180|40x36x30",
      "r2c f32 op 400|999|131072|30x20 batch=3",
      "c2r f64 op 1024|211|24x18x10|1000x300 batch=2",
      "r2c f32 op 177147",
      "r2c|c2r f32 ip 21x12x10",
      "c2c|r2c f16 op 360 batch=5 misalign",
      "c2c f32 op 64 batch=37 is=37 id=1 os=37 od=1 iplanar oplanar ioff=1,2 ooff=3,4 scale=0.5",
      "real f32 op 256x128|999x131|3x5000 batch=2",
      "complex f64 op 24x40 batch=9 |oplanar",
  })));
}

}  // namespace
}  // namespace wavefft::client
