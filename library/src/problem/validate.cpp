#include "problem/validate.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <string>

#include "problem/overlap.h"
#include "problem/permutation.h"
#include "support/error.h"

namespace wavefft {
namespace {

// An axis or a loop as one side stores it.
struct Dimension : Extent {
  bool is_loop, is_channel;
};

// The loop around an FFT is its batch, whose stride users know as the distance.
bool is_distance(const Problem& problem, bool is_loop) { return is_loop && !problem.axes.empty(); }
const char* step_name(const Problem& problem, bool is_loop) {
  return is_distance(problem, is_loop) ? "distance" : "stride";
}

// Leaves out those of length 1, whose strides are never applied.
std::vector<Dimension> extents(const Problem& problem, bool is_input) {
  std::vector<Dimension> found;
  for (const auto* list : {&problem.axes, &problem.loops}) {
    for (const Axis& axis : *list) {
      const int64_t length = stored_extent(problem, axis, is_input);
      if (length > 1)
        found.push_back({{length, is_input ? axis.in_stride : axis.out_stride},
                         list == &problem.loops,
                         axis.channels != Channels::none});
    }
  }
  return found;
}

void check_window(const Problem& problem, size_t index, bool is_input) {
  const Axis& axis = problem.axes[index];
  const Window& window = is_input ? axis.in_window : axis.out_window;
  const char* const side = side_name(is_input);
  const int64_t extent = extent_of(axis.length, axis.kind, (is_input ? problem.in : problem.out).storage);
  require(window.first + window.last <= extent, Fault::argument, "the ", side, " of axis ", index,
          " keeps its first ", window.first, " and last ", window.last, " entries, but has only ", extent);
  const bool moves_entries = window.compact && window.last != 0 && window.kept(extent) < extent;
  require(!problem.in_place || !moves_entries, Fault::unsupported, "in place, the ", side, " of axis ", index,
          " cannot store its last entries compactly");
}

void check_axes(const Problem& problem) {
  for (size_t index = 0; index < problem.axes.size(); ++index) {
    const Axis& axis = problem.axes[index];
    require(problem.kind != Kind::real_to_real || !is_fourier(axis.kind), Fault::argument, "axis ", index,
            " of a real_to_real problem needs a cosine or sine transform");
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
  require(!problem.accumulates || !problem.out.calls_back(), Fault::unsupported,
          "an output with a store callback cannot be accumulated");
  require(problem.kind != Kind::copy || !problem.in_place, Fault::unsupported,
          "callbacks cannot be used with a copy in place");
  for (const Side* side : {&problem.in, &problem.out}) {
    require(!side->callback || side->source.empty(), Fault::argument, "the plan's ",
            side == &problem.in ? "load" : "store",
            " callback is source text, so it takes no function pointer");
  }
}

void check_precisions(const Problem& problem) {
  const Precision in = problem.precision_of(problem.in), out = problem.precision_of(problem.out);
  require(problem.arithmetic() != Precision::f64 || std::min({problem.precision, in, out}) >= Precision::f32,
          Fault::unsupported, "a format of 16 bits cannot be mixed with double precision");
  require(!problem.in_place || in == out, Fault::unsupported,
          "in place, the input and the output must have one format");
}

void check_factors(const Problem& problem) {
  for (const bool is_input : {true, false}) {
    const Side& side = is_input ? problem.in : problem.out;
    require(side.storage != Storage::real || side.factor.value_or(Domain::real) == Domain::real,
            Fault::array_type, "the ", side_name(is_input), " is real, so its factor must be real too");
  }
  require(!problem.accumulates || !problem.in_place, Fault::unsupported,
          "a result cannot be accumulated in place");
}

void check_product(const Problem& problem) {
  require(problem.kind != Kind::real_convolution || problem.axes[0].kind == AxisKind::halved ||
              problem.spectrum == Domain::real,
          Fault::array_type, "with real data and no Fourier axis, the spectrum must be real");
  std::array<Axis, 3> channels;
  for (const Axis& loop : problem.loops) channels.at(static_cast<size_t>(loop.channels)) = loop;
  const auto& [batch, inputs, outputs] = channels;
  require(inputs.length <= INT32_MAX, Fault::argument, "there are ", inputs.length,
          " input channels, but the limit is 2^31 - 1");
  require(!problem.has_energy || inputs.length == 1, Fault::unsupported,
          "an energy needs one input channel, but there are ", inputs.length);
  require(!problem.in_place || (inputs.length == outputs.length &&
                                (inputs.length == 1 || inputs.in_stride == outputs.out_stride)),
          Fault::unsupported, "in place, the input and the output must have as many channels, at one stride");
}

// Takes the room that a dimension needs out of what is left below max_index.
void take_room(int64_t& room, Extent extent, Fault fault, const char* array, const char* step) {
  const int64_t most = extent.length == 1 ? INT64_MAX : room / (extent.length - 1);
  require(-most <= extent.stride && extent.stride <= most, fault, array, " ", step, " ", extent.stride,
          " over ", extent.length, " entries reaches past the limit of 2^56 elements");
  room -= std::abs(extent.stride) * (extent.length - 1);
}

void check_reach(const Problem& problem, bool is_input) {
  int64_t room = max_index;
  for (const Dimension& extent : extents(problem, is_input)) {
    take_room(room, extent, is_distance(problem, extent.is_loop) ? Fault::distance : Fault::strides,
              side_name(is_input), step_name(problem, extent.is_loop));
  }
  for (const int64_t offset : (is_input ? problem.in : problem.out).offsets) {
    require(-room <= offset && offset <= room, Fault::offset, side_name(is_input), " offset ", offset,
            " reaches past the limit of 2^56 elements");
  }
}

void check_no_overlap(const Problem& problem, bool is_input) {
  std::vector<Dimension> all = extents(problem, is_input);
  if (!is_input && problem.accumulates)
    erase_if(all, [](const Dimension& extent) { return extent.is_loop && !extent.is_channel; });
  if (!overlaps_itself({all.begin(), all.end()})) return;
  std::string layout;
  for (const Dimension& extent : all) {
    layout += concat(layout.empty() ? "" : ", ", extent.length, " at ", step_name(problem, extent.is_loop),
                     " ", extent.stride);
  }
  const auto is_batch = [&](const Dimension& extent) { return is_distance(problem, extent.is_loop); };
  erase_if(all, is_batch);
  fail(overlaps_itself({all.begin(), all.end()}) ? Fault::strides : Fault::distance, "the ",
       !is_input          ? "output"
       : problem.in_place ? "in-place input"
                          : "input, which may be overwritten,",
       " overlaps itself: ", layout);
}

void check_turns(const Problem& problem) {
  int64_t turns = 1;
  for (const int64_t count : turns_of(normal_form(problem))) turns = std::min(turns * count, most_turns + 1);
  require(turns <= most_turns, Fault::distance,
          "the entries of the loops overlap so much that they would take over ", most_turns,
          " turns; execute a smaller batch several times");
}

// In place, each row must start at the same byte on both sides. The stride faults are plain failures because
// that is what rocFFT returns.
void check_in_place(const Problem& problem) {
  const bool permutes = problem.only_moves();
  require(problem.kind != Kind::copy || problem.in.storage == problem.out.storage, Fault::unsupported,
          "a copy cannot change the array type in place");
  require((problem.in.storage == Storage::planar) == (problem.out.storage == Storage::planar),
          Fault::array_type, "in place, one array type cannot be planar unless the other is too");
  const int in_bytes = element_bytes(problem.in, problem.precision);
  const int out_bytes = element_bytes(problem.out, problem.precision);
  const char* const rule =
      in_bytes == out_bytes ? "they must be equal" : "the real one must be twice the other";
  for (const auto* list : {&problem.axes, &problem.loops}) {
    for (const Axis& axis : *list) {
      if (axis.length == 1 || permutes || axis.channels != Channels::none) continue;
      const char* const step = step_name(problem, list == &problem.loops);
      const bool halved = axis.kind == AxisKind::halved && !problem.convolves();
      require(halved ? axis.in_stride == 1 && axis.out_stride == 1
                     : axis.in_stride * in_bytes == axis.out_stride * out_bytes,
              Fault::failure, "the input ", step, " is ", axis.in_stride, " and the output ", step, " is ",
              axis.out_stride, ", but in place ",
              halved ? "a real transform's first strides must be 1" : rule);
    }
  }
  for (int plane = 0; plane < plane_count(problem.in); ++plane) {
    const int64_t in = problem.in.offsets.at(plane), out = problem.out.offsets.at(plane);
    require(in * in_bytes == out * out_bytes, Fault::offset, "the input offset is ", in,
            " and the output offset is ", out, ", but in place ", rule);
  }
}

// The stride of the fastest loop, if the loops fill a block with no gaps; else 0.
int64_t packed_unit(std::vector<Axis> loops, int64_t Axis::*stride) {
  sort_by(loops, stride);
  for (size_t i = 1; i < loops.size(); ++i) {
    if (loops[i].*stride != loops[i - 1].*stride * loops[i - 1].length) return 0;
  }
  return std::max<int64_t>(0, loops[0].*stride);
}

// For a problem whose strides are known to be sound.
void check_copy(const Problem& problem) {
  require(problem.scale == 1, Fault::unsupported, "the scale is ", problem.scale,
          ", but a copy cannot scale");
  if (!problem.in_place || !problem.only_moves()) return;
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

}  // namespace

int64_t checked_count(size_t count, const std::string& name) {
  require(count >= 1 && count <= static_cast<size_t>(max_elements), Fault::argument, name, " is ", count,
          ", but must be from 1 to 2^40");
  return static_cast<int64_t>(count);
}

bool is_valid(const Problem& problem) {
  try {
    validate(problem);
    return true;
  } catch (const Error&) {
    return false;
  }
}

int64_t checked_step(size_t step, bool is_applied, Fault fault, const std::string& name) {
  if (step <= static_cast<size_t>(max_index)) return static_cast<int64_t>(step);
  require(!is_applied, fault, name, " is ", step, ", past the limit of 2^56 elements");
  return 0;
}

void validate_size(const Problem& problem) {
  std::string shape;
  int64_t elements = 1;
  for (const Axis& axis : axes_and_loops(problem)) {
    require(axis.length >= 1, Fault::argument, "a length is ", axis.length, ", but must be at least 1");
    shape += (shape.empty() ? "" : " x ") + std::to_string(axis.length);
    elements = axis.length > max_elements / elements ? max_elements + 1 : elements * axis.length;
  }
  require(elements <= max_elements, Fault::argument, "the lengths and batch, ", shape,
          ", make more than the limit of 2^40 elements");
}

void validate(const Problem& problem) {
  validate_size(problem);
  check_axes(problem);
  check_callbacks(problem);
  check_precisions(problem);
  check_factors(problem);
  if (problem.convolves()) check_product(problem);
  check_reach(problem, true);
  check_reach(problem, false);
  for (const SideArray& array : side_arrays(problem)) {
    int64_t room = max_index;
    for (const Extent extent : array.extents) take_room(room, extent, Fault::strides, array.name, "stride");
  }
  if (problem.in_place) check_in_place(problem);
  if (problem.in_place || problem.may_overwrite_input) check_no_overlap(problem, true);
  check_no_overlap(problem, false);
  if (problem.accumulates) check_turns(problem);
  if (problem.kind == Kind::copy) check_copy(problem);
}

int64_t packed_output_bytes(const Problem& problem) {
  int64_t bytes = int64_t{plane_count(problem.out)} * element_bytes(problem.out, problem.precision);
  for (const Dimension& extent : extents(problem, false)) bytes *= extent.stride == 0 ? 1 : extent.length;
  return bytes;
}

}  // namespace wavefft
