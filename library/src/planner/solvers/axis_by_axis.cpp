// A job in which some axes have a window, or a cosine or sine transform, as one job for each group of axes. A
// group's job loops over only those entries of the other axes that the windows keep at the time. This file
// finds homes for the data between the groups, and axis_groups.cpp chooses those.

#include <algorithm>

#include "planner/solvers/axis_groups.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

// The shape of the data between two groups.
struct Contents {
  bool real;
  bool has_outputs;  // a convolution's loop over its outputs has more than its first entry
  std::vector<int64_t> extents;
  std::vector<Window> windows;

  [[nodiscard]] int64_t kept(size_t axis) const { return windows[axis].kept(extents[axis]); }
  [[nodiscard]] int64_t stored(size_t axis) const { return windows[axis].stored(extents[axis]); }
};

// Contents in an array, whose windows say how they are stored.
struct View : Contents {
  Port port;
  std::vector<Place> strides;   // of the axes, and then of the loops
  bool has_own_column = false;  // its overflow column is one that this solver has added
};

class AxisByAxis {
 public:
  // The job is not reversed.
  AxisByAxis(const Job& job, AxisGroups groups, bool may_retype)
      : job_(job),
        groups_(std::move(groups)),
        may_retype_(may_retype),
        input_(side(job.in, &Dim::in, &Dim::in_window)),
        output_(side(job.out, &Dim::out, &Dim::out_window)),
        work_end_(job.work_start),
        last_end_(job.work_start) {
    views_.push_back(input_);
    Contents contents = input_;
    for (size_t i = 0; i + 1 < groups_.size(); ++i) {
      contents = after(groups_[i], contents);
      views_.push_back(home_for(contents, groups_[i + 1]));
    }
    views_.push_back(output_);
    for (const Port* array : {&job.in, &job.out}) place_overflow_column(*array);
  }

  [[nodiscard]] int64_t work_end() const { return work_end_; }
  [[nodiscard]] bool retypes() const { return retypes_; }

  [[nodiscard]] std::vector<Job> jobs() const {
    std::vector<Job> all;
    for (size_t i = 0; i < groups_.size(); ++i) {
      for (const Job& job : jobs_of(groups_[i], views_[i], views_[i + 1]))
        all.push_back(job.real && groups_[i].direction == Direction::inverse ? reversed_job(job) : job);
    }
    return all;
  }

 private:
  [[nodiscard]] View side(const Port& port, Place Dim::*stride, Window Dim::*window) const {
    View view{{port.storage == Storage::real, stride == &Dim::out || !fans_out(), {}, {}}, port, {}};
    for (const Dim& axis : job_.axes) {
      view.extents.push_back(extent_of(axis.length, axis.kind, port.storage));
      view.windows.push_back(axis.*window);
      view.strides.push_back(axis.*stride);
    }
    for (const Dim& loop : job_.loops) view.strides.push_back(loop.*stride);
    return view;
  }

  [[nodiscard]] bool fans_out() const { return any_of(job_.loops, &Dim::fans_out); }

  // Whether it is a work array that this solver has added.
  [[nodiscard]] bool is_own(const Port& port) const {
    return port.buffer == Buffer::work && port.offset >= job_.work_start;
  }

  // A group that only copies is there to give its neighbour a plainer array than the job's own.
  [[nodiscard]] bool is_plain_enough(const Port& port) const {
    const bool copies =
        any_of(groups_, [](const AxisGroup& group) { return group.direction == Direction::neither; });
    const bool joins = any_of(job_.axes, [](const Dim& axis) { return axis.out_window.has_nyquist; });
    return !copies || (!port.has<parts::Overflow>() && (!joins || port.storage == Storage::interleaved));
  }

  [[nodiscard]] bool has_real_axis(const AxisGroup& group) const {
    return job_.real && !group.axes.empty() && group.axes[0] == 0;
  }

  [[nodiscard]] Contents after(const AxisGroup& group, Contents contents) const {
    const bool spectral = job_.spectrum && group.direction == Direction::forward;
    for (const size_t axis : group.axes) {
      contents.extents[axis] = spectral ? job_.out_length(axis) : output_.extents[axis];
      contents.windows[axis] = spectral ? Window{} : output_.windows[axis];
    }
    contents.real =
        has_real_axis(group) ? group.direction != Direction::forward : contents.real && output_.real;
    contents.has_outputs |= group.direction == Direction::there_and_back;
    return contents;
  }

