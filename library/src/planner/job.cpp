#include "planner/job.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wavefft {

namespace {

Port port_of(const Problem& problem, const Side& side, Buffer buffer) {
  Port port;
  port.buffer = buffer;
  port.storage = side.storage;
  port.from_source = !side.source.empty();
  port.callback = side.callback || port.from_source;
  port.precision = port.from_source ? std::max(problem.precision, Precision::f32) : problem.precision;
  port.offset = side.offsets[0] * port.element_scalars();
  port.imaginary_offset = side.offsets[1];
  const bool is_output = buffer == Buffer::output;
  port.scratch = (is_output || problem.in_place || problem.may_overwrite_input) && !port.callback &&
                 problem.precision >= Precision::f32;
  port.scaled = problem.kind != Kind::copy &&
                (is_output || (problem.kind != Kind::real_forward && !problem.convolves()));
  port.scale = is_output ? problem.scale : 1;
  port.conjugate = problem.kind == Kind::complex_inverse || problem.kind == Kind::real_inverse ||
                   (problem.convolves() && is_output);
  return port;
}

bool continues(Place outer, Place inner, int64_t length) {
  const Place end = inner * length;
  return outer.offset == end.offset && outer.position == end.position && outer.frequency == end.frequency &&
         outer.overflow == end.overflow;
}

}  // namespace

Port Port::part(int index) const {
  Port port = *this;
  port.storage = Storage::real;
  port.plane = storage == Storage::planar ? index : 0;
  port.offset = port.plane == 1 ? imaginary_offset : offset + index;
  return port;
}

void Port::advance(int64_t scalars) {
  offset += scalars;
  imaginary_offset += scalars;
}

void Port::map_pairs(Place gap) {
  mapping.imaginary_first = mapping.real_first + mapping.real_step * gap.position;
  mapping.imaginary_step = mapping.real_step;
}

bool Job::needs_mappings() const {
  return !std::all_of(axes.begin(), axes.end(), [](const Dim& axis) { return axis.is_plain(); });
}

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
  port.scratch = true;
  port.ring = is_fused();
  return port;
}

Job job_of(const Problem& problem) {
  Job job;
  job.is_double = problem.precision == Precision::f64;
  job.real = !problem.axes.empty() && problem.axes[0].kind == AxisKind::halved;
  job.aliased = problem.in_place;
  job.in = port_of(problem, problem.in, Buffer::input);
  job.out = port_of(problem, problem.out, Buffer::output);
  if (problem.convolves()) {
    Port& spectrum = job.spectrum.emplace();
    spectrum.buffer = Buffer::spectrum;
    spectrum.precision = problem.precision;
    spectrum.scaled = true;
    spectrum.conjugate = !problem.correlates;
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
    job.in = job.in.part(0);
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
  std::stable_sort(loops.begin(), loops.end(), [](const Dim& a, const Dim& b) {
    return std::pair{a.slots, std::llabs(a.out.offset)} < std::pair{b.slots, std::llabs(b.out.offset)};
  });
  job.loops.clear();
  for (const Dim& loop : loops) {
    if (loop.length == 1) continue;
    Dim* inner = job.loops.empty() ? nullptr : &job.loops.back();
    if (inner != nullptr && loop.slots == 0 && continues(loop.in, inner->in, inner->length) &&
        continues(loop.out, inner->out, inner->length) &&
        continues(loop.spectrum, inner->spectrum, inner->length)) {
      inner->length *= loop.length;
    } else {
      job.loops.push_back(loop);
    }
  }
  return job;
}

}  // namespace wavefft
