// Bluestein's algorithm, for an axis whose prime factor is too long for a tile. It turns the transform into a
// convolution with a chirp, of any smooth length from 2n - 1 up. The outer two of that convolution's jobs
// multiply by the chirp, and skip the padding.

#include "planner/cost/cost.h"
#include "planner/solvers/long_convolution.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

Job chirping_job(const Job& job, bool input, ConvolvedMatrix matrix) {
  Job columns = columns_job(job, input, matrix);
  columns.in.with<parts::Chirp>().padding_start = input ? job.axes[0].length : job.out_length(0);
  if (job.real && !input) columns.in.with<parts::Folding>();
  return columns;
}

// Short rows take the middle pass fewer steps, but leave the outer passes long columns, and so short runs.
std::vector<ConvolvedMatrix> matrices_for(const Job& job, const Search& search) {
  const int64_t least_points = job.axes[0].length + job.out_length(0) - 1;
  const int64_t capacity = search.traits->group_shared_bytes / job.value_bytes();
  const int64_t most_rows = 2 * search.traits->group_shared_bytes / search.traits->line_bytes;
  std::vector<ConvolvedMatrix> found;
  int64_t cols = 1;
  while (2 * cols <= std::min(capacity, least_points / 2)) cols *= 2;
  for (int tries = 0; tries < 7 && cols > 1; ++tries, cols /= 2) {
    const int64_t least_rows = ceil_div(least_points, cols);
    if (tries >= 4 && (least_rows > most_rows || cols < 256)) break;
    const std::vector<int64_t> rows = smooth_numbers(least_rows, 2 * least_rows);
    found.push_back({rows[0], cols});
    if (search.exhaustive || search.replay != nullptr) found.push_back({rows[1], cols});
  }
  sort_by_promise(found, job);
  return found;
}

}  // namespace

Candidates bluestein(const Job& job, const Search& search) {
  // Three passes over an array of twice the size, less the padding that the outer two skip.
  constexpr double least_passes = 5;
  if (job.axes.size() != 1 || job.spectrum ||
      search.bound <= least_passes * pass_floor(*search.traits, job) ||
      largest_prime_factor(job.axes[0].length) <= search.family->longest_radix(true, *search.traits)) {
    return {};
  }
  // The chirp gives positions a new meaning, which a port's other parts can share only if this is their whole
  // axis.
  for (const Port* port : {&job.in, &job.out}) {
    if (port->follows_position() && port->length != job.axes[0].length) return {};
  }
  Search rest = search;
  Candidates found;
  for (const ConvolvedMatrix matrix : matrices_for(job, search)) {
    const auto all = solve_convolution(job, rest, matrix, chirping_job(job, true, matrix),
                                       chirping_job(job, false, matrix), TableSpec::Kind::bluestein_filter);
    if (!all) continue;
    found.push_back(*all);
    if (!search.exhaustive) rest.bound = std::min(rest.bound, all->cost);
  }
  return found;
}

}  // namespace wavefft::solvers