  // Null if the array has no room for the contents.
  [[nodiscard]] std::optional<View> placed(Contents contents, const View& array) const {
    if (!array.port.can_hold_intermediates() || !is_plain_enough(array.port) || array.real != contents.real ||
        (contents.has_outputs && !array.has_outputs))
      return std::nullopt;
    for (size_t axis = 0; axis < contents.extents.size(); ++axis) {
      Window& window = contents.windows[axis];
      const Window& own = array.windows[axis];
      // A compact window has its two ends stored with no gap between them. The data follows the array's own
      // window if that is the same, and otherwise closes up. But in place, a group must not move the entries
      // of an axis that it only loops over.
      if (!job_.aliased || is_own(array.port))
        window.compact = window.first != own.first || window.last != own.last || own.compact;
      const int64_t needed = window.last == 0 ? contents.kept(axis) : contents.stored(axis);
      if (needed > array.stored(axis)) return std::nullopt;
    }
    View view{contents, array.port.for_intermediates(), array.strides, array.has_own_column};
    for (Place& stride : view.strides) stride.second = view.port.has<parts::Overflow>() ? stride.second : 0;
    return view;
  }

  // Complex contents in the rows of a real array. Those are one value too short for a whole spectrum, whose
  // last column then overflows.
  [[nodiscard]] std::optional<View> retyped(const Contents& contents, View array) const {
    if (!may_retype_ || !job_.real || !array.real || array.strides[0].offset != 1) return std::nullopt;
    array.real = false;
    array.port.storage = Storage::interleaved;
    array.strides[0].offset = 2;
    array.extents[0] = array.stored(0) / 2;
    array.windows[0] = {};
    if (auto view = placed(contents, array); view || array.extents[0] == 0) return view;

    std::vector<WorkDim> column;
    column.reserve(job_.axes.size() + job_.loops.size());
    for (size_t axis = 0; axis < job_.axes.size(); ++axis)
      column.push_back({axis == 0 ? 1 : array.stored(axis), 0, array.strides[axis].offset});
    // It is never a ring, but the slices are still its outermost dimension.
    for (const Dim& loop : job_.loops)
      column.push_back({loop.length, loop.slots != 0 ? loop.length : 0, array.strides[column.size()].offset});
    const int64_t size = pack(column, 2);
    for (size_t i = 0; i < column.size(); ++i) array.strides[i].second = i == 0 ? size : column[i].stride;
    array.port.with<parts::Overflow>().first = -size * array.extents[0]++;
    array.has_own_column = true;
    return placed(contents, array);
  }

  View home_for(const Contents& contents, const AxisGroup& next) {
    // Where one input becomes several outputs, the first of those would overwrite it.
    const bool may_use_output = contents.has_outputs || next.direction != Direction::there_and_back;
    std::optional<View> view = may_use_output ? placed(contents, output_) : std::nullopt;
    if (!view) view = placed(contents, input_);
    if (view) return *view;
    if (may_use_output) view = retyped(contents, output_);
    if (!view) view = retyped(contents, input_);
    retypes_ |= view.has_value();
    if (!view && is_own(views_.back().port)) view = placed(contents, views_.back());
    return view ? *view : new_work_array(contents);
  }

  // Packed in the output's order, and clear of the array that the group reads.
  View new_work_array(const Contents& contents) {
    View view{contents, job_.work_port(), {}};
    if (contents.real) view.port.storage = Storage::real;
    for (Window& window : view.windows) window.compact = true;
    std::vector<WorkDim> dims;
    dims.reserve(output_.strides.size());
    for (size_t axis = 0; axis < job_.axes.size(); ++axis)
      dims.push_back({contents.kept(axis), 0, output_.strides[axis].offset});
    for (const Dim& loop : job_.loops)
      dims.push_back({loop.fans_out && !contents.has_outputs ? 1 : loop.length, loop.slots, loop.out.offset});
    const auto size = round_up<int64_t>(pack(dims, view.port.element_scalars()), 2);
    for (const WorkDim& dim : dims) view.strides.push_back({dim.stride});
    const Port& source = views_.back().port;
    if (is_own(source) && source.offset < job_.work_start + size) view.port.offset = last_end_;
    last_end_ = view.port.offset + size;
    work_end_ = std::max(work_end_, last_end_);
    return view;
  }

  // All views of one of the job's arrays share a column.
  void place_overflow_column(const Port& array) {
    const int64_t start = work_end_;
    for (View& view : views_) {
      if (!view.has_own_column || view.port.buffer != array.buffer || view.port.offset != array.offset)
        continue;
      view.port.with<parts::Overflow>().start = start;
      work_end_ = start + view.strides[0].second;
    }
  }

  [[nodiscard]] bool are_aliased(const Port& a, const Port& b) const {
    if (is_own(a) || is_own(b)) return is_own(a) && is_own(b) && a.offset == b.offset;
    return job_.aliased || (a.buffer == b.buffer && a.offset == b.offset);
  }

