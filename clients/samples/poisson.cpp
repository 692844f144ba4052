// Solves the Poisson equation in a channel: periodic along x, with no flux through the walls at both ends of
// y, and zero on the walls at both ends of z. Values lie at the centres of the cells.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <vector>
#include <wavefft/wavefft.hpp>

namespace {

constexpr int nx = 64, ny = 48, nz = 40;
constexpr int modes_x = nx / 2 + 1;
constexpr double pi = 3.14159265358979323846;

// On the unit cube: the known answer, and its Laplacian.
struct Known {
  double solution, source;
};

Known known(int i, int j, int k) {
  const double x = (i + 0.5) / nx, y = (j + 0.5) / ny, z = (k + 0.5) / nz;
  const double wave = std::exp(std::sin(2 * pi * x));
  const double curvature = 4 * pi * pi * (std::pow(std::cos(2 * pi * x), 2) - std::sin(2 * pi * x));
  const double first = wave * std::cos(3 * pi * y) * std::sin(2 * pi * z), second = std::sin(5 * pi * z);
  return {first + second, (curvature - 13 * pi * pi) * first - 25 * pi * pi * second};
}

// The inverse of the Laplacian's eigenvalue, for each mode.
std::vector<double> green() {
  std::vector<double> values(modes_x * ny * nz);
  for (size_t index = 0; index < values.size(); ++index) {
    const size_t i = index % modes_x, j = index / modes_x % ny, k = index / modes_x / ny;
    values[index] = -1 / (pi * pi * static_cast<double>(4 * i * i + j * j + (k + 1) * (k + 1)));
  }
  return values;
}

std::vector<double> solve(const std::vector<double>& source) {
  const wavefft::plan plan(
      wavefft::problem(wavefft_kind_real_convolution, rocfft_precision_double, rocfft_placement_inplace)
          .add_axis(nx, 1, 1)
          .add_axis(ny, nx, nx)
          .add_axis(nz, nx * ny, nx * ny)
          .set_transform(1, wavefft_transform_dct2)
          .set_transform(2, wavefft_transform_dst2)
          .set_spectrum_values(wavefft_values_real)
          .set_scale(1.0 / (nx * 2 * ny * 2 * nz)));
  const wavefft::buffer<double> field(source), spectrum(green());
  plan.execute(field.data(), {}, wavefft::execution_info().set_spectrum(spectrum.data()));
  return field.download();
}

}  // namespace

int main() try {
  std::vector<double> source, expected;
  for (int index = 0; index < nx * ny * nz; ++index) {
    const Known point = known(index % nx, index / nx % ny, index / nx / ny);
    source.push_back(point.source);
    expected.push_back(point.solution);
  }
  const std::vector<double> solution = solve(source);
  double squares = 0;
  for (size_t i = 0; i < solution.size(); ++i) squares += std::pow(solution[i] - expected[i], 2);
  const double error = std::sqrt(squares / static_cast<double>(solution.size()));
  const bool passed = error < 1e-13;
  std::cout << nx << " x " << ny << " x " << nz << " cells, RMS error " << error
            << (passed ? ": PASSED\n" : ": FAILED\n");
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "poisson: " << error.what() << '\n';
  return 1;
}
