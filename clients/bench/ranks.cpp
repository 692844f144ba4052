#include "bench/ranks.h"

#include <mpi.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <iostream>
#include <limits>
#include <numeric>
#include <random>
#include <wavefft/wavefft.hpp>

#include "bench/timing.h"

namespace wavefft::bench {
namespace {

using Index = std::array<size_t, 4>;  // the fastest dimension first, and the batch after the last

struct World {
  int rank = 0, size = 1, device = 0;
};

double largest(double value) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return value;
}

// One side of a problem on one rank.
struct Part {
  Index lower{}, upper{1, 1, 1, 1}, strides{};
  size_t scalars = 2;  // of an element

  [[nodiscard]] size_t extent(size_t d) const { return upper.at(d) - lower.at(d); }
  [[nodiscard]] size_t elements() const { return extent(0) * extent(1) * extent(2) * extent(3); }
  [[nodiscard]] size_t all_scalars() const { return strides[3] * extent(3) * scalars; }
  [[nodiscard]] size_t scalar_at(const Index& index) const {
    size_t element = 0;
    for (size_t d = 0; d < 4; ++d) element += (index.at(d) - lower.at(d)) * strides.at(d);
    return element * scalars;
  }
  [[nodiscard]] Index index_of(size_t element) const {
    Index index{};
    for (size_t d = 0; d < 4; element /= extent(d++)) index.at(d) = lower.at(d) + element % extent(d);
    return index;
  }
  // Where this rank's input is 1 in each of its batch entries; it is 0 elsewhere. Off centre, so that its
  // wave has many phases.
  [[nodiscard]] Index impulse() const {
    Index place{};
    for (size_t d = 0; d < 4; ++d) place.at(d) = lower.at(d) + extent(d) * 382 / 1000;
    return place;
  }
};

// The spectrum is the side that may be transposed. A 1-D problem is split along its batch.
unsigned split_of(const std::string& division, size_t dimensions, bool is_spectrum) {
  const unsigned slowest = dimensions == 1 ? 2 : 1U << (dimensions - 1);
  const unsigned split = division.find("pencils") != std::string::npos && dimensions == 3 ? 6 : slowest;
  return is_spectrum && dimensions > 1 && division.find("transposed") == 0 ? split >> 1 : split;
}

Part part_of(const Transform& transform, const std::string& division, bool is_input, int rank, int ranks) {
  const size_t dimensions = transform.lengths.size();
  const bool is_spectrum = is_input != transform.is_forward();
  const bool is_real = transform.is_real_fft();
  Index extents{};
  *std::copy(transform.lengths.begin(), transform.lengths.end(), extents.begin()) = transform.batch;
  if (is_real && is_spectrum) extents[0] = extents[0] / 2 + 1;
  Part part;
  part.scalars = is_real && !is_spectrum ? 1 : 2;
  check(wavefft_get_even_box(dimensions + 1, extents.data(), split_of(division, dimensions, is_spectrum),
                             ranks, rank, part.lower.data(), part.upper.data()));
  part.strides = {1, part.scalars == 1 && transform.in_place ? 2 * (extents[0] / 2 + 1) : part.extent(0)};
  for (size_t d = 2; d < 4; ++d) part.strides.at(d) = part.strides.at(d - 1) * part.extent(d - 1);
  return part;
}

plan shared_plan(const Transform& transform, const std::array<Part, 2>& parts, int device) {
  rocfft_plan_description description = nullptr;
  check(rocfft_plan_description_create(&description));
  const std::shared_ptr<rocfft_plan_description_t> owner(description, rocfft_plan_description_destroy);
  MPI_Comm world = MPI_COMM_WORLD;
  check(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &world));
  check(rocfft_plan_description_set_scale_factor(description, transform.scale));
  for (size_t side = 0; side < 2; ++side) {
    const Part& part = parts.at(side);
    rocfft_field field = nullptr;
    rocfft_brick brick = nullptr;
    check(rocfft_field_create(&field));
    check(rocfft_brick_create(&brick, part.lower.data(), part.upper.data(), part.strides.data(),
                              transform.lengths.size() + 1, device));
    check(rocfft_field_add_brick(field, brick));
    check((side == 0 ? rocfft_plan_description_add_infield : rocfft_plan_description_add_outfield)(
        description, field));
    rocfft_brick_destroy(brick);
    rocfft_field_destroy(field);
  }
  rocfft_plan made = nullptr;
  check(rocfft_plan_create(&made, transform.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
                           static_cast<rocfft_transform_type>(transform.operation), transform.precision,
                           transform.lengths.size(), transform.lengths.data(), transform.batch, description));
  return plan(made);
}

// The transform of every rank's impulse is a plane wave.
std::complex<double> expected_at(const Transform& transform, const std::vector<Part>& inputs,
                                 const Index& index) {
  const size_t batch = transform.lengths.size();
  std::complex<long double> sum = 0;
  for (const Part& input : inputs) {
    if (input.elements() == 0 || index.at(batch) < input.lower.at(batch) ||
        index.at(batch) >= input.upper.at(batch))
      continue;
    const Index at = input.impulse();
    long double turns = 0;
    for (size_t d = 0; d < batch; ++d) {
      const size_t length = transform.lengths[d];
      turns += static_cast<long double>(static_cast<__uint128_t>(at.at(d)) * index.at(d) % length) / length;
    }
    const bool has_mirror_image =
        transform.operation == Operation::c2r && 2 * at[0] % transform.lengths[0] != 0;
    sum +=
        std::polar<long double>(has_mirror_image ? 2 : 1, (transform.is_forward() ? -2 : 2) * M_PIl * turns);
  }
  return transform.scale *
         std::complex<double>(sum.real(), transform.operation == Operation::c2r ? 0 : sum.imag());
}

