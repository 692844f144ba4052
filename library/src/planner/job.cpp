#include "planner/job.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "problem/overlap.h"

namespace wavefft {

namespace {

bool continues(Place outer, Place inner, int64_t length) {
  const Place end = inner * length;
  return outer.offset == end.offset && outer.position == end.position && outer.frequency == end.frequency &&
         outer.second == end.second;
}

Port spectrum_of(const Problem& problem) {
  Port port;
  port.buffer = Buffer::spectrum;
  port.storage = problem.spectrum == Domain::complex ? Storage::interleaved : Storage::real;
  port.precision = problem.precision;
  port.with<parts::Product>().chosen = {problem.correlates, problem.spectrum == Domain::imaginary};
  return port;
}

Dim dim_of(const Axis& axis, const Job& job) {
  const auto place = [](const Port& port, int64_t stride, int64_t factor_stride) {
    const bool has_pairs = port.has<parts::Factor>() && port.get<parts::Factor>().chosen.is(Domain::complex);
    return Place{stride * port.element_scalars(), 0, 0, factor_stride * (has_pairs ? 2 : 1)};
  };
  Dim dim{axis.length, place(job.in, axis.in_stride, axis.in_factor_stride),
          place(job.out, axis.out_stride, axis.out_factor_stride)};
  if (job.spectrum) dim.spectrum = place(*job.spectrum, axis.spectrum_stride, axis.energy_stride);
  dim.kind = axis.kind;
  dim.in_window = axis.in_window;
  dim.out_window = axis.out_window;
  dim.fans_out = axis.channels == Channels::outputs;
  return dim;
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

bool Job::needs_mappings() const { return is_transform() && !inputs && !all_of(axes, &Dim::is_plain); }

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
  return in_count * (inputs ? inputs->length : 1) * in.element_bytes() + out_count * out.element_bytes();
}

Port Job::work_port() const {
  Port port;
  port.precision = is_double ? Precision::f64 : Precision::f32;
  port.offset = work_start;
  port.writable = true;
  if (is_fused()) port.with<parts::Ring>();
  return port;
}

// A complex forward transform has a Scale of 1 on its input only to share the inverse's kernel.
void Job::set_scales(Direction direction) {
  in.remove<parts::Scale>();
  if (direction == Direction::inverse || (direction == Direction::forward && !real))
    in.with<parts::Scale>().conjugates = direction == Direction::inverse;
  out.with<parts::Scale>().conjugates =
      direction == Direction::inverse || direction == Direction::there_and_back;
}

Job job_of(const Problem& problem) {
  Job job;
  job.is_double = problem.arithmetic() == Precision::f64;
  job.real = !problem.axes.empty() && problem.axes[0].kind == AxisKind::halved;
  job.aliased = problem.in_place;
  job.in = port_of(problem, Buffer::input);
  job.out = port_of(problem, Buffer::output);
  if (problem.convolves()) job.spectrum = spectrum_of(problem);
  job.has_energy = problem.has_energy;
  for (const Axis& axis : problem.axes) job.axes.push_back(dim_of(axis, job));
  const std::vector<int64_t> turns = turns_of(problem);
  for (size_t i = 0; i < turns.size(); ++i) {
    Dim loop = dim_of(problem.loops[i], job);
    loop.turns = turns[i];
    if (problem.loops[i].channels == Channels::inputs) {
      job.inputs = loop;
    } else {
      job.loops.insert(loop.fans_out ? job.loops.begin() : job.loops.end(),
                       loop);  // sub-batches divide the last
    }
  }
  if (!problem.only_moves() && job.axes.empty()) job.axes.emplace_back();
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
  const auto is_ordinary = [](const Dim& loop) { return !loop.swaps && !loop.fans_out && loop.turns == 1; };
  for (const Dim& loop : loops) {
    if (loop.length == 1) continue;
    Dim* inner = job.loops.empty() ? nullptr : &job.loops.back();
    if (inner != nullptr && loop.slots == 0 && is_ordinary(loop) && is_ordinary(*inner) &&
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
