// The results of the problems of wavefft.h.
#include "accuracy_test_common.h"

namespace wavefft::client {
namespace {

std::string every_transform_of(size_t length) {
  std::string words;
  for (const char* kind : {"dct1:", "dct2:", "dct3:", "dct4:", "dst1:", "dst2:", "dst3:", "dst4:"})
    words += (words.empty() ? "" : "|") + (kind + std::to_string(length));
  return words;
}

TEST(Extended, AnyAxesOfAnyArray) {
  EXPECT_TRUE(
      are_right(6, {"forward|inverse|real-forward|real-inverse f32|f64 op loop:33 256|47 loop:5",
                    "forward|real-inverse f32 ip|op 4 3 5 2 6 3 2 7",
                    "inverse f64 op 2 loop:2 3 loop:2 2 loop:3 2 loop:2 2 loop:2 2 loop:2 3 loop:2 2 loop:2 "
                    "to=15,13,11,9,7,5,3,1,0,2,4,6,8,10,12,14",
                    "forward|real-forward f32 op 100/s-1,3 loop:7/s200,-300"}));
}

TEST(Extended, FullSpectrum) {
  EXPECT_TRUE(are_right(4, {"real-forward f32|f64 op|ip 1|64|75|1009|70000 loop:3 full",
                            "real-forward f32|f16 op 30 21 |16 |3 full |oplanar"}));
}

TEST(Extended, Conversions) {
  EXPECT_TRUE(are_right(8, {"copy f32|f64|f16|bf16 op 1|100003 |iplanar|ireal |oplanar|oreal",
                            "copy f32 op 70 50 3 to=1,0,2 |iplanar|ireal |oplanar|oreal"}));
}

TEST(Extended, Permutations) {
  EXPECT_TRUE(
      are_right(6, {"copy f32|f64 op|ip 13 40 7 33 to=3,2,1,0|to=0,2,1,3|to=1,0,3,2|to=2,3,0,1|to=1,3,0,2",
                    "copy f32 op|ip 2 3 4 5 2 3 4 5 to=7,6,5,4,3,2,1,0|to=1,2,3,4,5,6,7,0 ireal oreal",
                    "copy f64 ip 50 60 70 to=2,1,0|to=0,2,1|to=2,0,1"}));
}

TEST(Extended, TransposesInPlace) {
  EXPECT_TRUE(
      are_right(6, {"copy f32|f64 ip 1|7|64|257 7|64|257 loop:1|loop:9 to=1,0,2 |misalign",
                    "copy f32|f16 ip 999/s1,1001 999/s1001,1 ireal oreal",
                    "copy f32 ip 300 300 3 to=1,0,2 iplanar oplanar", "copy f32 ip 3 500 500 to=0,2,1"}));
}

// These are larger than their scratch memory.
TEST(Extended, LargeRectanglesInPlace) {
  EXPECT_TRUE(are_right(2, {"copy f64 ip 1009 997 to=1,0", "copy f32 ip 512 1024 2 to=1,0,2 iplanar oplanar",
                            "copy f32 ip 3 400001 to=1,0 ireal oreal",
                            "copy f16 ip 20011 40 to=1,0 ireal oreal", "copy f64 ip 2 300 401 to=0,2,1"}));
}

TEST(Extended, CosineAndSineOfEveryShortLength) {
  std::vector<Case> cases = expand({"r2r f32 op dct2:1|dct3:1|dct4:1|dst1:1|dst2:1|dst3:1|dst4:1"});
  for (size_t length = 2; length <= 130; ++length) {
    const std::string start = length % 4 < 2 ? "r2r f32 op " : "r2r f64 ip ";
    append(cases, expand({start + every_transform_of(length) + " loop:3"}));
  }
  EXPECT_TRUE(check_all(sampled(cases, 12)));
}

TEST(Extended, CosineAndSineOfLongAxes) {
  for (const size_t length : {1024, 4099, 131072, 70001, 98415})
    EXPECT_TRUE(are_right(1, {"r2r f32 op " + every_transform_of(length) + " loop:2"}));
}

TEST(Extended, CosineAndSineBesideFourier) {
  EXPECT_TRUE(are_right(5, {"r2r f32|f64 op|ip dct2:32 dst1:15 dct4:20",
                            "forward|inverse|real-forward|real-inverse f32|f16 op|ip 24 dct2:10 9 dst3:7",
                            "forward f64 op dct3:12 loop:5 dst4:9 |iplanar |oplanar"}));
}

TEST(Extended, PaddingAndCropping) {
  const std::string start = "forward|inverse|real-forward|real-inverse f32|f64 op ";
  EXPECT_TRUE(are_right(8, {start + "64/i20+0|64/i9+8c|75/o11+10|64/o1+0c|1009/i300+0c/o0+200c loop:3",
                            start + "131072/i9000+8000/o5+70c|80026/i7+30000 loop:3",
                            "inverse|real-inverse f64 op 24/i8+0c 24/i8+7c 24/i8+7c",
                            "forward|real-forward f32 op 24/o8+0c 24/o8+7c 24/o8+7c",
                            "forward|real-forward|real-inverse f32 ip 24/i6+5/o7+0 20/i4+3 18/o5+5 loop:2",
                            "r2r f32 op dct2:64/i40+0c/o10+3|dst3:33/i5+6|dct1:17/o4+0c loop:2"}));
}

TEST(Extended, ConvolutionAndCorrelation) {
  EXPECT_TRUE(are_right(
      10, {"convolve|real-correlate f32 op|ip 1|2|16|75|97|256|1009|4096|131072|98415|70001 loop:3|each:3",
           "correlate|real-convolve f64 op|ip 32|63 20|600 loop:2|each:2",
           "convolve|real-convolve f32|f16 op 40 36 30 scale=1e-4",
           "real-convolve f32 op 128/i100+0c/o100+0c 90/i60+0c/o60+0c loop:3|each:3"}));
}

// Each was once wrong, on the host or on a GPU, because the windowed axis is split.
TEST(Extended, WindowsOnSplitAxes) {
  EXPECT_TRUE(check_all(
      expand({"convolve f32 op 2 217/i1+1|65536/i1000+1000c", "forward f32 op 254/o1+0c",
              "convolve f32 op 658/i9+0c", "real-forward f64 op 33477/o100+0c",
              "real-inverse f64 op 33477/i100+0c", "correlate f32 op 3 2 3466/i1449+1783c loop:5"})));
}

TEST(HugeExtended, WindowsOnSplitAxes) {
  EXPECT_TRUE(
      check_all(expand({"real-convolve f64 op 2695605/i1000+1000c", "forward f64 op 640448/o1000+1000c"})));
}

TEST(Extended, PermutationsInPlaceInWhichALoopKeepsItsStrideByChance) {
  EXPECT_TRUE(check_all(expand({"copy f32 ip 2 3 5 6 to=3,2,1,0", "copy f32 ip 20 30 5 600 to=3,2,1,0",
                                "copy f64 ip 20/s1,90000 30/s20,3000 5/s-600,-600 600/s3000,1"})));
}

TEST(Extended, Bfloat16) {
  EXPECT_TRUE(
      are_right(3, {"forward|inverse|real-forward|real-inverse bf16 op|ip 96|1009|131072 loop:3 |misalign"}));
}

TEST(Extended, OverwritingTheInput) {
  EXPECT_TRUE(are_right(2, {"real-inverse f32|f64 op 300|301 400 loop:2 overwrite |iplanar",
                            "real-inverse f32 op 262144 overwrite"}));
}

// Large enough for the tiles and the fused passes that the benchmark times.
TEST(HugeExtended, WhatTheBenchmarkTimes) {
  if (!uses_gpu()) GTEST_SKIP() << "the back end is the host";
  EXPECT_TRUE(check_all(expand(
      {"r2r f32|f64 op dct2:1024|dct3:1024 loop:8192", "forward f32 op loop:512 256 loop:64",
       "inverse f64 op 256/i64+64c 256/i64+64c 256/i64+64c", "real-correlate f32 op 1024 1024 each:12"})));
}

TEST(Tiny, OneOfEachExtendedKind) {
  EXPECT_TRUE(
      check_all(expand({"r2r f32 op dct2:64|dst3:75|dct1:33|dst4:40 loop:9", "convolve f32 ip 256|97 each:3",
                        "real-correlate f64 op 64/i40+0c/o40+0c 30 loop:3",
                        "inverse bf16 op 24/i4+4c 24/i4+3", "copy f32 ip 99 99|300 2 to=1,0,2"})));
}

uint64_t first_seed() { return settings().seed << 32; }

TEST(Extended, RandomProblems) {
  EXPECT_TRUE(check_all(random_extended(first_seed(), settings().random_problems / 2, 1 << 14)));
}

TEST(Extended, RandomProblemsThroughCallbacks) {
  const Through through = uses_gpu() ? Through::source : Through::pointers;
  EXPECT_TRUE(check_all(
      random_extended(first_seed() + (1 << 30), settings().random_problems / 8 + 1, 1 << 14, through)));
}

}  // namespace
}  // namespace wavefft::client
