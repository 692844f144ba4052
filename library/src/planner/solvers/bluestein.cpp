// Bluestein's algorithm, for an axis whose prime factor is too long for a tile. It turns the transform into a
// convolution with a chirp, of any smooth length from 2n - 1 up. That padded sequence is a matrix in the work
// buffer, and is convolved by the four-step algorithm: one job transforms its columns, one twiddles and
// convolves its rows, and the first job's transpose brings it back. The outer two multiply by the chirp, and
// skip the padding.

#include "planner/cost/cost.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

// There is a matrix for each entry of these.
std::vector<WorkDim> work_loops(const Job& job) {
  return mapped(job.loops, [](const Dim& loop) { return WorkDim{loop.length, loop.slots}; });
}

// The job from one side of the transform to the matrix. For the side that is written, it is reversed.
Job columns_job(const Job& job, bool input, int64_t rows, int64_t cols) {
  Place Dim::*const side = input ? &Dim::in : &Dim::out;
  Place stride = job.axes[0].*side;
  stride.position = 1;
  Job columns;
  columns.is_double = job.is_double;
  columns.reversed = job.reversed == input;
  columns.in = input ? job.in : job.out;
  columns.in.length = job.axes[0].length;
  columns.in.with<parts::Chirp>().padding_start = input ? job.axes[0].length : job.out_length(0);
  if (job.real && !input) columns.in.with<parts::Folding>();
  columns.out = job.work_port();
  columns.axes = {{rows, stride * cols, {2 * cols}}};
  columns.loops = {{cols, stride, {2}}};
  std::vector<WorkDim> matrices = work_loops(job);
  columns.work_start = job.work_start + pack(matrices, 2 * rows * cols);
  for (size_t i = 0; i < matrices.size(); ++i) {
    // The chirp goes by the position along this axis alone, even if that is a factor of a longer one.
    Place step = job.loops[i].*side;
    step.position = 0;
    columns.loops.push_back({matrices[i].length, step, {matrices[i].stride}, matrices[i].slots});
  }
  return columns;
}

Job rows_job(const Job& job, int64_t rows, int64_t cols) {
  const auto both = [](int64_t length, Place stride) { return Dim{length, stride, stride}; };
  Job convolution;
  convolution.is_double = job.is_double;
  convolution.aliased = true;
  convolution.in = job.work_port();
  convolution.in.with<parts::Twiddles>();
  convolution.in.length = rows * cols;
  convolution.out = convolution.in;
  convolution.axes = {both(cols, {2, 1})};
  convolution.loops = {both(rows, {2 * cols, 0, 1})};
  std::vector<WorkDim> matrices = work_loops(job);
  pack(matrices, 2 * rows * cols);
  for (const WorkDim& loop : matrices)
    convolution.loops.push_back({loop.length, {loop.stride}, {loop.stride}, loop.slots});
  convolution.filter = {TableSpec::Kind::bluestein_filter, job.is_double, job.axes[0].length, rows * cols,
                        rows};
  return convolution;
}

struct Matrix {
  int64_t rows, cols;
};

// Short rows take the middle pass fewer steps, but leave the outer passes long columns, and so short runs.
std::vector<Matrix> matrices_for(const Job& job, const Search& search) {
  const int64_t least_points = job.axes[0].length + job.out_length(0) - 1;
  const int64_t capacity = search.traits->group_shared_bytes / job.value_bytes();
  const int64_t most_rows = 2 * search.traits->group_shared_bytes / search.traits->line_bytes;
  std::vector<Matrix> found;
  int64_t cols = 1;
  while (2 * cols <= std::min(capacity, least_points / 2)) cols *= 2;
  for (int tries = 0; tries < 7 && cols > 1; ++tries, cols /= 2) {
    const int64_t least_rows = ceil_div(least_points, cols);
    if (tries >= 4 && (least_rows > most_rows || cols < 256)) break;
    const std::vector<int64_t> rows = smooth_numbers(least_rows, 2 * least_rows);
    found.push_back({rows[0], cols});
    if (search.exhaustive || search.replay != nullptr) found.push_back({rows[1], cols});
  }
  // The likeliest come first, so that their costs cut the others' searches short.
  sort_by(found, [&](Matrix matrix) { return std::abs(ceil_log2(matrix.cols * job.value_bytes()) - 14); });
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
  for (const auto& [rows, cols] : matrices_for(job, search)) {
    const Job entry = columns_job(job, true, rows, cols), exit = columns_job(job, false, rows, cols);
    if (!search.allows_work(job, entry.work_start)) continue;
    const double floor = 0.7 * pass_floor(*search.traits, entry);  // it counts the padding
    const auto middle = rest.solve_in_one_pass(rows_job(job, rows, cols));
    if (!middle || (!job.is_fused() && middle->cost + 2 * floor >= rest.bound)) continue;
    const auto first = rest.solve(entry, middle->cost + floor);
    const auto last = first ? rest.solve(exit, middle->cost + first->cost) : std::nullopt;
    if (!last) continue;
    Candidate& all = found.emplace_back(sequence(job, sequence(job, *first, *middle), *last));
    all.work_end = std::max(all.work_end, entry.work_start);
    if (!search.exhaustive) rest.bound = std::min(rest.bound, all.cost);
  }
  return found;
}

}  // namespace wavefft::solvers
