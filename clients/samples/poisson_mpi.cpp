// Solves the Poisson equation on a periodic cube that is shared among MPI ranks. Each rank has a slab of z in
// space and a slab of y in the spectrum, so each transform takes one exchange.
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <iostream>
#include <vector>
#include <wavefft/wavefft.hpp>

namespace {

using Index = std::array<size_t, 3>;
using wavefft::check;

constexpr Index lengths{48, 40, 50}, modes{lengths[0] / 2 + 1, lengths[1], lengths[2]};
constexpr double two_pi = 2 * 3.14159265358979323846;
constexpr int device = 0;  // a job gives each rank its own GPU, as with ROCR_VISIBLE_DEVICES

struct Slab {
  Slab(const Index& extents, int split_dimension) {
    int rank = 0, ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    check(wavefft_get_even_box(3, extents.data(), 1U << split_dimension, ranks, rank, lower.data(),
                               upper.data()));
  }

  // In the order of memory.
  [[nodiscard]] std::vector<Index> points() const {
    std::vector<Index> all;
    for (size_t z = lower[2]; z < upper[2]; ++z) {
      for (size_t y = lower[1]; y < upper[1]; ++y) {
        for (size_t x = lower[0]; x < upper[0]; ++x) all.push_back({x, y, z});
      }
    }
    return all;
  }

  Index lower{}, upper{};
};

wavefft::plan shared_plan(rocfft_transform_type type, const Slab& in, const Slab& out) {
  rocfft_plan_description description = nullptr;
  rocfft_plan plan = nullptr;
  MPI_Comm world = MPI_COMM_WORLD;
  check(rocfft_plan_description_create(&description));
  check(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &world));
  check(wavefft_plan_description_add_packed_brick(description, wavefft_side_input, 3, in.lower.data(),
                                                  in.upper.data(), device));
  check(wavefft_plan_description_add_packed_brick(description, wavefft_side_output, 3, out.lower.data(),
                                                  out.upper.data(), device));
  check(rocfft_plan_create(&plan, rocfft_placement_notinplace, type, rocfft_precision_double, 3,
                           lengths.data(), 1, description));
  check(rocfft_plan_description_destroy(description));
  return wavefft::plan(plan);
}

// On the unit cube: a known answer whose mean is zero, and its Laplacian.
std::pair<double, double> known(const Index& point) {
  const auto angle = [&](int d) {
    return two_pi * static_cast<double>(point.at(d)) / static_cast<double>(lengths.at(d));
  };
  const double solution = std::exp(std::sin(angle(0)) + std::sin(angle(2))) * std::sin(3 * angle(1));
  const auto curvature = [&](int d) { return std::pow(std::cos(angle(d)), 2) - std::sin(angle(d)); };
  return {solution, two_pi * two_pi * (curvature(0) + curvature(2) - 9) * solution};
}

double squared_error() {
  const Slab space(lengths, 2), spectral(modes, 1);
  const wavefft::plan forward = shared_plan(rocfft_transform_type_real_forward, space, spectral);
  const wavefft::plan inverse = shared_plan(rocfft_transform_type_real_inverse, spectral, space);
  const std::vector<Index> points = space.points(), waves = spectral.points();
  constexpr double count = lengths[0] * lengths[1] * lengths[2];

  std::vector<double> values(points.size());
  for (size_t i = 0; i < points.size(); ++i) values[i] = known(points[i]).second;
  const wavefft::buffer<double> field(values);
  wavefft::buffer<std::complex<double>> spectrum(waves.size());
  forward.execute(field.data(), spectrum.data());

  // An application would divide in a kernel. This way runs on every back end.
  std::vector<std::complex<double>> amplitudes = spectrum.download();
  for (size_t i = 0; i < waves.size(); ++i) {
    double squares = 0;
    for (int d = 0; d < 3; ++d)
      squares += std::pow(two_pi * std::min(waves[i].at(d), lengths.at(d) - waves[i].at(d)), 2);
    amplitudes[i] *= squares == 0 ? 0 : -1 / (squares * count);
  }
  spectrum = wavefft::buffer<std::complex<double>>(amplitudes);
  inverse.execute(spectrum.data(), field.data());

  values = field.download();
  double sum = 0;
  for (size_t i = 0; i < points.size(); ++i) sum += std::pow(values[i] - known(points[i]).first, 2) / count;
  return sum;
}

}  // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  double error = squared_error();
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  int rank = 0, ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const bool passed = std::sqrt(error) < 1e-13;
  if (rank == 0)
    std::cout << ranks << " ranks, RMS error " << std::sqrt(error) << (passed ? ": PASSED\n" : ": FAILED\n");
  MPI_Finalize();
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "poisson_mpi: " << error.what() << '\n';
  return MPI_Abort(MPI_COMM_WORLD, 1);
}
