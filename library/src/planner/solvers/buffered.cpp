// Columns whose length has a large prime factor. A tile has room for only a few of their convolutions, and so
// would move runs of a few bytes. This transposes them into rows, transforms those, and transposes them back.
// A side that has rows already needs no transpose.

#include <cstdlib>
#include <utility>

#include "planner/cost/cost.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

// The job's ports, and the strides that go with them.
struct End {
  Port Job::*port;
  Place Dim::*side;
};
constexpr End input{&Job::in, &Dim::in}, output{&Job::out, &Dim::out};

bool has_columns(const Job& job, End end) {
  return any_of(job.loops, [&](const Dim& loop) {
    const int64_t stride = std::llabs((loop.*end.side).offset);
    return stride != 0 && stride < std::llabs((job.axes[0].*end.side).offset);
  });
}

// The transform keeps its scale and its twiddles. The other parts stay with the array, and go to the copy.
Port without_arithmetic(Port port) {
  port.remove<parts::Scale>();
  port.remove<parts::Twiddles>();
  return port;
}

bool can_copy(const Port& port) {
  return !without_arithmetic(port).follows_position() && !port.has<parts::IndexTables>();
}

// A job like the given one, whose `out` is the array of rows.
Job with_rows_as_output(Job job, bool output_holds_them, const Traits& traits) {
  if (output_holds_them) {
    job.out = job.out.for_intermediates();
    return job;
  }
  job.out = job.work_port();
  job.axes[0].out = {2};
  std::vector<WorkDim> loops = mapped(job.loops, [](const Dim& loop) {
    return WorkDim{loop.length, 0, loop.out.offset};
  });
  const auto pitch = round_up<int64_t>(job.axes[0].length, ceil_div(traits.line_bytes, job.value_bytes()));
  job.work_start += pack(loops, 2 * pitch);
  for (size_t i = 0; i < loops.size(); ++i) job.loops[i].out = {loops[i].stride};
  return job;
}

// Points one end of the transform at the rows, and returns the copy between those and that end's own array.
Job divert(Job& transform, End end, End opposite, const Job& rows) {
  Job copy = rows;
  copy.aliased = false;
  Port& port = transform.*end.port;
  const Port own = std::exchange(port, rows.out);
  port.length = own.length;
  if (own.has<parts::Scale>()) port.with<parts::Scale>() = own.get<parts::Scale>();
  if (own.has<parts::Twiddles>()) port.with<parts::Twiddles>();
  copy.*end.port = without_arithmetic(own);
  copy.*opposite.port = rows.out;
  for (const auto dims : {&Job::axes, &Job::loops}) {
    for (size_t i = 0; i < (rows.*dims).size(); ++i) {
      const Place in_rows = (rows.*dims)[i].out;
      Place& stride = (transform.*dims)[i].*end.side;
      (copy.*dims)[i].*end.side = stride;
      (copy.*dims)[i].*opposite.side = in_rows;
      stride = {in_rows.offset, stride.position, stride.frequency, in_rows.second};
    }
  }
  copy.loops.push_back(std::exchange(copy.axes[0], Dim{}));
  // With its axis of length 1 it is an FFT pass, which can have parts. A transpose is quicker.
  if (copy.in.has_parts() || copy.out.has_parts()) return copy;
  copy.axes.clear();
  return copy.reversed ? reversed_job(copy) : copy;
}

}  // namespace

Candidates buffered(const Job& job, const Search& search) {
  const Traits& traits = *search.traits;
  if (job.axes.size() != 1 || job.real || job.spectrum || job.filter || job.is_fused() || traits.is_serial)
    return {};
  const int64_t length = job.axes[0].length;
  if (tile_holds_lines(length, traits) || largest_prime_factor(length) <= traits.max_radix(job.is_double))
    return {};
  const bool copies_in = has_columns(job, input) && can_copy(job.in),
             copies_out = has_columns(job, output) && can_copy(job.out);
  const double copies_floor = ((copies_in ? 1 : 0) + (copies_out ? 1 : 0)) * pass_floor(traits, job);
  if (copies_floor == 0 || search.bound <= copies_floor + pass_floor(traits, job)) return {};

  const bool output_holds_rows = !has_columns(job, output) && !job.aliased &&
                                 job.out.can_hold_intermediates() && job.out.storage != Storage::real;
  const Job rows = with_rows_as_output(job, output_holds_rows, traits);
  if (!search.allows_work(job, rows.work_start)) return {};
  Job transform = job;
  transform.work_start = rows.work_start;
  transform.aliased = copies_in && (copies_out || output_holds_rows);
  const auto entry = copies_in ? std::optional{divert(transform, input, output, rows)} : std::nullopt;
  const auto exit = copies_out ? std::optional{divert(transform, output, input, rows)} : std::nullopt;

  const auto middle = search.solve_in_one_pass(transform, copies_floor);
  if (!middle) return {};
  const auto first = entry ? search.solve_in_one_pass(*entry, middle->cost) : Candidate{};
  const auto last = exit ? search.solve_in_one_pass(*exit, middle->cost) : Candidate{};
  if (!first || !last) return {};
  Candidate all = sequence(job, sequence(job, *first, *middle), *last);
  if (!output_holds_rows) all.work_end = std::max(all.work_end, rows.work_start);
  return {all};
}

}  // namespace wavefft::solvers
