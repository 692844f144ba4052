// How many bytes travel, as the plan counts them and as MPI sees them.
#include <regex>

#include "ranks.h"

namespace wavefft::test {
namespace {

class Traffic : public Ranks {
 protected:
  void SetUp() override {
    if (ranks == 1) GTEST_SKIP() << "nothing is sent";
  }

  // By all ranks together.
  double sent_bytes(const FieldCase& test) {
    const std::string text = check(test).text;
    const std::regex phase(R"((\d+) bytes to \d+ ranks)");
    size_t counted = 0;
    for (std::sregex_iterator match(text.begin(), text.end(), phase), end; match != end; ++match)
      counted += std::stoul((*match)[1]);
    EXPECT_EQ(counted, shim().sent_bytes);
    return sum(static_cast<double>(counted));
  }
  double sent_bytes(const std::string& line, unsigned in_split, unsigned out_split) {
    return sent_bytes(even_case(line, in_split, out_split, ranks));
  }
};

TEST_F(Traffic, AConvolutionOfSlabsSendsHalfOfWhatTwoTransformsDo) {
  const double apart =
      sent_bytes("forward f32 op 10 12 24", 4, 4) + sent_bytes("inverse f32 op 10 12 24", 4, 4);
  EXPECT_EQ(2 * sent_bytes("convolve f32 op 10 12 24", 4, 4), apart);
  EXPECT_EQ(shim().waits, 2);
  EXPECT_EQ(sent_bytes("real-convolve f32 op 10 12 24", 4, 4),
            sent_bytes("real-forward f32 op 10 12 24", 4, 4));
}

TEST_F(Traffic, PaddingByAHalfSendsUnderHalfOfTheFullGrid) {
  const double full = sent_bytes("inverse f32 op 18 18 18", 2, 4);
  EXPECT_LT(sent_bytes("inverse f32 op 18/i6+6 18/i6+6 18/i6+6", 2, 4), full / 2);
  EXPECT_LT(sent_bytes("forward f32 op 18/o6+6 18/o6+6 18/o6+6", 4, 2), full / 2);
  EXPECT_LT(sent_bytes("inverse f32 op 18/i6+6c 18/i6+6c 18/i6+6c", 2, 4), full / 2);
  EXPECT_LT(sent_bytes("forward f32 op 18/o6+6c 18/o6+6c 18/o6+6c", 4, 2), full / 2);
}

TEST_F(Traffic, ADoubleTransformMaySendSingles) {
  for (const char* line : {"r2c f64 op 12x12x12", "forward f64 op 12 dct2:12 12"}) {
    FieldCase test = even_case(line, 4, 4, ranks);
    const double doubles = sent_bytes(test);
    test.problem.exchange = Format::f32;
    EXPECT_EQ(2 * sent_bytes(test), doubles);
  }
}

TEST_F(Traffic, ACopySendsItsNarrowerSide) {
  EXPECT_EQ(sent_bytes("copy f64 op 60 60 oformat=f32 oreal", 1, 2), 4.0 * 60 * 60 * (ranks - 1) / ranks);
}

TEST_F(Traffic, OneLongTransformIsSharedOutWithinThreeShares) {
  for (const char* line : {"c2c f32 op 65536", "c2c-inv f64 ip 50000", "r2c f32 op 59049", "r2c f64 op 65536",
                           "c2r f32 op 50000", "c2r f64 ip 30375"}) {
    const FieldCase test = even_case(line, 1, 1, ranks);
    const Outcome outcome = check(test);
    EXPECT_TRUE(contains(outcome.text, "algorithm: four-step"));
    EXPECT_LE(outcome.work_bytes, 3 * share_bytes(test, rank, ranks)) << line;
  }
}

}  // namespace
}  // namespace wavefft::test
