// The results of whole operators, at sizes beyond those of the draw.
#include <cmath>

#include "accuracy_test_common.h"

namespace wavefft::client {
namespace {

template <class Out, class In>
std::vector<Out> result_of(const std::string& line, const std::vector<In>& values) {
  const Case problem = parse_case(line);
  const buffer<In> in(values);
  const buffer<Out> out(problem.buffer_bytes(output) / sizeof(Out));
  const wavefft::plan plan(describe(problem));
  plan.execute(in.data(), out.data());
  return out.download();
}

std::vector<double> rough_signal(size_t size) {
  std::vector<double> values(size);
  for (size_t i = 0; i < size; ++i) values[i] = std::sin(static_cast<double>(i * i));
  return values;
}

TEST(Operators, Factors) {
  EXPECT_TRUE(
      are_right(3, {"forward|inverse f32|f64 op 1024|70000|20011 each:3 ifactor=complex ofactor=imaginary",
                    "real-forward|real-inverse f32 op|ip 96|99 80 loop:3 ifactor=real ofactor=real",
                    "r2r f64 op dct2:40 dst3:36 each:5 ifactor=real ofactor=real accumulate"}));
}

TEST(Operators, OverlapAddAndSumsOverBands) {
  EXPECT_TRUE(check_all(expand({"real-inverse f32 op 512 loop:41/s257,128 ofactor=real accumulate",
                                "inverse f64 op 12 10 9 loop:7/s1080,0 accumulate"}),
                        {Signal::random, /*repeat=*/true, {}}));
}

TEST(Operators, Products) {
  EXPECT_TRUE(
      are_right(4, {"real-convolve f32|f64 op 48 40 36 outputs:3 spectrum=imaginary energy",
                    "real-correlate|convolve f32 op 131072|20011 outputs:2 loop:2 energy",
                    "real-convolve f64 op 20 24 18 inputs:3 outputs:3 spectrum=real",
                    "convolve f32 op 1000 inputs:24 outputs:17 loop:3",
                    "convolve f64 op 30/i8+7c/o8+7c 30/i8+7c/o8+7c 30/i8+7c/o8+7c loop:4 spectrum=real",
                    "real-convolve f64 op|ip 64|dct2:64|dst1:63 dct2:48 dst3:40|dct4:40 |energy"}));
}

// Rows of frequencies that end inside a chunk of the sum, at its end, and several chunks on.
TEST(Operators, EnergiesOfLongRows) {
  EXPECT_TRUE(check_all(expand({"real-convolve f32 op 8192|16382|16384|25515 3 energy"})));
}

TEST(Operators, SharedPasses) {
  const std::string kinds = "dct1:9|dct2:12|dct3:8|dct4:10|dst1:7|dst2:15|dst3:6|dst4:9";
  EXPECT_TRUE(are_right(12, {"r2r|inverse|real-convolve f32 op " + kinds + ' ' + kinds + " loop:37"}));
  EXPECT_TRUE(are_right(
      2, {"real-inverse f64 op 96/i33+0c|96 96/i32+32c 96/i32+32c", "r2r f64 op dct2:64 dct2:64 dct2:64"}));
}

// Interpolation keeps the samples, and resampling back gives the spectrum again.
TEST(Operators, ResamplingKeepsTheSamples) {
  using Complex = std::complex<double>;
  const std::vector<double> coarse = rough_signal(size_t{16} * 6);
  const auto spectrum = result_of<Complex>("real-forward f64 op 16 6 scale=0.010416666666666667", coarse);
  const auto fine = result_of<double>("real-inverse f64 op 32/r16 12/r6", spectrum);
  for (size_t i = 0; i < coarse.size(); ++i)
    EXPECT_NEAR(fine[i / 16 * 64 + i % 16 * 2], coarse[i], 1e-14) << i;
  const auto again = result_of<Complex>("real-forward f64 op 32/r16 12/r6 scale=0.0026041666666666665", fine);
  for (size_t i = 0; i < spectrum.size(); ++i) EXPECT_NEAR(std::abs(again[i] - spectrum[i]), 0, 1e-15) << i;
  EXPECT_TRUE(are_right(2, {"forward|inverse|real-forward|real-inverse f32 op 100000/r60000 loop:2"}));
}

// The checker's bound is that of the output's format, which arithmetic in single would meet too.
TEST(Operators, SingleStorageWithDoubleArithmeticRoundsOnce) {
  const std::vector<double> signal = rough_signal(6000);
  const std::vector<float> stored(signal.begin(), signal.end());
  const auto exact =
      result_of<double>("forward f64 op 3000", std::vector<double>(stored.begin(), stored.end()));
  const auto rounded = result_of<float>("forward f64 op 3000 iformat=f32 oformat=f32", stored);
  for (size_t i = 0; i < exact.size(); ++i)
    ASSERT_NEAR(rounded[i], exact[i], 0x1p-24 * std::abs(exact[i]) + 1e-12) << i;
}

}  // namespace
}  // namespace wavefft::client
