// wavefft-bench-operators: times whole spectral operators, each beside the same work done with the back end's
// own FFT library and pointwise kernels. With --small, the grids are only large enough to check the results.
#include <cstdio>
#include <numeric>
#include <string_view>

#include "bench/contender.h"
#include "bench/operators/pointwise.h"
#include "cases/text.h"
#include "samples/taylor_green/solver.h"
#include "support/error.h"

namespace wavefft::bench {
namespace {

using namespace client;

template <class T>
DeviceArray scalars_in(const buffer<T>& values) {
  using Real = decltype(std::abs(T{}));
  const auto count = static_cast<int64_t>(values.size() * sizeof(T) / sizeof(Real));
  return {{values.data()},
          sizeof(Real) == 8 ? rocfft_precision_double : rocfft_precision_single,
          false,
          {count, 1, 1, 1},
          {1}};
}

template <class T>
buffer<T> noise(size_t size) {
  buffer<T> values(size);
  fill(scalars_in(values), {});
  return values;
}

// A plan with its work buffer. The peers' are packed cubes, in the benchmark's words.
class Step {
 public:
  Step(std::unique_ptr<Contender> plan, Buffers buffers)
      : plan_(std::move(plan)), work_(plan_->work_bytes()) {
    buffers.work = work_.data();
    run_ = plan_->bind(buffers);
  }
  Step(const char* kind, int n, int batch, void* in, void* out)
      : Step(plan_peer(
                 parse_case(concat(kind, in == out ? " ip " : " op ", n, 'x', n, 'x', n, " batch=", batch)),
                 1),
             {{in}, {out}}) {}

  void operator()() const { run_(); }

