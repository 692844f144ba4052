// A job in which some axes have a window, or a cosine or sine transform. A port can map only one axis, so the
// axes are transformed in groups, one group after the other: each such axis is a group, and all the others
// are one more. A group's job loops over only those entries of the other axes that the windows keep at the
// time.

#include <algorithm>
#include <tuple>

#include "planner/solvers/mapped_axis.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

enum class Action { forward, inverse, convolve, trigonometric };

struct AxisGroup {
  Action action;
  std::vector<size_t> axes;
};

// The shape of the data between two groups.
struct Contents {
  bool real;
  std::vector<int64_t> extents;
  std::vector<Window> windows;

  [[nodiscard]] int64_t kept(size_t axis) const { return windows[axis].kept(extents[axis]); }
};

// Contents in an array, whose windows say how they are stored.
struct View : Contents {
  Port port;
  std::vector<int64_t> strides;  // of the axes, and then of the loops
};

class AxisByAxis {
 public:
  explicit AxisByAxis(const Job& job)
      : inverse_(job.reversed || (job.in.has<parts::Scale>() && job.in.get<parts::Scale>().conjugates)),
        job_(job.reversed ? reversed_job(job) : job),
        input_(side(job_.in, &Dim::in, &Dim::in_window)),
        output_(side(job_.out, &Dim::out, &Dim::out_window)),
        work_end_(job.work_start),
        last_end_(job.work_start) {
    order_groups();
    views_.push_back(input_);
    for (size_t i = 0; i + 1 < groups_.size(); ++i) views_.push_back(home_for(after(groups_[i], views_[i])));
    views_.push_back(output_);
  }

  [[nodiscard]] int64_t work_end() const { return work_end_; }

  [[nodiscard]] std::vector<Job> jobs() const {
    std::vector<Job> all;
    for (size_t i = 0; i < groups_.size(); ++i) {
      for (Job& job : jobs_of(groups_[i], views_[i], views_[i + 1])) {
        if (i + 1 == groups_.size())
          job.out.with<parts::Scale>().factor = job_.out.get<parts::Scale>().factor;
        if (job.real && groups_[i].action == Action::inverse) job = reversed_job(job);
        all.push_back(job.needs_mappings() ? with_mappings(job) : job);
      }
    }
    return all;
  }

 private:
  [[nodiscard]] View side(const Port& port, Place Dim::*stride, Window Dim::*window) const {
    View view{{port.storage == Storage::real, {}, {}}, port, {}};
    for (const Dim& axis : job_.axes) {
      view.extents.push_back(extent_of(axis.length, axis.kind, port.storage));
      view.windows.push_back(axis.*window);
      view.strides.push_back((axis.*stride).offset);
    }
    for (const Dim& loop : job_.loops) view.strides.push_back((loop.*stride).offset);
    return view;
  }

  [[nodiscard]] bool has_real_axis(const AxisGroup& group) const {
    return job_.real && !group.axes.empty() && group.axes[0] == 0;
  }

  // Among the Fourier groups, a real axis is first going forward, and last in an inverse. Cosine and sine
  // transforms follow them all. Otherwise groups that shrink the data go first and those that grow it last,
  // and the fastest axis goes where there is most data.
  [[nodiscard]] std::tuple<int, double, int> sort_key(const AxisGroup& group) const {
    const size_t axis = group.axes[0];
    const auto share = [&](const View& view) {
      return static_cast<double>(view.kept(axis)) / static_cast<double>(view.extents[axis]);
    };
    const double growth = (job_.spectrum ? 1 : share(output_)) / share(input_);
    const int precedence = group.action == Action::trigonometric ? 2
                           : !has_real_axis(group)               ? 0
                           : inverse_                            ? 1
                                                                 : -1;
    return {precedence, growth, static_cast<int>(axis) * (growth > 1 ? -1 : 1)};
  }

