#include "api/fftw/staged.h"

#include "problem/validate.h"
#include "support/numbers.h"

namespace wavefft::fftw {
namespace {

// Whether all else lies between one entry of the last loop and the next.
bool is_outermost(const Problem& problem, const Side& side, int64_t Axis::*stride) {
  std::vector<Axis> inner = axes_and_loops(problem);
  inner.pop_back();
  int64_t reach = 0;
  for (const Axis& axis : inner)
    reach += (extent_of(axis.length, axis.kind, side.storage) - 1) * std::abs(axis.*stride);
  return reach < std::abs(problem.loops.back().*stride);
}

}  // namespace

Staged::Staged(const Request& request, Placement placement, std::array<bool, 2> on_host, Device& device,
               const Planning& planning)
    : device_(device) {
  Request packed = request;
  Problem& problem = packed.problem;
  if (on_host[0] && on_host[1]) choose_chunks(problem, placement);
  if (on_host[0]) sides_[0] = pack(problem, /*is_input=*/true);
  if (on_host[1]) sides_[1] = pack(problem, /*is_input=*/false);
  // Executing has no status, so it must find its memory there.
  Staging(device).reserve(staging_bytes());
  transform_.emplace(packed, Placement::apart, device, planning);
}

void Staged::choose_chunks(Problem& problem, Placement placement) {
  // Each round of copies ends with a wait, and the first and the last go only one way.
  constexpr int64_t least_bytes = 4 * mebibyte, most_bytes = 256 * mebibyte, wanted_chunks = 16;
  sort_by(problem.loops, [](const Axis& loop) { return std::abs(loop.out_stride); });
  if (problem.loops.empty() || placement == Placement::overlapping) return;
  Axis& loop = problem.loops.back();
  // In place, a chunk's result must not reach the input of a chunk that has yet to be read.
  const bool keeps_its_place = loop.in_stride * element_bytes(problem.in, problem.precision) ==
                               loop.out_stride * element_bytes(problem.out, problem.precision);
  if (!is_outermost(problem, problem.in, &Axis::in_stride) ||
      !is_outermost(problem, problem.out, &Axis::out_stride) ||
      (placement == Placement::same && !keeps_its_place))
    return;
  const int64_t bytes = packed_output_bytes(problem);
  const int64_t wanted = bytes / std::clamp(bytes / wanted_chunks, least_bytes, most_bytes);
  const int64_t length = ceil_div(loop.length, std::max<int64_t>(1, wanted));
  chunks_ = ceil_div(loop.length, length);
  last_chunk_length_ = loop.length - (chunks_ - 1) * length;
  loop.length = length;
}

// Gives the problem the strides of the array on the device.
Staged::Packed Staged::pack(Problem& problem, bool is_input) const {
  const Side& side = is_input ? problem.in : problem.out;
  const auto stride = is_input ? &Axis::in_stride : &Axis::out_stride;
  Packed packed{plane_count(side), element_bytes(side, problem.precision), {}};
  std::vector<size_t> order = fastest_first(axes_and_loops(problem), stride);
  if (chunks_ > 1)
    std::stable_partition(order.begin(), order.end(), [&](size_t i) { return i + 1 != order.size(); });
  int64_t elements = 1;
  for (const size_t i : order) {
    Axis& axis = i < problem.axes.size() ? problem.axes[i] : problem.loops[i - problem.axes.size()];
    packed.extents.push_back({extent_of(axis.length, axis.kind, side.storage), axis.*stride});
    axis.*stride = elements;
    elements *= packed.extents.back().length;
  }
  packed.plane_bytes = round_up<int64_t>(elements * packed.element_bytes, 256);
  return packed;
}

// Chunks take turns at two places, each of which has the input's planes and then the output's.
int64_t Staged::offset_of(int side, int plane, int64_t chunk) const {
  const auto& [in, out] = sides_;
  const int64_t in_bytes = in.planes * in.plane_bytes, both = in_bytes + out.planes * out.plane_bytes;
  return chunk % 2 * both + side * in_bytes + plane * sides_.at(side).plane_bytes;
}

int64_t Staged::staging_bytes() const {
  return offset_of(1, sides_[1].planes, std::min<int64_t>(1, chunks_ - 1));
}

std::vector<Transfer> Staged::transfers(int side, const Arrays& arrays, int64_t chunk, char* memory) const {
  std::vector<Transfer> all;
  if (chunk < 0 || chunk >= chunks_) return all;
  const Packed& packed = sides_.at(side);
  std::vector<Extent> extents = packed.extents;
  const int64_t start = chunk == 0 ? 0 : chunk * extents.back().length * extents.back().stride;
  // A shorter last chunk is transformed with what an earlier one has left after it.
  if (chunk != 0 && chunk == chunks_ - 1) extents.back().length = last_chunk_length_;
  for (int plane = 0; plane < packed.planes; ++plane) {
    char* const host = static_cast<char*>((side == 0 ? arrays.in : arrays.out).at(plane));
    char* const on_device = memory + offset_of(side, plane, chunk);
    all.push_back({{host + start * packed.element_bytes, packed.element_bytes, extents}, on_device});
  }
  return all;
}

void Staged::execute(const Arrays& arrays) const {
  Staging staging(device_);
  char* const memory = staging.reserve(staging_bytes());
  device_.synchronize(nullptr);  // after the work of the null stream, as if it were on it
  for (int64_t round = 0; round < chunks_ + 2; ++round) {
    const int64_t chunk = round - 1;
    if (chunk >= 0 && chunk < chunks_) {
      Arrays on_device = arrays;
      for (int plane = 0; plane < sides_[0].planes; ++plane)
        on_device.in.at(plane) = memory + offset_of(0, plane, chunk);
      for (int plane = 0; plane < sides_[1].planes; ++plane)
        on_device.out.at(plane) = memory + offset_of(1, plane, chunk);
      transform_->enqueue(on_device, staging.stream());
    }
    staging.move(transfers(0, arrays, chunk + 1, memory), transfers(1, arrays, chunk - 1, memory));
    if (chunk >= 0 && chunk < chunks_) device_.synchronize(staging.stream());
  }
}

std::string Staged::text() const {
  return concat("staged from the host:", sides_[0].planes != 0 ? " input" : "",
                sides_[1].planes != 0 ? " output" : "", "\nchunks: ", chunks_, '\n', transform_->text());
}

}  // namespace wavefft::fftw
