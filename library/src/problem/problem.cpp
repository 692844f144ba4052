#include "problem/problem.h"

#include <cstdlib>
#include <tuple>

namespace wavefft {
namespace {

// Fastest first. The output decides, since its strides, unlike the input's, are never 0 or equal.
void drop_and_sort(std::vector<Axis>& axes) {
  erase_if(axes, [](const Axis& axis) { return axis.length == 1 && axis.kind == AxisKind::complex; });
  for (Axis& axis : axes) {
    if (axis.length != 1) continue;
    // They are never applied, so they may be anything.
    axis.in_stride = axis.out_stride = axis.spectrum_stride = 1;
    axis.in_factor_stride = axis.out_factor_stride = 0;
  }
  sort_by(axes, [](const Axis& axis) {
    return std::make_tuple(axis.kind != AxisKind::halved, std::abs(axis.out_stride),
                           std::abs(axis.in_stride));
  });
}

bool continues(const Axis& inner, const Axis& outer) {
  return inner.channels == Channels::none && outer.channels == Channels::none &&
         all_of(all_strides, [&](auto stride) { return outer.*stride == inner.*stride * inner.length; });
}

}  // namespace

int64_t stored_extent(const Problem& problem, const Axis& axis, bool is_input) {
  if (axis.channels == (is_input ? Channels::outputs : Channels::inputs)) return 1;
  return (is_input ? axis.in_window : axis.out_window)
      .stored(extent_of(axis.length, axis.kind, (is_input ? problem.in : problem.out).storage));
}

Problem normal_form(Problem problem) {
  for (Axis& axis : problem.axes) {
    for (const auto& [window, side] :
         {std::pair{&axis.in_window, &problem.in}, {&axis.out_window, &problem.out}}) {
      const bool keeps_all = window->first + window->last == extent_of(axis.length, axis.kind, side->storage);
      if (keeps_all && !window->has_nyquist) *window = {};
    }
  }
  drop_and_sort(problem.axes);
  drop_and_sort(problem.loops);
  std::vector<Axis> merged;
  for (const Axis& loop : problem.loops) {
    if (!merged.empty() && continues(merged.back(), loop)) {
      merged.back().length *= loop.length;
    } else {
      merged.push_back(loop);
    }
  }
  problem.loops = std::move(merged);
  return problem;
}

}  // namespace wavefft