  void order_groups() {
    const Action fourier = inverse_ ? Action::inverse : Action::forward;
    AxisGroup plain{fourier, {}};
    for (size_t axis = 0; axis < job_.axes.size(); ++axis) {
      const Dim& dim = job_.axes[axis];
      if (dim.is_plain()) {
        plain.axes.push_back(axis);
      } else {
        groups_.push_back({is_fourier(dim.kind) ? fourier : Action::trigonometric, {axis}});
      }
    }
    if (!plain.axes.empty()) groups_.push_back(plain);
    sort_by(groups_, [&](const AxisGroup& group) { return sort_key(group); });

    // The last group also multiplies and comes back, and the others are then undone. A convolution has no
    // cosine or sine axes.
    if (job_.spectrum) {
      groups_.back().action = Action::convolve;
      for (size_t i = groups_.size() - 1; i-- > 0;) groups_.push_back({Action::inverse, groups_[i].axes});
    }
    // A cosine or sine transform of complex data takes real and imaginary parts one by one. A callback cannot
    // do that, and a real input has no imaginary parts yet, so those need a copy.
    const AxisGroup copy{fourier, {}};
    const auto splits_components = [&](const AxisGroup& group) {
      return group.action == Action::trigonometric && !output_.real;
    };
    if (splits_components(groups_.front()) && (input_.real || job_.in.has<parts::Callback>()))
      groups_.insert(groups_.begin(), copy);
    if (splits_components(groups_.back()) && job_.out.has<parts::Callback>()) groups_.push_back(copy);
  }

  [[nodiscard]] Contents after(const AxisGroup& group, Contents contents) const {
    const bool spectral = job_.spectrum && group.action == Action::forward;
    for (const size_t axis : group.axes) {
      contents.extents[axis] = spectral ? job_.out_length(axis) : output_.extents[axis];
      contents.windows[axis] = spectral ? Window{} : output_.windows[axis];
    }
    if (group.action != Action::trigonometric)
      contents.real = has_real_axis(group) && group.action != Action::forward;
    return contents;
  }

  // Null if the array has no room for the contents.
  [[nodiscard]] std::optional<View> placed(Contents contents, const View& array) const {
    if (!array.port.can_hold_intermediates() || array.real != contents.real) return std::nullopt;
    for (size_t axis = 0; axis < contents.extents.size(); ++axis) {
      Window& window = contents.windows[axis];
      const Window& own = array.windows[axis];
      // A compact window has its two ends stored with no gap between them. The data follows the array's own
      // window if that is the same. Otherwise it closes up, except in place, where a group must not move the
      // entries of an axis that it only loops over.
      const bool may_move = !job_.aliased || array.port.buffer == Buffer::work;
      window.compact = window.first == own.first && window.last == own.last ? own.compact : may_move;
      const int64_t needed = window.last == 0 ? contents.kept(axis) : window.stored(contents.extents[axis]);
      if (needed > own.stored(array.extents[axis])) return std::nullopt;
    }
    return View{contents, array.port.for_intermediates(), array.strides};
  }

  View home_for(const Contents& contents) {
    std::optional<View> view = placed(contents, output_);
    if (!view) view = placed(contents, input_);
    if (!view && views_.back().port.buffer == Buffer::work) view = placed(contents, views_.back());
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
      dims.push_back({contents.kept(axis), 0, output_.strides[axis]});
    for (const Dim& loop : job_.loops) dims.push_back({loop.length, loop.slots, loop.out.offset});
    const auto size = round_up<int64_t>(pack(dims, view.port.element_scalars()), 2);
    for (const WorkDim& dim : dims) view.strides.push_back(dim.stride);
    const Port& source = views_.back().port;
    if (source.buffer == Buffer::work && source.offset < job_.work_start + size) view.port.offset = last_end_;
    last_end_ = view.port.offset + size;
    work_end_ = std::max(work_end_, last_end_);
    return view;
  }

