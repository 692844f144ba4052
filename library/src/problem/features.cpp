#include "problem/features.h"

#include <algorithm>
#include <functional>

#include "problem/permutation.h"
#include "support/error.h"

namespace wavefft {
namespace {

void check_window(const Problem& problem, size_t index, bool is_input) {
  const Axis& axis = problem.axes[index];
  const Window& window = is_input ? axis.in_window : axis.out_window;
  const char* const side = is_input ? "input" : "output";
  const int64_t extent = extent_of(axis.length, axis.kind, (is_input ? problem.in : problem.out).storage);
  require(window.first + window.last <= extent, Fault::argument, "the ", side, " of axis ", index,
          " keeps its first ", window.first, " and last ", window.last, " entries, but has only ", extent);
  const bool moves_entries = window.compact && window.last != 0 && window.kept(extent) < extent;
  require(!problem.in_place || !moves_entries, Fault::unsupported, "in place, the ", side, " of axis ", index,
          " cannot store its last entries compactly");
}

// The stride of the fastest loop, if the loops fill a block with no gaps; else 0.
int64_t packed_unit(std::vector<Axis> loops, int64_t Axis::*stride) {
  std::sort(loops.begin(), loops.end(), [&](const Axis& a, const Axis& b) { return a.*stride < b.*stride; });
  for (size_t i = 1; i < loops.size(); ++i) {
    if (loops[i].*stride != loops[i - 1].*stride * loops[i - 1].length) return 0;
  }
  return std::max<int64_t>(0, loops[0].*stride);
}

}  // namespace

void check_axes(const Problem& problem) {
  for (size_t index = 0; index < problem.axes.size(); ++index) {
    const Axis& axis = problem.axes[index];
    require(problem.kind != Kind::real_to_real || !is_fourier(axis.kind), Fault::argument, "axis ", index,
            " of a real_to_real problem needs a cosine or sine transform");
    require(!problem.convolves() || is_fourier(axis.kind), Fault::unsupported, "axis ", index,
            " of a convolution cannot have a cosine or sine transform");
    require(axis.kind != AxisKind::dct1 || axis.length > 1, Fault::argument, "axis ", index,
            " has length 1, for which dct1 is not defined");
    check_window(problem, index, true);
    check_window(problem, index, false);
  }
}

void check_callbacks(const Problem& problem) {
  if (!problem.in.calls_back() && !problem.out.calls_back()) return;
  require(problem.in.storage != Storage::planar && problem.out.storage != Storage::planar, Fault::unsupported,
          "callbacks cannot be used with planar data");
  require(problem.kind != Kind::copy || !problem.in_place, Fault::unsupported,
          "callbacks cannot be used with a copy in place");
  for (const Side* side : {&problem.in, &problem.out}) {
    require(!side->callback || side->source.empty(), Fault::argument, "the plan's ",
            side == &problem.in ? "load" : "store",
            " callback is source text, so it takes no function pointer");
  }
}

void check_copy(const Problem& problem) {
  require(problem.scale == 1, Fault::unsupported, "the scale is ", problem.scale,
          ", but a copy cannot scale");
  if (!problem.in_place) return;
  std::vector<Axis> loops = normal_form(problem).loops;
  for (Axis& loop : loops) {
    if (loop.in_stride == loop.out_stride) loop.in_stride = loop.out_stride = std::abs(loop.in_stride);
  }
  const std::vector<Axis> moving =
      take_permuted(loops, std::mem_fn(&Axis::in_stride), std::mem_fn(&Axis::out_stride));
  if (moving.empty()) return;
  const bool square = moving.size() == 2 && moving[0].length == moving[1].length &&
                      moving[0].in_stride == moving[1].out_stride &&
                      moving[1].in_stride == moving[0].out_stride;
  const int64_t unit = packed_unit(moving, &Axis::in_stride);
  require(
      square || (unit != 0 && unit == packed_unit(moving, &Axis::out_stride)), Fault::unsupported,
      "in place, the axes that change their strides must be a square's, or have no padding on either side");
}

}  // namespace wavefft
