#include "problem/validate.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "problem/features.h"
#include "problem/overlap.h"
#include "support/error.h"

namespace wavefft {
namespace {

// An axis or a loop as one side stores it.
struct Dimension : Extent {
  bool is_loop;
};

// The loop around an FFT is its batch, whose stride users know as the distance.
bool is_distance(const Problem& problem, bool is_loop) { return is_loop && !problem.axes.empty(); }
const char* step_name(const Problem& problem, bool is_loop) {
  return is_distance(problem, is_loop) ? "distance" : "stride";
}

// Leaves out those of length 1, whose strides are never applied.
std::vector<Dimension> extents(const Problem& problem, bool is_input) {
  const Storage storage = (is_input ? problem.in : problem.out).storage;
  std::vector<Dimension> found;
  for (const auto* list : {&problem.axes, &problem.loops}) {
    for (const Axis& axis : *list) {
      const Window& window = is_input ? axis.in_window : axis.out_window;
      const int64_t length = window.stored(extent_of(axis.length, axis.kind, storage));
      if (length > 1)
        found.push_back({{length, is_input ? axis.in_stride : axis.out_stride}, list == &problem.loops});
    }
  }
  return found;
}

void check_reach(const Problem& problem, bool is_input) {
  int64_t room = max_index;
  for (const Dimension& extent : extents(problem, is_input)) {
    const int64_t most = room / (extent.length - 1);
    require(-most <= extent.stride && extent.stride <= most,
            is_distance(problem, extent.is_loop) ? Fault::distance : Fault::strides, side_name(is_input), " ",
            step_name(problem, extent.is_loop), " ", extent.stride, " over ", extent.length,
            " entries reaches past the limit of 2^56 elements");
    room -= std::abs(extent.stride) * (extent.length - 1);
  }
  for (const int64_t offset : (is_input ? problem.in : problem.out).offsets) {
    require(-room <= offset && offset <= room, Fault::offset, side_name(is_input), " offset ", offset,
            " reaches past the limit of 2^56 elements");
  }
}

void check_spectrum_reach(const Problem& problem) {
  int64_t room = max_index;
  for (const auto* list : {&problem.axes, &problem.loops}) {
    for (const Axis& axis : *list) {
      if (axis.length == 1) continue;
      const int64_t most = room / (axis.length - 1);
      require(-most <= axis.spectrum_stride && axis.spectrum_stride <= most, Fault::strides,
              "spectrum stride ", axis.spectrum_stride, " reaches past the limit of 2^56 elements");
      room -= std::abs(axis.spectrum_stride) * (axis.length - 1);
    }
  }
}

void check_no_overlap(const Problem& problem, bool is_input) {
  std::vector<Dimension> all = extents(problem, is_input);
  if (!overlaps_itself({all.begin(), all.end()})) return;
  std::string layout;
  for (const Dimension& extent : all) {
    layout += concat(layout.empty() ? "" : ", ", extent.length, " at ", step_name(problem, extent.is_loop),
                     " ", extent.stride);
  }
  const auto is_batch = [&](const Dimension& extent) { return is_distance(problem, extent.is_loop); };
  all.erase(std::remove_if(all.begin(), all.end(), is_batch), all.end());
  fail(overlaps_itself({all.begin(), all.end()}) ? Fault::strides : Fault::distance, "the ",
       !is_input          ? "output"
       : problem.in_place ? "in-place input"
                          : "input, which may be overwritten,",
       " overlaps itself: ", layout);
}

// In place, each row must start at the same byte on both sides. The stride faults are plain failures because
// that is what rocFFT returns.
void check_in_place(const Problem& problem) {
  const bool permutes = problem.kind == Kind::copy;
  require(!permutes || problem.in.storage == problem.out.storage, Fault::unsupported,
          "a copy cannot change the array type in place");
  require((problem.in.storage == Storage::planar) == (problem.out.storage == Storage::planar),
          Fault::array_type, "in place, one array type cannot be planar unless the other is too");
  const int in_bytes = element_bytes(problem.in, problem.precision);
  const int out_bytes = element_bytes(problem.out, problem.precision);
  const char* const rule =
      in_bytes == out_bytes ? "they must be equal" : "the real one must be twice the other";
  for (const auto* list : {&problem.axes, &problem.loops}) {
    for (const Axis& axis : *list) {
      if (axis.length == 1 || permutes) continue;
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

}  // namespace

int64_t checked_count(size_t count, const std::string& name) {
  require(count >= 1 && count <= static_cast<size_t>(max_elements), Fault::argument, name, " is ", count,
          ", but must be from 1 to 2^40");
  return static_cast<int64_t>(count);
}

int64_t checked_step(size_t step, bool is_applied, Fault fault, const std::string& name) {
  if (step <= static_cast<size_t>(max_index)) return static_cast<int64_t>(step);
  require(!is_applied, fault, name, " is ", step, ", past the limit of 2^56 elements");
  return 0;
}

void validate_size(const Problem& problem) {
  std::string shape;
  int64_t elements = 1;
  for (const auto* list : {&problem.axes, &problem.loops}) {
    for (const Axis& axis : *list) {
      require(axis.length >= 1, Fault::argument, "a length is ", axis.length, ", but must be at least 1");
      shape += (shape.empty() ? "" : " x ") + std::to_string(axis.length);
      elements = axis.length > max_elements / elements ? max_elements + 1 : elements * axis.length;
    }
  }
  require(elements <= max_elements, Fault::argument, "the lengths and batch, ", shape,
          ", make more than the limit of 2^40 elements");
}

void validate(const Problem& problem) {
  validate_size(problem);
  check_axes(problem);
  check_callbacks(problem);
  check_reach(problem, true);
  check_reach(problem, false);
  check_spectrum_reach(problem);
  if (problem.in_place) check_in_place(problem);
  if (problem.in_place || problem.may_overwrite_input) check_no_overlap(problem, true);
  check_no_overlap(problem, false);
  if (problem.kind == Kind::copy) check_copy(problem);
}

int64_t packed_output_bytes(const Problem& problem) {
  int64_t bytes = int64_t{plane_count(problem.out)} * element_bytes(problem.out, problem.precision);
  for (const Dimension& extent : extents(problem, false)) bytes *= extent.length;
  return bytes;
}

}  // namespace wavefft