  // The group's job, but for its loops over the other axes.
  [[nodiscard]] Job core_of(const AxisGroup& group, const View& from, const View& to) const {
    Job job = job_;
    job.real = has_real_axis(group);
    job.in = from.port;
    job.out = to.port;
    job.aliased = are_aliased(job.in, job.out);
    job.work_start = work_end_;
    if (group.direction != Direction::there_and_back) job.spectrum.reset();
    const bool has_direction =
        job.spectrum || any_of(group.axes, [&](size_t axis) { return is_fourier(job_.axes[axis].kind); });
    job.set_scales(has_direction ? group.direction : Direction::neither);

    job.axes.clear();
    for (const size_t axis : group.axes) {
      Dim& dim = job.axes.emplace_back(strided(job_.axes[axis], axis, from, to, job));
      dim.in_window = from.windows[axis];
      dim.out_window = to.windows[axis];
      if (job_.spectrum && group.direction == Direction::inverse) dim.kind = inverse_of(dim.kind);
    }
    if (job.axes.empty()) job.axes.emplace_back();  // of length 1, so the job only copies
    for (size_t i = 0; i < job.loops.size(); ++i) {
      Dim& loop = job.loops[i] = strided(job.loops[i], job_.axes.size() + i, from, to, job);
      if (!loop.fans_out) continue;
      if (!to.has_outputs) loop.length = 1;
      if (!from.has_outputs) loop.in = {};
      loop.fans_out = job.spectrum.has_value();
    }
    return job;
  }

  static Dim strided(Dim dim, size_t index, const View& from, const View& to, const Job& job) {
    dim.in = from.strides[index];
    dim.out = to.strides[index];
    if (!job.spectrum) dim.spectrum = {};
    return dim;
  }

  // A group takes several jobs if an axis that it loops over has a gap in its middle.
  [[nodiscard]] std::vector<Job> jobs_of(const AxisGroup& group, const View& from, const View& to) const {
    std::vector<Job> jobs{core_of(group, from, to)};
    for (size_t axis = 0; axis < job_.axes.size(); ++axis) {
      if (std::count(group.axes.begin(), group.axes.end(), axis) != 0) continue;
      const Window& window = from.windows[axis];
      Dim loop;
      loop.length = from.kept(axis);
      loop.spectrum = job_.axes[axis].spectrum;
      loop = strided(loop, axis, from, to, jobs[0]);
      for (Job& job : jobs) job.loops.insert(job.loops.begin(), loop);
      if (window.last == 0 || (window.compact && to.windows[axis].compact)) continue;
      std::vector<Job> ends;
      for (Job job : jobs) {
        job.loops[0].length = window.first;
        if (window.first != 0) ends.push_back(job);
        job.loops[0].length = window.last;
        job.in.advance(loop.in * (from.stored(axis) - window.last));
        job.out.advance(loop.out * (to.stored(axis) - window.last));
        ends.push_back(job);
      }
      jobs = std::move(ends);
    }
    return jobs;
  }

  const Job& job_;
  AxisGroups groups_;
  bool may_retype_, retypes_ = false;
  View input_, output_;
  std::vector<View> views_;  // before each group, and after the last
  int64_t work_end_;
  int64_t last_end_;  // of the latest work array
};

}  // namespace

Candidates axis_by_axis(const Job& given, const Search& search) {
  const Job job = given.reversed ? reversed_job(given) : given;
  const bool conjugates = job.in.has<parts::Scale>() && job.in.get<parts::Scale>().conjugates;
  const Direction direction = job.spectrum                   ? Direction::there_and_back
                              : given.reversed || conjugates ? Direction::inverse
                                                             : Direction::forward;
  Search rest = search;
  Candidates found;
  size_t most_passes = SIZE_MAX;
  const auto attempt = [&](const AxisGroups& groups, bool may_retype) {
    const AxisByAxis way(job, groups, may_retype);
    const auto all = search.allows_work(job, way.work_end()) ? rest.solve_in_turn(way.jobs(), way.work_end())
                                                             : std::nullopt;
    if (all && all->passes.size() <= most_passes) {
      found.push_back(*all);
      if (!search.exhaustive) rest.bound = std::min(rest.bound, all->cost);
    }
    return way.retypes();
  };
  const AxisGroups separate = separate_groups(job, direction);
  if (separate.size() > 1 && attempt(separate, /*may_retype=*/true)) attempt(separate, /*may_retype=*/false);
  // A group that saves no pass is only the same axes again, with an array of its own between them.
  if (!found.empty()) most_passes = found.back().passes.size() - 1;
  for (const AxisGroups& groups : shared_groups(job, direction, search)) attempt(groups, /*may_retype=*/true);
  return found;
}

}  // namespace wavefft::solvers
