#include "bench/ranks.h"

#include <mpi.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <iostream>
#include <random>

#include "bench/report.h"
#include "bench/timing.h"
#include "cases/fields.h"

namespace wavefft::bench {
namespace {

using namespace client;
using Index = std::vector<size_t>;  // the fastest dimension first, and the batch last

struct World {
  int rank = 0, size = 1, device = 0;
};

double largest(double value) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return value;
}

// A rank's input is 1 here in each of its batch entries, and 0 elsewhere. The place is off centre, so that
// its transform has many phases.
Index impulse_of(const Brick& brick) {
  Index place = brick.lower;
  for (size_t d = 0; d < place.size(); ++d) place[d] += brick.extent(d) * 382 / 1000;
  return place;
}

// The spectrum is the side that may be transposed. A 1-D problem is split along its batch, if it has one.
unsigned split_of(const std::string& division, const Case& problem, bool is_spectrum) {
  const size_t dimensions = problem.lengths().size();
  const unsigned slowest = dimensions == 1 && problem.batch() > 1 ? 2 : 1U << (dimensions - 1);
  const unsigned split = division.find("pencils") != std::string::npos && dimensions == 3 ? 6 : slowest;
  return is_spectrum && dimensions > 1 && division.find("transposed") == 0 ? split >> 1 : split;
}

FieldCase divided(const Case& problem, const std::string& division, const World& world) {
  FieldCase shared{problem, {}};
  for (const Role side : {input, output}) {
    const bool is_spectrum = (side == input) == problem.is_inverse();
    shared.fields.at(side) = even_field(problem, side, split_of(division, problem, is_spectrum), world.size);
    Brick& own = shared.fields.at(side)[world.rank];
    own.device = world.device;
    // In place, a real row is padded to hold its spectrum.
    size_t padding = problem.in_place && problem.is_real(side) ? 2 - own.extent(0) % 2 : 0;
    set_strides(own, natural_order(own.lower.size()), [&] { return std::exchange(padding, 0); });
  }
  return shared;
}

// The transform of every rank's impulse is a plane wave.
std::complex<double> expected_at(const Case& problem, const Field& inputs, const Index& index) {
  const std::vector<size_t> lengths = problem.lengths();
  std::complex<long double> sum = 0;
  for (const Brick& brick : inputs) {
    if (brick.volume() == 0 || index.back() < brick.lower.back() || index.back() >= brick.upper.back())
      continue;
    const Index at = impulse_of(brick);
    long double cycles = 0;
    for (size_t d = 0; d < lengths.size(); ++d)
      cycles +=
          static_cast<long double>(static_cast<__uint128_t>(at[d]) * index[d] % lengths[d]) / lengths[d];
    const bool has_mirror_image = problem.is_c2r() && 2 * at[0] % lengths[0] != 0;
    sum +=
        std::polar<long double>(has_mirror_image ? 2 : 1, (problem.is_inverse() ? 2 : -2) * M_PIl * cycles);
  }
  return problem.scale * std::complex<double>(sum.real(), problem.is_c2r() ? 0 : sum.imag());
}

// The largest error in a sample of this rank's output, in units of the largest possible value.
template <class Real>
double sampled_error(const Case& problem, const Field& inputs, const Brick& out,
                     const std::vector<Real>& values) {
  double worst = 0;
  constexpr size_t samples = 4096, step = 2654435761;  // a prime, so that it meets every column
  for (size_t sample = 0; sample < std::min(samples, out.volume()); ++sample) {
    const Index index = out.coordinates(sample * step % out.volume());
    const Real* const value = &values.at(out.index_of(index) * (problem.is_c2r() ? 1 : 2));
    const double error = std::abs(std::complex<double>(value[0], problem.is_c2r() ? 0 : value[1]) -
                                  expected_at(problem, inputs, index));
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst == 0 ? 0 : worst / (2 * std::abs(problem.scale) * static_cast<double>(inputs.size()));
}

// For each action, the median over the trials of the slowest rank's microseconds. They are shuffled, so that
// neither a drift in speed nor a place in the order favours one.
std::vector<double> typical_us(int trials, const std::vector<Action>& actions) {
  std::vector<std::vector<double>> times(actions.size());
  std::vector<size_t> order = natural_order(actions.size());
  std::minstd_rand random(trials);  // alike on every rank
  for (int trial = 0; trial <= trials; ++trial) {
    std::shuffle(order.begin(), order.end(), random);
    for (const size_t i : order) {
      MPI_Barrier(MPI_COMM_WORLD);
      const double time = largest(elapsed_us(actions[i]));
      if (trial > 0) times[i].push_back(time);
    }
  }
  return mapped(times, median);
}

template <class Real>
bool run_problem(const Options& options, const World& world, const Case& problem) {
  const FieldCase fields = divided(problem, options.mpi, world);
  const Brick &in = fields.fields[input][world.rank], &out = fields.fields[output][world.rank];
  MPI_Comm comm = MPI_COMM_WORLD;
  const plan shared(plan_fields(fields, world.rank, &comm).release());
  if (options.verbose && world.rank == 0) check(rocfft_plan_get_print(shared.get()));

  const size_t in_parts = problem.is_r2c() ? 1 : 2, out_scalars = out.span() * (problem.is_c2r() ? 1 : 2);
  std::vector<Real> signal(std::max(in.span() * in_parts, problem.in_place ? out_scalars : 0));
  Index at = impulse_of(in);
  for (at.back() = in.lower.back(); in.volume() != 0 && at.back() < in.upper.back(); ++at.back())
    signal.at(in.index_of(at) * in_parts) = 1;
  const buffer<Real> from(signal), separate(problem.in_place ? 0 : out_scalars);
  const buffer<Real>& to = problem.in_place ? from : separate;
  shared.execute(from.data(), to.data());
  const double error = largest(sampled_error(problem, fields.fields[input], out, to.download()));

  std::vector<Action> actions{[&] { shared.execute(from.data(), to.data()); }};
  if (world.size == 1) {
    actions.emplace_back([&, local = std::make_shared<const PlanHandle>(problem)] {
      local->execute({from.data()}, {to.data()});
      check(wavefft_synchronize(nullptr));
    });
  }
  const std::vector<double> totals = typical_us(options.trials, actions);
  std::array<double, 3> seconds{};
  std::array<std::vector<double>, 3> parts;
  const execution_info timed;
  check(wavefft_execution_info_set_timers(timed.get(), seconds.data(), &seconds[1], &seconds[2]));
  for (int trial = 0; trial < options.trials; ++trial) {
    shared.execute(from.data(), to.data(), timed);
    for (size_t part = 0; part < 3; ++part) parts.at(part).push_back(1e6 * largest(seconds.at(part)));
  }
  const double work = largest(static_cast<double>(shared.work_bytes())) / (1 << 20);
  const bool passed = error < 16 * problem.epsilon();
  if (world.rank == 0) {
    std::printf("%-36s %10.1f %10.1f %10.1f %10.1f %10s %9.1f %8.1e%s\n", to_line(problem).c_str(), totals[0],
                median(parts[0]), median(parts[1]), median(parts[2]),
                fixed(world.size == 1 ? totals[1] : NAN, 1).c_str(), work, error, passed ? "" : " MISMATCH");
    std::fflush(stdout);
  }
  return passed;
}

// Ranks on one node take its GPUs in turn.
World join_world(int first_device) {
  World world;
  MPI_Comm_rank(MPI_COMM_WORLD, &world.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world.size);
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &world.device);
  MPI_Comm_free(&node);
  world.device = (first_device + world.device) % device_count();
  select_device(world.device);
  return world;
}

bool run_all_on_ranks(const Options& options) {
  const World world = join_world(options.device);
  const char* device = nullptr;
  check(wavefft_get_device_name(&device));
  if (world.rank == 0) {
    std::printf("%d ranks with %s, on %s. Times are in microseconds.\n", world.size, options.mpi.c_str(),
                device);
    std::printf("%-36s %10s %10s %10s %10s %10s %9s %8s\n", "problem", "total", "computing", "packing",
                "exchange", "local plan", "work MiB", "error");
  }
  bool passed = true;
  for (const SuiteEntry& entry : options.problems) {
    const bool is_double = entry.problem.format == Format::f64;
    passed &= (is_double ? run_problem<double> : run_problem<float>)(options, world, entry.problem);
  }
  return passed;
}

bool is_default(const Layout& layout) {
  return layout.strides.empty() && layout.distance == 0 && layout.offsets[0] == 0 && !layout.planar;
}

}  // namespace

bool run_on_ranks(const Options& options) {
  for (const auto& [class_name, problem, line] : options.problems) {
    if (problem.extended || problem.is_copy() || problem.format < Format::f32 || problem.misalign ||
        !is_default(problem.in) || !is_default(problem.out))
      throw std::runtime_error("--mpi takes packed FFTs in single or double, and not " + line);
  }
  MPI_Init(nullptr, nullptr);
  bool passed = false;
  try {
    passed = run_all_on_ranks(options);
  } catch (const std::exception& error) {
    // The other ranks may be waiting for this one.
    std::cerr << "wavefft-bench: " << error.what() << '\n';
    MPI_Abort(MPI_COMM_WORLD, 2);
  }
  MPI_Finalize();
  return passed;
}

}  // namespace wavefft::bench
