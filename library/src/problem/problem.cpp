#include "problem/problem.h"

#include <cstdlib>
#include <tuple>

namespace wavefft {
namespace {

// Fastest first. The output decides, since its strides, unlike the input's, are never 0 or equal.
void drop_and_sort(std::vector<Axis>& axes) {
  erase_if(axes, [](const Axis& axis) { return axis.length == 1 && axis.kind == AxisKind::complex; });
  for (Axis& axis : axes) {
    if (axis.length == 1)
      axis.in_stride = axis.out_stride = axis.spectrum_stride = 1;  // never applied, so they may be anything
  }
  sort_by(axes, [](const Axis& axis) {
    return std::make_tuple(axis.kind != AxisKind::halved, std::abs(axis.out_stride),
                           std::abs(axis.in_stride));
  });
}

bool continues(const Axis& inner, const Axis& outer) {
  return outer.in_stride == inner.in_stride * inner.length &&
         outer.out_stride == inner.out_stride * inner.length &&
         outer.spectrum_stride == inner.spectrum_stride * inner.length;
}

}  // namespace

Problem normal_form(Problem problem) {
  for (Axis& axis : problem.axes) {
    for (const auto& [window, side] :
         {std::pair{&axis.in_window, &problem.in}, {&axis.out_window, &problem.out}}) {
      if (window->first + window->last == extent_of(axis.length, axis.kind, side->storage)) *window = {};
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
