#include "planner/job.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wavefft {

namespace {

bool continues(Place outer, Place inner, int64_t length) {
  const Place end = inner * length;
  return outer.offset == end.offset && outer.position == end.position && outer.frequency == end.frequency &&
         outer.overflow == end.overflow;
}

}  // namespace

int64_t pack(std::vector<WorkDim>& dims, int64_t unit, int64_t avoided) {
  std::vector<WorkDim*> order = mapped(dims, [](WorkDim& dim) { return &dim; });
  sort_by(order, [](const WorkDim* dim) { return std::pair{dim->slots, std::abs(dim->order)}; });
  for (WorkDim* dim : order) {
    if (avoided != 0 && unit >= 4 * avoided && unit % avoided == 0) unit += avoided / 4;
    dim->stride = unit;
    unit *= dim->slots != 0 ? dim->slots : dim->length;
  }
  return unit;
}

bool Job::needs_mappings() const { return !all_of(axes, &Dim::is_plain); }

int64_t Job::batch() const {
  int64_t count = 1;
  for (const Dim& loop : loops) count *= loop.length;
  return count;
}

int64_t Job::bytes_moved() const {
  int64_t in_count = batch();
  int64_t out_count = in_count;
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    in_count *= axes[axis].length;
    out_count *= spectrum ? axes[axis].length : out_length(axis);
  }
  return in_count * in.element_bytes() + out_count * out.element_bytes();
}

Port Job::work_port() const {
  Port port;
  port.precision = is_double ? Precision::f64 : Precision::f32;
  port.offset = work_start;
  port.writable = true;
  if (is_fused()) port.with<parts::Ring>();
  return port;
}

Job job_of(const Problem& problem) {
  Job job;
  job.is_double = problem.precision == Precision::f64;
  job.real = !problem.axes.empty() && problem.axes[0].kind == AxisKind::halved;
  job.aliased = problem.in_place;
  job.in = port_of(problem, Buffer::input);
  job.out = port_of(problem, Buffer::output);
  if (problem.convolves()) {
    Port& spectrum = job.spectrum.emplace();
    spectrum.buffer = Buffer::spectrum;
    spectrum.precision = problem.precision;
    spectrum.with<parts::Scale>().conjugates = !problem.correlates;
  }
  const auto dim_of = [&](const Axis& axis) {
    return Dim{axis.length,
               {axis.in_stride * job.in.element_scalars()},
               {axis.out_stride * job.out.element_scalars()},
               0,
               {problem.convolves() ? 2 * axis.spectrum_stride : 0},
               axis.kind,
               axis.in_window,
               axis.out_window};
  };
  for (const Axis& axis : problem.axes) job.axes.push_back(dim_of(axis));
  for (const Axis& loop : problem.loops) job.loops.push_back(dim_of(loop));
  if (problem.kind != Kind::copy && job.axes.empty()) job.axes.emplace_back();
  if (job.is_copy() && job.in.storage == Storage::planar && job.out.storage == Storage::real)
    job.in = job.in.component(0);
  return problem.kind == Kind::real_inverse ? reversed_job(job) : job;
}

Job reversed_job(Job job) {
  job.reversed = !job.reversed;
  std::swap(job.in, job.out);
  for (auto* dims : {&job.axes, &job.loops}) {
    for (Dim& dim : *dims) {
      std::swap(dim.in, dim.out);
      std::swap(dim.in_window, dim.out_window);
    }
  }
  return job;
}

Job normalised(Job job) {
  std::vector<Dim> loops = std::move(job.loops);
  sort_by(loops, [](const Dim& loop) { return std::pair{loop.slots, std::llabs(loop.out.offset)}; });
  job.loops.clear();
  for (const Dim& loop : loops) {
    if (loop.length == 1) continue;
    Dim* inner = job.loops.empty() ? nullptr : &job.loops.back();
    if (inner != nullptr && loop.slots == 0 && !loop.swaps && !inner->swaps &&
        continues(loop.in, inner->in, inner->length) && continues(loop.out, inner->out, inner->length) &&
        continues(loop.spectrum, inner->spectrum, inner->length)) {
      inner->length *= loop.length;
    } else {
      job.loops.push_back(loop);
    }
  }
  return job;
}

}  // namespace wavefft
