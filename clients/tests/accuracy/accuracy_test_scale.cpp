// Scales that the arithmetic's own precision cannot hold, where the result fits all the same.
#include <gtest/gtest.h>

#include <cmath>

#include "cases/plan.h"
#include "cases/text.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::client {
namespace {

// Data times a power of two, with a scale to undo that, must give what the data gives.
template <class Real>
void expect_the_unscaled_result(const std::string& line, int data_exponent, int result_exponent) {
  Case problem = parse_case(line);
  const auto result_of = [&](int exponent, double scale) {
    problem.scale = scale;
    std::vector<Real> data(problem.buffer_bytes(input) / sizeof(Real));
    for (size_t i = 0; i < data.size(); ++i)
      data[i] = std::ldexp(static_cast<Real>(i * i % 17 + 1), exponent);
    const wavefft::buffer<Real> in(data), out(problem.buffer_bytes(output) / sizeof(Real));
    const wavefft::buffer<Real> factors(std::vector<Real>(2 * problem.points(), 1));
    wavefft::plan(describe(problem))
        .execute(in.data(), out.data(), wavefft::execution_info().set_spectrum(factors.data()));
    return out.download();
  };
  const std::vector<Real> plain = result_of(0, 1.5);
  const std::vector<Real> scaled = result_of(data_exponent, std::ldexp(1.5, result_exponent - data_exponent));
  double squares = 0, error_squares = 0;
  for (size_t i = 0; i < plain.size(); ++i) {
    squares += std::pow(plain[i], 2);
    error_squares += std::pow(std::ldexp(double{scaled[i]}, -result_exponent) - plain[i], 2);
  }
  EXPECT_LE(std::sqrt(error_squares / squares), 4 * std::numeric_limits<Real>::epsilon())
      << line << ", data times 2^" << data_exponent;
}

TEST(Scale, MayBeBeyondTheRangeOfASingle) {
  for (const char* line : {"forward f32 op 64", "inverse f32 op 40000", "real-inverse f32 op 75",
                           "r2r f32 op dct3:32", "real-convolve f32 op 64"}) {
    expect_the_unscaled_result<float>(line, 90, -80);
    expect_the_unscaled_result<float>(line, 90, -58);  // a subnormal single would round it
    expect_the_unscaled_result<float>(line, -90, 50);
  }
  const ScopedVariable effort("WAVEFFT_EFFORT", "instant");
  expect_the_unscaled_result<float>("inverse f32 op 64", 90, -80);
}

TEST(Scale, MayBeTooLargeToDouble) {
  expect_the_unscaled_result<float>("r2r f32 op dct2:32", -90, 37);
  expect_the_unscaled_result<double>("r2r f64 op dct2:32", -500, 523);
  expect_the_unscaled_result<double>("r2r f64 op dst4:15", -500, 523);
}

}  // namespace
}  // namespace wavefft::client
