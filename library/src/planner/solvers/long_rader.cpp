// Rader's algorithm, for a prime length that is too long for a tile and is one more than a smooth number. All
// elements but the first, in the order of a generator's powers, are a cyclic convolution with no padding. So
// it moves half as much as Bluestein's, but its outer jobs reach the elements one by one, through the cache.
//
// The first element is copied to just before its matrix. There the rows' job adds it to every result, and
// adds the others to it.
//
// Writing elements one by one costs several times as much as reading them so. Unless a loop makes them runs,
// the results are therefore left in the matrix, and a further pass gathers them.

#include "planner/solvers/long_convolution.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

Job permuting_job(const Job& job, bool input, ConvolvedMatrix matrix) {
  Job columns = columns_job(job, input, matrix);
  auto& permutation = columns.in.with<parts::Permutation>();
  permutation.rows = matrix.rows;
  permutation.is_halved = job.real && !input;
  columns.in.position_stride = columns.loops[0].in;
  columns.in.streamed = false;  // each line of the cache is touched several times
  return columns;
}

// From one side's first element to its place before the matrix, as a transform of length 1.
Job first_element_job(const Job& job, bool input, ConvolvedMatrix matrix) {
  Job copy = columns_job(job, input, matrix);
  copy.axes[0].length = 1;
  copy.loops.erase(copy.loops.begin());
  copy.out.offset -= 2;
  if (job.real && !input) copy.in.with<parts::Folding>();  // which ignores its imaginary part
  return copy;
}

// The job on the written side's columns, but in place in the matrix.
Job in_matrix(Job columns) {
  columns.in = columns.out;
  columns.aliased = true;
  for (auto* dims : {&columns.axes, &columns.loops}) {
    for (Dim& dim : *dims) dim.in = dim.out;
  }
  return columns;
}

// From the matrix and the element before it to the side that is written.
Job gathering_job(const Job& job, bool input, ConvolvedMatrix matrix) {
  Job copy = columns_job(job, input, matrix);
  copy.axes[0].length = 1;
  Dim& elements = copy.loops[0];
  elements.length = input ? job.axes[0].length : job.out_length(0);
  elements.out.position = 1;
  copy.out.offset -= 2;
  auto& permutation = copy.out.with<parts::Permutation>();
  permutation.rows = matrix.rows;
  permutation.is_inverse = true;
  copy.out.length = job.axes[0].length;
  copy.out.position_stride = elements.out;
  return copy;
}

std::optional<Candidate> solve(const Job& job, const Search& search, ConvolvedMatrix matrix, bool gathers) {
  const bool read = !job.reversed, written = job.reversed;  // whether each is the job's input
  const auto outer_job = [&](bool input) {
    return gathers && input == written ? in_matrix(columns_job(job, input, matrix))
                                       : permuting_job(job, input, matrix);
  };
  auto all = search.solve_in_one_pass(first_element_job(job, read, matrix));
  const auto last = search.solve_in_one_pass(gathers ? gathering_job(job, written, matrix)
                                                     : first_element_job(job, written, matrix));
  if (!all || !last) return std::nullopt;
  const auto others = solve_convolution(job, search, matrix, outer_job(true), outer_job(false),
                                        TableSpec::Kind::rader_filter, all->cost + last->cost);
  if (!others) return std::nullopt;
  all->append(*others);
  all->append(*last);
  return all;
}

// A few of the likeliest, and as many with coprime sides.
std::vector<ConvolvedMatrix> matrices_for(const Job& job, const Search& search) {
  const int64_t points = job.axes[0].length - 1, margin = search.traits->line_bytes / job.value_bytes();
  const int64_t capacity = search.traits->group_shared_bytes / job.value_bytes();
  std::vector<ConvolvedMatrix> found;
  for (const int64_t cols : divisors_up_to(points, std::min(capacity, points / 2))) {
    if (cols > 1) found.push_back({points / cols, cols, margin});
  }
  std::reverse(found.begin(), found.end());
  sort_by_promise(found, job);
  constexpr int most = 3;
  std::vector<ConvolvedMatrix> kept;
  std::array<int, 2> counts{};
  for (const ConvolvedMatrix matrix : found) {
    if (++counts.at(has_coprime_sides(matrix.rows, points) ? 1 : 0) <= most) kept.push_back(matrix);
  }
  return kept;
}

}  // namespace

Candidates long_rader(const Job& job, const Search& search) {
  constexpr double least_passes = 3;
  const Traits& traits = *search.traits;
  const int64_t length = job.axes[0].length, longest_radix = search.family->longest_radix(true, traits);
  if (job.axes.size() != 1 || job.spectrum || job.is_fused() || traits.is_serial ||
      job.in.follows_position() || job.out.follows_position() ||
      search.bound <= least_passes * pass_floor(traits, job))
    return {};
  if (tile_holds_lines(length, traits)) return {};
  // A whole transform must stay in the cache while its elements are reached.
  if (length <= longest_radix || 2 * length * job.value_bytes() > traits.fused_bytes ||
      largest_prime_factor(length) != length || largest_prime_factor(length - 1) > longest_radix)
    return {};
  Search rest = search;
  Candidates found;
  for (const ConvolvedMatrix matrix : matrices_for(job, search)) {
    for (const bool gathers : {true, false}) {
      const auto all = solve(job, rest, matrix, gathers);
      if (!all) continue;
      found.push_back(*all);
      if (!search.exhaustive) rest.bound = std::min(rest.bound, all->cost);
    }
  }
  return found;
}

}  // namespace wavefft::solvers
