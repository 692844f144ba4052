// A convolution that also gives energies. Its product leaves a term for each frequency in a work array, and a
// tree of sums follows. The order of those depends on neither the tiles nor the kernels, and so nor do the
// bits.

#include "codegen/general_kernels.h"
#include "kernels/sums.h"
#include "planner/solvers/solvers.h"
#include "planner/tile/launch.h"
#include "support/error.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

// Its one axis is what is summed, in chunks. Its ports' offsets count their own scalars.
Launch sum_launch(const Job& job, const Traits& traits) {
  std::vector<TiledLoop> grid{{job.axes[0], kernels::terms_in_a_chunk}};
  for (const Dim& loop : job.loops) grid.push_back({loop});
  grid.resize(kernels::sum_loops);
  Launch launch;
  set_grid(launch, grid, traits);
  PassSetup& setup = launch.passes[0];
  if (grid[0].dim.length > grid[0].extent) setup.arguments.grid[0].out.offset = 1;
  set_port(setup, Role::load, job.in, {}, job.is_double);
  set_port(setup, Role::store, job.out, {}, job.is_double);
  launch.kernel = sum_spec(job.in.precision == Precision::f64);
  launch.task = concat("sum/", job.axes[0].length);
  launch.shape = concat(kernels::terms_in_a_chunk, "/t", kernels::sum_threads);
  launch.bytes_moved = job.axes[0].length * job.batch() * job.in.scalar_bytes();
  return launch;
}

double sum_cost(const Job& job, const Traits& traits) {
  return traits.weights.launch + pass_floor(traits, job);
}

// Packs the terms of each batch entry, with the first axis fastest. Returns the job that sums them, which
// stores the energies themselves.
Job lay_out_terms(Job& job, int64_t& count) {
  Job sum;
  sum.in = sum.out = job.work_port();
  sum.in.storage = sum.out.storage = Storage::real;
  sum.in.length = job.real ? job.axes[0].length : 0;
  sum.out.buffer = Buffer::energies;
  sum.out.precision = Precision::f64;
  sum.out.offset = 0;
  count = 1;
  for (size_t axis = 0; axis < job.axes.size(); ++axis) {
    job.axes[axis].spectrum.second = count;
    count *= job.out_length(axis);
  }
  sum.axes = {{count, {1, 1}, {}}};
  for (Dim& loop : job.loops) {
    if (loop.fans_out) continue;
    sum.loops.push_back({loop.length, {count}, {std::exchange(loop.spectrum.second, count)}});
    count *= loop.length;
  }
  for (Dim& loop : job.loops) loop.spectrum.second = loop.fans_out ? -count : loop.spectrum.second;
  return sum;
}

// `end` is that of the work buffer, in doubles.
Candidate tree_of(Job sum, int64_t& end, const Traits& traits) {
  Candidate tree;
  for (;;) {
    const auto chunks = ceil_div<int64_t>(sum.axes[0].length, kernels::terms_in_a_chunk);
    Job level = sum;
    if (chunks > 1) {
      sum.in.precision = Precision::f64;
      sum.in.offset = end;
      sum.in.length = 0;
      level.out = sum.in;
      int64_t stride = sum.axes[0].length = chunks;
      for (size_t i = 0; i < sum.loops.size(); stride *= sum.loops[i++].length)
        level.loops[i].out = sum.loops[i].in = {stride};
      end += stride;
    }
    const auto launches = [](const Job& job, const Traits& device) {
      return std::vector{sum_launch(job, device)};
    };
    tree.append(
        {sum_cost(level, traits), 0, {{std::make_shared<Job>(level), sum_launch, launches, sum_cost}}});
    if (chunks == 1) return tree;
  }
}

}  // namespace

Candidates energy(const Job& job, const Search& search) {
  Job convolution = job;
  convolution.has_energy = false;
  auto& product = convolution.spectrum->with<parts::Product>();
  product.chosen.has_terms = true;
  product.terms_start = job.work_start;
  int64_t terms = 0;
  const Job sum = lay_out_terms(convolution, terms);
  const int scalars_in_a_double = job.is_double ? 1 : 2;
  auto end = ceil_div<int64_t>(job.work_start + terms, scalars_in_a_double);
  const Candidate tree = tree_of(sum, end, *search.traits);
  convolution.work_start = round_up<int64_t>(end * scalars_in_a_double, 64);
  if (!search.allows_work(job, convolution.work_start)) return {};
  Candidates found = search.all(convolution);
  for (Candidate& candidate : found) {
    candidate.append(tree);
    candidate.work_end = std::max(candidate.work_end, convolution.work_start);
  }
  return found;
}

}  // namespace wavefft::solvers
