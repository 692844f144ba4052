// The energy and the forces of point charges in a periodic box, by smooth particle-mesh Ewald (Essmann and
// others, 1995). One plan takes the mesh of charges to its energy and to the three components of its field. A
// real code would also spread and gather on the GPU; here those are plain loops, so that it runs on every
// back end.
#include <array>
#include <cmath>
#include <complex>
#include <cstdio>
#include <vector>
#include <wavefft/wavefft.hpp>

namespace {

constexpr double pi = 3.14159265358979323846;
constexpr double box = 4, alpha = 2;  // the screening leaves nothing of the direct sum beyond half of the box
constexpr int mesh = 48, order = 8, row = mesh / 2 + 1;
constexpr int points = mesh * mesh * mesh, modes = row * mesh * mesh;

using Vector = std::array<double, 3>;

struct Ion {
  Vector position;
  double charge;
  Vector force{};
};

// The cardinal B-spline at fraction, fraction + 1, and so on.
std::array<double, order> spline(double fraction) {
  std::array<double, order> values{1};
  for (int n = 2; n <= order; ++n) {
    for (int j = n - 1; j >= 0; --j)
      values[j] = ((fraction + j) * values[j] + (j == 0 ? 0 : (n - fraction - j) * values[j - 1])) / (n - 1);
  }
  return values;
}

// Calls visit(point, weight) for the points that an ion's charge is spread over.
template <class Visit>
void around(const Ion& ion, const Visit& visit) {
  std::array<int, 3> nearest{};
  std::array<std::array<double, order>, 3> weights{};
  for (int axis = 0; axis < 3; ++axis) {
    const double scaled = ion.position[axis] / box * mesh;
    nearest[axis] = static_cast<int>(std::floor(scaled));
    weights[axis] = spline(scaled - nearest[axis]);
  }
  for (int i = 0; i < order * order * order; ++i) {
    const std::array back{i % order, i / order % order, i / order / order};
    const auto at = [&](int axis) { return ((nearest[axis] - back[axis]) % mesh + mesh) % mesh; };
    visit((at(2) * mesh + at(1)) * mesh + at(0),
          weights[0][back[0]] * weights[1][back[1]] * weights[2][back[2]]);
  }
}

// The influence function G, and then the three spectra of the field, which are i times -2 k G.
std::vector<double> spectra() {
  const std::array<double, order> knots = spline(0);
  std::vector<double> smoothing;
  for (int m = 0; m < mesh; ++m) {
    std::complex<double> sum;
    for (int j = 0; j < order; ++j) sum += std::polar(knots[j], 2 * pi * m * j / mesh);
    smoothing.push_back(std::norm(sum));
  }
  std::vector<double> all(size_t{4} * modes);
  for (int mode = 1; mode < modes; ++mode) {
    const std::array m{mode % row, mode / row % mesh, mode / row / mesh};
    const auto k = [&](int axis) { return 2 * pi / box * (2 * m[axis] > mesh ? m[axis] - mesh : m[axis]); };
    const double square = k(0) * k(0) + k(1) * k(1) + k(2) * k(2);
    all[mode] = 2 * pi / std::pow(box, 3) * std::exp(-square / (4 * alpha * alpha)) / square /
                (smoothing[m[0]] * smoothing[m[1]] * smoothing[m[2]]);
    for (int axis = 0; axis < 3; ++axis) all[(axis + 1) * modes + mode] = -2 * k(axis) * all[mode];
  }
  return all;
}

// The screened sum over near pairs, less each ion's energy in its own screen.
double add_direct_part(std::vector<Ion>& ions) {
  double energy = 0;
  for (Ion& ion : ions) {
    energy -= alpha / std::sqrt(pi) * ion.charge * ion.charge;
    for (const Ion& other : ions) {
      if (&other == &ion) continue;
      Vector apart{};
      for (int axis = 0; axis < 3; ++axis)
        apart[axis] = std::remainder(ion.position[axis] - other.position[axis], box);
      const double r = std::hypot(apart[0], apart[1], apart[2]), charges = ion.charge * other.charge;
      const double potential = std::erfc(alpha * r) / r;
      const double slope = potential + 2 * alpha / std::sqrt(pi) * std::exp(-alpha * alpha * r * r);
      energy += charges * potential / 2;
      for (int axis = 0; axis < 3; ++axis) ion.force[axis] += charges * slope * apart[axis] / (r * r);
    }
  }
  return energy;
}

class Ewald {
 public:
  // Sets the forces, and returns the energy.
  double solve(std::vector<Ion>& ions) const {
    std::vector<double> charges(points);
    for (const Ion& ion : ions)
      around(ion, [&](int point, double weight) { charges[point] += ion.charge * weight; });
    const wavefft::buffer<double> density(charges);
    plan_.execute(density.data(), field_.data(),
                  wavefft::execution_info()
                      .set_spectrum(spectra_.data() + modes)
                      .set_energy(spectra_.data(), energy_.data()));
    const std::vector<double> field = field_.download();
    for (Ion& ion : ions) {
      ion.force = {};
      around(ion, [&](int point, double weight) {
        for (int axis = 0; axis < 3; ++axis)
          ion.force[axis] += ion.charge * weight * field[axis * points + point];
      });
    }
    return energy_.download()[0] + add_direct_part(ions);
  }

 private:
  wavefft::plan plan_{wavefft::problem(wavefft_kind_real_convolution, rocfft_precision_double)
                          .add_axis(mesh, 1, 1)
                          .add_axis(mesh, mesh, mesh)
                          .add_axis(mesh, ptrdiff_t{mesh} * mesh, ptrdiff_t{mesh} * mesh)
                          .add_channels(wavefft_side_output, 3, points)
                          .set_spectrum_values(wavefft_values_imaginary)
                          .set_energy(true)};
  wavefft::buffer<double> spectra_{spectra()}, field_{size_t{3} * points}, energy_{1};
};

}  // namespace

int main() try {
  // Rock salt, with its neighbours 1 apart, and off the mesh's points.
  std::vector<Ion> ions;
  for (int i = 0; i < 64; ++i) {
    const int x = i % 4, y = i / 4 % 4, z = i / 16;
    ions.push_back({{x + 0.31, y + 0.17, z + 0.43}, (x + y + z) % 2 == 0 ? 1.0 : -1.0});
  }
  const Ewald ewald;
  const double madelung = -2 * ewald.solve(ions) / static_cast<double>(ions.size());

  // Away from its site, an ion feels a force, which must be the slope of the energy.
  constexpr double step = 1e-4;
  Vector& position = ions[0].position;
  position = {0.6, 0.05, 0.62};
  ewald.solve(ions);
  const Vector force = ions[0].force;
  double error = 0;
  for (int axis = 0; axis < 3; ++axis) {
    position[axis] += step;
    const double after = ewald.solve(ions);
    position[axis] -= 2 * step;
    const double slope = (after - ewald.solve(ions)) / (2 * step);
    position[axis] += step;
    std::printf("Force along %c: %9.6f, and the energy's slope %9.6f\n", 'x' + axis, force[axis], slope);
    error = std::hypot(error, force[axis] + slope);
  }
  const bool passed = std::abs(madelung - 1.747565) < 1e-6 && error < 1e-5;
  std::printf("Madelung constant %.7f: %s\n", madelung, passed ? "PASSED" : "FAILED");
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "mesh_ewald: %s\n", error.what());
  return 1;
}