// The largest error in a sample of this rank's output, in units of the largest possible value.
template <class Real>
double sampled_error(const Transform& transform, const std::vector<Part>& inputs, const Part& out,
                     const std::vector<Real>& values) {
  double worst = 0;
  constexpr size_t samples = 4096, step = 2654435761;  // a prime, so that it meets every column
  for (size_t sample = 0; sample < std::min(samples, out.elements()); ++sample) {
    const Index index = out.index_of(sample * step % out.elements());
    const Real* const value = &values.at(out.scalar_at(index));
    const double error = std::abs(std::complex<double>(value[0], out.scalars == 2 ? value[1] : 0) -
                                  expected_at(transform, inputs, index));
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst == 0 ? 0 : worst / (2 * std::abs(transform.scale) * static_cast<double>(inputs.size()));
}

// For each action, the median over the trials of the slowest rank's microseconds. They are shuffled, so that
// neither a drift in speed nor a place in the order favours one.
std::vector<double> typical_us(int trials, const std::vector<Action>& actions) {
  std::vector<std::vector<double>> times(actions.size());
  std::vector<size_t> order(actions.size());
  std::iota(order.begin(), order.end(), 0);
  std::minstd_rand random(trials);  // alike on every rank
  for (int trial = 0; trial <= trials; ++trial) {
    std::shuffle(order.begin(), order.end(), random);
    for (const size_t i : order) {
      MPI_Barrier(MPI_COMM_WORLD);
      const double time = largest(elapsed_us(actions[i]));
      if (trial > 0) times[i].push_back(time);
    }
  }
  std::vector<double> medians(times.size());
  std::transform(times.begin(), times.end(), medians.begin(), median);
  return medians;
}

template <class Real>
bool run_problem(const Options& options, const World& world, const Transform& transform) {
  std::vector<Part> inputs;
  inputs.reserve(world.size);
  for (int rank = 0; rank < world.size; ++rank)
    inputs.push_back(part_of(transform, options.mpi, true, rank, world.size));
  const Part in = inputs[world.rank], out = part_of(transform, options.mpi, false, world.rank, world.size);
  const plan shared = shared_plan(transform, {in, out}, world.device);
  if (options.verbose && world.rank == 0) check(rocfft_plan_get_print(shared.get()));

  std::vector<Real> signal(std::max(in.all_scalars(), transform.in_place ? out.all_scalars() : 0));
  const size_t batch = transform.lengths.size();
  Index at = in.impulse();
  for (at.at(batch) = in.lower.at(batch); in.elements() != 0 && at.at(batch) < in.upper.at(batch);
       ++at.at(batch))
    signal.at(in.scalar_at(at)) = 1;
  const buffer<Real> input(signal), separate(transform.in_place ? 0 : out.all_scalars());
  const buffer<Real>& output = transform.in_place ? input : separate;
  shared.execute(input.data(), output.data());
  const double error = largest(sampled_error(transform, inputs, out, output.download()));

  std::vector<Action> actions{[&] { shared.execute(input.data(), output.data()); }};
  if (world.size == 1) {
    actions.emplace_back([&, plain = std::make_shared<const client::PlanHandle>(transform)] {
      plain->execute({input.data()}, {output.data()}, nullptr);
      check(wavefft_synchronize(nullptr));
    });
  }
  const std::vector<double> totals = typical_us(options.trials, actions);
  std::array<double, 3> seconds{};
  std::array<std::vector<double>, 3> parts;
  const execution_info timed;
  check(wavefft_execution_info_set_timers(timed.get(), seconds.data(), &seconds[1], &seconds[2]));
  for (int trial = 0; trial < options.trials; ++trial) {
    shared.execute(input.data(), output.data(), timed);
    for (size_t part = 0; part < 3; ++part) parts.at(part).push_back(1e6 * largest(seconds.at(part)));
  }
  std::array<char, 32> local{"-"};
  if (world.size == 1) std::snprintf(local.data(), local.size(), "%.1f", totals[1]);
  const double work = largest(static_cast<double>(shared.work_bytes())) / (1 << 20);
  const bool passed = error < 16 * std::numeric_limits<Real>::epsilon();
  if (world.rank == 0) {
    std::printf("%-36s %10.1f %10.1f %10.1f %10.1f %10s %9.1f %8.1e%s\n", to_line(transform).c_str(),
                totals[0], median(parts[0]), median(parts[1]), median(parts[2]), local.data(), work, error,
                passed ? "" : " MISMATCH");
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

bool run_problems(const Options& options) {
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
  for (const SuiteEntry& problem : options.problems) {
    const bool is_double = problem.transform.precision == rocfft_precision_double;
    passed &= (is_double ? run_problem<double> : run_problem<float>)(options, world, problem.transform);
  }
  return passed;
}

bool is_default(const client::Layout& layout) {
  return layout.strides.empty() && layout.distance == 0 && layout.offsets[0] == 0 && !layout.planar;
}

}  // namespace

bool run_on_ranks(const Options& options) {
  for (const SuiteEntry& problem : options.problems) {
    const Transform& transform = problem.transform;
    if (transform.is_transpose() || transform.precision == rocfft_precision_half || transform.misalign ||
        !is_default(transform.in) || !is_default(transform.out))
      throw std::runtime_error("--mpi takes packed FFTs in single or double, and not " + to_line(transform));
  }
  MPI_Init(nullptr, nullptr);
  bool passed = false;
  try {
    passed = run_problems(options);
  } catch (const std::exception& error) {
    // The other ranks may be waiting for this one.
    std::cerr << "wavefft-bench: " << error.what() << '\n';
    MPI_Abort(MPI_COMM_WORLD, 2);
  }
  MPI_Finalize();
  return passed;
}

}  // namespace wavefft::bench
