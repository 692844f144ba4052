#include "planner/solvers/axis_groups.h"

#include <tuple>

#include "planner/solvers/mappings.h"

namespace wavefft {

namespace {

using Axes = std::vector<size_t>;

bool has_fourier_axis(const Job& job, const Axes& axes) {
  return any_of(axes, [&](size_t axis) { return is_fourier(job.axes[axis].kind); });
}

bool are_plain(const Job& job, const Axes& axes) {
  return all_of(axes, [&](size_t axis) { return job.axes[axis].is_plain(); });
}

// Among the Fourier groups, a real axis is first going forward, and last in an inverse. Cosine and sine
// transforms follow them all. Otherwise groups that shrink the data go first and those that grow it last, and
// the fastest axis goes where there is most data.
void put_in_order(std::vector<Axes>& groups, const Job& job, Direction direction) {
  sort_by(groups, [&](const Axes& axes) {
    const Dim& axis = job.axes[axes[0]];
    const auto share = [&](const Window& window, const Port& port) {
      const int64_t extent = extent_of(axis.length, axis.kind, port.storage);
      return static_cast<double>(window.kept(extent)) / static_cast<double>(extent);
    };
    const double growth =
        (job.spectrum ? 1 : share(axis.out_window, job.out)) / share(axis.in_window, job.in);
    const int precedence = !is_fourier(axis.kind)            ? 2
                           : axis.kind != AxisKind::halved   ? 0
                           : direction == Direction::inverse ? 1
                                                             : -1;
    return std::tuple{precedence, growth, static_cast<int>(axes[0]) * (growth > 1 ? -1 : 1)};
  });
}

// A convolution's last group also multiplies and comes back, and the others are then undone.
AxisGroups directed(const std::vector<Axes>& sets, Direction direction) {
  AxisGroups groups = mapped(sets, [&](const Axes& axes) { return AxisGroup{direction, axes}; });
  for (size_t i = sets.size() - 1; direction == Direction::there_and_back && i-- > 0;) {
    groups[i].direction = Direction::forward;
    groups.push_back({Direction::inverse, sets[i]});
  }
  return groups;
}

bool may_share(const Job& job, const Axes& axes, const Search& search) {
  if (axes.size() == 1 || are_plain(job, axes)) return true;
  int64_t points = 1;
  for (const size_t axis : axes) {
    if (joins_nyquist(job, job.axes[axis])) return false;
    points *= job.axes[axis].length;
  }
  const bool has_reals = job.real ? axes[0] == 0 : job.in.storage == Storage::real;
  points /= has_reals ? 2 : 1;
  // Fused passes need the slowest axis or loop for their slices.
  const bool may_fuse = search.options.fuses_on(*search.traits) && !job.is_fused() &&
                        axes.back() + 1 == axes.size() && !job.is_cached(*search.traits) &&
                        2 * points * job.value_bytes() <= search.traits->fused_bytes;
  return may_fuse || (axes.size() <= kernels::max_transformed_axes &&
                      points <= KernelFamily::capacity(job, *search.traits));
}

}  // namespace

AxisGroups separate_groups(const Job& job, Direction direction) {
  std::vector<Axes> sets;
  Axes plain;
  for (size_t axis = 0; axis < job.axes.size(); ++axis)
    job.axes[axis].is_plain() ? plain.push_back(axis) : sets.push_back({axis});
  if (!plain.empty()) sets.push_back(plain);
  put_in_order(sets, job, direction);

  // What a port cannot do for such an axis, it does in a group that has none.
  const auto takes_components = [&](const Axes& axes) {
    return !has_fourier_axis(job, axes) && job.out.storage != Storage::real;
  };
  const Dim& last = job.axes[sets.back()[0]];
  const bool copies_first = takes_components(sets.front()) && !has_components(job.in);
  const bool copies_last =
      (takes_components(job.spectrum ? sets.front() : sets.back()) && !has_components(job.out)) ||
      (joins_nyquist(job, last) && last.kind != AxisKind::halved && !can_join_in(job.out));
  if (job.spectrum && !has_fourier_axis(job, sets.back())) sets.emplace_back();
  AxisGroups groups = directed(sets, direction);
  if (copies_first) groups.insert(groups.begin(), {Direction::neither, {}});
  if (copies_last) groups.push_back({Direction::neither, {}});
  return groups;
}

std::vector<AxisGroups> shared_groups(const Job& job, Direction direction, const Search& search) {
  std::vector<Axes> order(job.axes.size());
  for (size_t axis = 0; axis < order.size(); ++axis) order[axis] = {axis};
  put_in_order(order, job, direction);
  std::vector<AxisGroups> found;
  // Bit i ends a group after the axis at place i.
  for (unsigned ends = 1; ends < 1U << (order.size() - 1); ++ends) {
    std::vector<Axes> sets{{}};
    for (size_t i = 0; i < order.size(); ++i) {
      sets.back().push_back(order[i][0]);
      sort_unique(sets.back());
      if ((ends >> i & 1) != 0) sets.emplace_back();
    }
    const auto are_both_plain = [&](const Axes& a, const Axes& b) {
      return are_plain(job, a) && are_plain(job, b);
    };
    const bool shares =
        any_of(sets, [&](const Axes& axes) { return axes.size() > 1 && !are_plain(job, axes); }) ||
        (job.spectrum && !has_fourier_axis(job, sets.back()));
    if (shares && all_of(sets, [&](const Axes& axes) { return may_share(job, axes, search); }) &&
        std::adjacent_find(sets.begin(), sets.end(), are_both_plain) == sets.end())
      found.push_back(directed(sets, direction));
  }
  sort_by(found, [](const AxisGroups& groups) { return groups.size(); });
  found.resize(std::min<size_t>(found.size(), search.family->plans_quickly ? 1 : 4));
  return found;
}

}  // namespace wavefft