  // The group's job, but for its loops over the other axes.
  [[nodiscard]] Job core_of(const AxisGroup& group, const View& from, const View& to) const {
    Job job = job_;
    job.real = has_real_axis(group);
    job.in = from.port;
    job.out = to.port;
    const bool in_work = job.in.buffer == Buffer::work, out_work = job.out.buffer == Buffer::work;
    job.aliased = in_work || out_work ? in_work && out_work && job.in.offset == job.out.offset
                                      : job_.aliased || job.in.buffer == job.out.buffer;
    job.work_start = work_end_;
    if (group.action != Action::convolve) job.spectrum.reset();
    // Each group sets its ports as port_of does for a whole problem. An inverse conjugates at both, and a
    // convolution at its output. A complex forward transform has a Scale of 1 on its input only to share the
    // inverse's kernel.
    const bool is_inverse = group.action == Action::inverse;
    job.in.remove<parts::Scale>();
    if (is_inverse || (group.action == Action::forward && !job.real))
      job.in.with<parts::Scale>().conjugates = is_inverse;
    parts::Scale& scale = job.out.with<parts::Scale>() = {};
    scale.conjugates = is_inverse || group.action == Action::convolve;

    job.axes.clear();
    for (const size_t axis : group.axes) {
      Dim& dim = job.axes.emplace_back(strided(job_.axes[axis], axis, from, to, job));
      dim.in_window = from.windows[axis];
      dim.out_window = to.windows[axis];
    }
    if (job.axes.empty()) job.axes.emplace_back();  // of length 1, so the job only copies
    for (size_t i = 0; i < job.loops.size(); ++i)
      job.loops[i] = strided(job.loops[i], job_.axes.size() + i, from, to, job);
    return job;
  }

  static Dim strided(Dim dim, size_t index, const View& from, const View& to, const Job& job) {
    dim.in = {from.strides[index]};
    dim.out = {to.strides[index]};
    if (!job.spectrum) dim.spectrum = {};
    return dim;
  }

  // A group takes several jobs if an axis that it loops over has a gap in its middle, or if it transforms
  // real and imaginary parts that lie in two planes.
  [[nodiscard]] std::vector<Job> jobs_of(const AxisGroup& group, const View& from, const View& to) const {
    std::vector<Job> jobs{core_of(group, from, to)};
    for (size_t axis = 0; axis < job_.axes.size(); ++axis) {
      if (std::count(group.axes.begin(), group.axes.end(), axis) != 0) continue;
      const Window& window = from.windows[axis];
      Dim loop;
      loop.length = from.kept(axis);
      loop.spectrum = job_.axes[axis].spectrum;
      loop = strided(loop, axis, from, to, jobs[0]);
      const auto last_start = [&](const View& view) {
        return view.windows[axis].stored(view.extents[axis]) - window.last;
      };
      for (Job& job : jobs) job.loops.insert(job.loops.begin(), loop);
      if (window.last == 0 || (window.compact && to.windows[axis].compact)) continue;
      std::vector<Job> ends;
      for (Job job : jobs) {
        job.loops[0].length = window.first;
        if (window.first != 0) ends.push_back(job);
        job.loops[0].length = window.last;
        job.in.advance(last_start(from) * loop.in.offset);
        job.out.advance(last_start(to) * loop.out.offset);
        ends.push_back(job);
      }
      jobs = std::move(ends);
    }
    return group.action == Action::trigonometric && !from.real ? by_components(jobs) : jobs;
  }

  static std::vector<Job> by_components(const std::vector<Job>& jobs) {
    std::vector<Job> components;
    for (const Job& job : jobs) {
      const bool together = job.in.storage == Storage::interleaved && job.out.storage == Storage::interleaved;
      for (int component = 0; component < (together ? 1 : 2); ++component) {
        Job& real = components.emplace_back(job);
        real.in = job.in.component(component);
        real.out = job.out.component(component);
        if (together) real.loops.insert(real.loops.begin(), {2, {1}, {1}});  // two, a scalar apart
      }
    }
    return components;
  }

  bool inverse_;
  Job job_;  // not reversed
  View input_, output_;
  std::vector<AxisGroup> groups_;
  std::vector<View> views_;  // before each group, and after the last
  int64_t work_end_;
  int64_t last_end_;  // of the latest work array
};

}  // namespace

Candidates axis_by_axis(const Job& job, const Search& search) {
  const AxisByAxis groups(job);
  if (!search.allows_work(job, groups.work_end())) return {};
  Candidate all{0, groups.work_end(), {}};
  for (const Job& group : groups.jobs()) {
    const auto solved = search.solve(group, /*spent=*/all.cost);
    if (!solved) return {};
    all.append(*solved);
  }
  return {all};
}

}  // namespace wavefft::solvers
