#include "planner/solvers/long_convolution.h"

#include "support/numbers.h"

namespace wavefft {

namespace {

Job rows_job(const Job& job, ConvolvedMatrix matrix, TableSpec::Kind filter) {
  const auto both = [](int64_t length, Place stride) { return Dim{length, stride, stride}; };
  const int64_t rows = matrix.rows, cols = matrix.cols;
  const MatrixArray array = matrices_of(job, matrix);
  Job convolution;
  convolution.is_double = job.is_double;
  convolution.aliased = true;
  convolution.in = array.port;
  if (filter != TableSpec::Kind::rader_filter || !has_coprime_sides(rows, rows * cols))
    convolution.in.with<parts::Twiddles>();
  convolution.in.length = rows * cols;
  convolution.out = convolution.in;
  convolution.axes = {both(cols, {2, 1})};
  convolution.loops = {both(rows, {2 * cols, 0, 1})};
  for (const WorkDim& loop : array.loops)
    convolution.loops.push_back({loop.length, {loop.stride}, {loop.stride}, loop.slots});
  convolution.filter = {filter, job.is_double, job.axes[0].length, rows * cols, rows};
  return convolution;
}

}  // namespace

MatrixArray matrices_of(const Job& job, ConvolvedMatrix matrix) {
  MatrixArray array{mapped(job.loops,
                           [](const Dim& loop) {
                             return WorkDim{loop.length, loop.slots};
                           }),
                    job.work_port(), job.work_start};
  array.work_end += pack(array.loops, 2 * (matrix.margin + matrix.rows * matrix.cols));
  array.port.offset += 2 * matrix.margin;
  return array;
}

Job columns_job(const Job& job, bool input, ConvolvedMatrix matrix) {
  Place Dim::*const side = input ? &Dim::in : &Dim::out;
  Place stride = job.axes[0].*side;
  stride.position = 1;
  const MatrixArray array = matrices_of(job, matrix);
  Job columns;
  columns.is_double = job.is_double;
  columns.reversed = job.reversed == input;
  columns.in = input ? job.in : job.out;
  columns.in.length = job.axes[0].length;
  columns.out = array.port;
  columns.axes = {{matrix.rows, stride * matrix.cols, {2 * matrix.cols}}};
  columns.loops = {{matrix.cols, stride, {2}}};
  columns.work_start = array.work_end;
  for (size_t i = 0; i < array.loops.size(); ++i) {
    // Positions are along this axis alone, even if that is a factor of a longer one.
    Place step = job.loops[i].*side;
    step.position = 0;
    const WorkDim& loop = array.loops[i];
    columns.loops.push_back({loop.length, step, {loop.stride}, loop.slots});
  }
  return columns;
}

std::optional<Candidate> solve_convolution(const Job& job, const Search& search, ConvolvedMatrix matrix,
                                           const Job& entry, const Job& exit, TableSpec::Kind filter,
                                           double spent) {
  if (!search.allows_work(job, entry.work_start)) return std::nullopt;
  const double floor = 0.7 * pass_floor(*search.traits, entry);  // it counts what is not in memory
  const auto middle = search.solve_in_one_pass(rows_job(job, matrix, filter));
  if (!middle || (!job.is_fused() && spent + middle->cost + 2 * floor >= search.bound)) return std::nullopt;
  const auto first = search.solve(entry, spent + middle->cost + floor);
  const auto last = first ? search.solve(exit, spent + middle->cost + first->cost) : std::nullopt;
  if (!last) return std::nullopt;
  Candidate all = sequence(job, sequence(job, *first, *middle), *last);
  all.work_end = std::max(all.work_end, entry.work_start);
  return all;
}

void sort_by_promise(std::vector<ConvolvedMatrix>& matrices, const Job& job) {
  sort_by(matrices,
          [&](ConvolvedMatrix matrix) { return std::abs(ceil_log2(matrix.cols * job.value_bytes()) - 14); });
}

}  // namespace wavefft
