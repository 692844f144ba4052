// A job of one axis, with a window or a cosine or sine transform, as plain FFTs whose ports map that axis.
// They may be split over several passes.

#include "planner/solvers/mappings.h"
#include "planner/solvers/solvers.h"

namespace wavefft::solvers {

namespace {

// One job if the real and the imaginary parts are neighbours, and else two.
std::vector<Job> by_components(const Job& job) {
  const bool together = job.in.storage == Storage::interleaved && job.out.storage == Storage::interleaved;
  std::vector<Job> components;
  for (int component = 0; component < (together ? 1 : 2); ++component) {
    Job real = job;
    real.in = job.in.component(component);
    real.out = job.out.component(component);
    if (together) real.loops.insert(real.loops.begin(), {2, {1}, {1}});  // two, a scalar apart
    components.push_back(with_mappings(real));
  }
  return components;
}

// The two halves of the Nyquist frequency are results of different threads, and perhaps of different tiles.
// So one goes to an overflow column, and a small second job adds it to the other.
std::vector<Job> with_joining(Job job) {
  Job adding = job;
  adding.aliased = false;
  adding.in = job.work_port();
  adding.out.remove<parts::Scale>();
  adding.out.with<parts::Accumulate>();
  Dim& axis = job.axes[0];
  adding.out.advance(axis.out * (axis.out_window.first - 1));
  adding.axes = {Dim{}};

  std::vector<WorkDim> column = mapped(job.loops, [](const Dim& loop) {
    return WorkDim{loop.length, 0, loop.out.offset};
  });
  const int64_t size = axis.out.second = pack(column, 2);
  for (size_t i = 0; i < column.size(); ++i) {
    job.loops[i].out.second = column[i].stride;
    adding.loops[i].in = {column[i].stride};
  }
  job.out.with<parts::Overflow>() = {{}, job.work_start, -size * axis.out_window.stored(axis.length)};
  adding.work_start = job.work_start += size;
  return {with_mappings(job), adding};
}

std::vector<Job> jobs_of(Job job) {
  if (job.axes.size() != 1) return {};
  if (is_fourier(job.axes[0].kind)) {
    if (job.real || !joins_nyquist(job, job.axes[0])) return {with_mappings(job)};
    return can_join_in(job.out) && !job.is_fused() ? with_joining(job) : std::vector<Job>{};
  }
  if (job.spectrum) return {};
  job.set_scales(Direction::neither);
  if (job.out.storage == Storage::real) return {with_mappings(job)};
  return has_components(job.in) && has_components(job.out) ? by_components(job) : std::vector<Job>{};
}

}  // namespace

Candidates mapped_axis(const Job& job, const Search& search) {
  const std::vector<Job> jobs = jobs_of(job);
  if (jobs.empty()) return {};
  const int64_t work_end = jobs[0].work_start > job.work_start ? jobs[0].work_start : 0;
  const auto all = search.solve_in_turn(jobs, work_end);
  return all ? Candidates{*all} : Candidates{};
}

}  // namespace wavefft::solvers