 private:
  std::unique_ptr<Contender> plan_;
  buffer<char> work_;
  Action run_;
};

// Both have run once, and `error` is how their results differ.
void report(const std::string& name, double error, double tolerance, const Action& ours,
            const Action& theirs) {
  require(error <= tolerance, Fault::failure, name, ": the results differ by ", error);
  const int calls = uses_gpu() ? 10 : 1, trials = uses_gpu() ? 9 : 1;
  const double own_us = median(time_on_device({ours, calls}, trials)),
               peer_us = median(time_on_device({theirs, calls}, trials));
  std::printf("%-52s %10.1f %10.1f %9.2f %10.1e\n", name.c_str(), own_us, peer_us, peer_us / own_us, error);
  std::fflush(stdout);
}

void time_taylor_green(int n) {
  Solver solver(n, 1600);
  const Flow own = solver.flow();
  const int highest = own.modes.highest;
  const Corner corner{highest + 1, highest, n, n / 2 + 1, true};
  const int64_t points = int64_t{n} * n * n;
  const buffer<Complex> velocity(3 * corner.kept()), increment(velocity.size()), spectra(6 * corner.all());
  const buffer<double> fields(3 * points), products(6 * points);
  for (const auto& [to, from] : {std::pair{&velocity, own.velocity}, {&increment, own.increment}})
    enqueue_copy(to->data(), from, to->size() * sizeof(Complex));
  const Flow other{own.modes, own.viscosity, velocity.data(), increment.data()};
  const Step inverse("c2r f64", n, 3, spectra.data(), fields.data()),
      forward("r2c f64", n, 6, products.data(), spectra.data());
  const Action ours = [&] { solver.step(solver.time_step()); };
  const Action theirs = [&] {
    for (int stage = 0; stage < stages; ++stage) {
      pad(velocity.data(), spectra.data(), corner, 3);
      inverse();
      multiply_in_pairs(fields.data(), products.data(), points);
      forward();
      advance_stage(other, spectra.data(), {highest, corner.row, n}, 1 / static_cast<double>(points), stage,
                    solver.time_step());
    }
  };
  ours();
  theirs();
  DeviceArray result = scalars_in(increment);
  result.planes = {own.increment};
  report(concat("Taylor-Green time step, ", n, "^3, double"),
         compare(result, scalars_in(increment)).relative_l2(), 1e-10, ours, theirs);
}

void time_mesh_solve(int n) {
  const int row = n / 2 + 1;
  const size_t points = size_t{1} * n * n * n, modes = size_t{1} * row * n * n;
  std::vector<float> table(4 * modes);  // G, and then k G along each axis
  for (size_t mode = 1; mode < modes; ++mode) {
    const auto index = static_cast<int>(mode);
    const std::array k{wave_number(index % row, n), wave_number(index / row % n, n),
                       wave_number(index / row / n, n)};
    table[mode] = 1.F / static_cast<float>(std::inner_product(k.begin(), k.end(), k.begin(), 1));
    for (size_t axis = 0; axis < 3; ++axis)
      table[(axis + 1) * modes + mode] = table[mode] * static_cast<float>(k.at(axis));
  }
  const buffer<float> green(table), density = noise<float>(points), fields(3 * points), expected(3 * points);
  const buffer<std::complex<float>> charges(modes), spectra(3 * modes);
  const buffer<double> energy(1), sums(4097);
  Buffers buffers{{density.data()}, {fields.data()}, nullptr, {}, energy.data()};
  buffers.arrays[weights] = green.data();
  buffers.arrays[spectrum] = green.data() + modes;
  const Step ours(plan_wavefft(parse_case(concat("real-convolve f32 op ", n, ' ', n, ' ', n,
                                                 " outputs:3 spectrum=imaginary energy"))),
                  buffers);
  const Step forward("r2c f32", n, 1, density.data(), charges.data()),
      inverse("c2r f32", n, 3, spectra.data(), expected.data());
  const Action theirs = [&] {
    forward();
    solve_mesh(charges.data(), green.data(), spectra.data(), sums.data(), n);
    inverse();
  };
  ours();
  theirs();
  const double error = compare(scalars_in(fields), scalars_in(expected)).relative_l2() +
                       std::abs(energy.download()[0] / sums.download()[0] - 1);
  report(concat("Mesh solve with energy and forces, ", n, "^3, single"), error, 5e-6, std::cref(ours),
         theirs);
}

void time_potential(int n, int bands) {
  const Corner corner{n / 4, n / 4, n, n, false};
  const buffer<Complex> waves = noise<Complex>(bands * corner.kept()), results(waves.size()),
                        expected(waves.size()), grids(bands * corner.all());
  const buffer<double> potential = noise<double>(corner.all());
  const std::string window = concat(n / 4, '+', n / 4, 'c'),
                    axis = concat(n, "/i", window, "/o", window, ' ');
  Buffers buffers{{waves.data()}, {results.data()}};
  buffers.arrays[spectrum] = potential.data();
  const Step ours(plan_wavefft(parse_case(
                      concat("convolve f64 op ", axis, axis, axis, "loop:", bands, " spectrum=real"))),
                  buffers);
  const Step there("c2c f64", n, bands, grids.data(), grids.data()),
      back("c2c-inv f64", n, bands, grids.data(), grids.data());
  const Action theirs = [&] {
    pad(waves.data(), grids.data(), corner, bands);
    there();
    multiply_by_potential(grids.data(), potential.data(), corner.all(), bands);
    back();
    crop(grids.data(), expected.data(), corner, bands);
  };
  ours();
  theirs();
  report(concat("Potential on ", bands, " bands of ", corner.side(), "^3 in ", n, "^3, double"),
         compare(scalars_in(results), scalars_in(expected)).relative_l2(), 1e-14, std::cref(ours), theirs);
}

}  // namespace
}  // namespace wavefft::bench

int main(int argc, char** argv) try {
  using namespace wavefft::bench;
  const bool is_small = argc == 2 && argv[1] == std::string_view("--small");
  if (argc > 1 && !is_small) throw std::runtime_error("the only option is --small");
  setenv("WAVEFFT_EFFORT", "compile", /*overwrite=*/0);
  std::printf("%-52s %10s %10s %9s %10s\n", "Microseconds", "wavefft", "peer", "speed-up", "difference");
  time_taylor_green(is_small ? 16 : 256);
  time_mesh_solve(is_small ? 12 : 96);
  time_mesh_solve(is_small ? 15 : 256);
  time_potential(is_small ? 12 : 120, is_small ? 3 : 64);
} catch (const std::exception& error) {
  std::fprintf(stderr, "wavefft-bench-operators: %s\n", error.what());
  return 1;
}
