#include "common/extended.h"

#include <algorithm>

namespace wavefft::client {

bool Extended::is_real(Role role) const {
  if (role == spectrum) return false;
  if (kind == wavefft_kind_copy) return real.at(role);
  return kind == wavefft_kind_real_to_real || kind >= wavefft_kind_real_convolution ||
         kind == (role == input ? wavefft_kind_real_forward : wavefft_kind_real_inverse);
}

const Dimension* Extended::halved() const {
  const bool halves = (kind == wavefft_kind_real_forward && !full_spectrum) ||
                      kind == wavefft_kind_real_inverse || kind >= wavefft_kind_real_convolution;
  const auto first =
      std::find_if(dimensions.begin(), dimensions.end(), [](const Dimension& d) { return !d.is_loop; });
  return halves && first != dimensions.end() ? &*first : nullptr;
}

size_t Extended::extent(const Dimension& dimension, Role role) const {
  return &dimension == halved() && !is_real(role) ? dimension.length / 2 + 1 : dimension.length;
}

size_t Extended::stored(const Dimension& dimension, Role role) const {
  const Kept kept = role == spectrum ? Kept{} : dimension.windows.at(role);
  return kept.compact ? kept.first + kept.last : extent(dimension, role);
}

size_t Extended::points() const {
  size_t count = 1;
  for (const Dimension& dimension : dimensions) count *= dimension.length;
  return count;
}

std::pair<ptrdiff_t, ptrdiff_t> Extended::reach(Role role) const {
  std::pair<ptrdiff_t, ptrdiff_t> all;
  for (const Role side : in_place&& role != spectrum ? std::vector{input, output} : std::vector{role}) {
    ptrdiff_t lowest = 0, highest = 0;
    for (const Dimension& dimension : dimensions) {
      const ptrdiff_t span = dimension.strides.at(side) * static_cast<ptrdiff_t>(stored(dimension, side) - 1);
      (span < 0 ? lowest : highest) += span;
    }
    const auto bytes = static_cast<ptrdiff_t>(element_bytes(side));
    all = {std::min(all.first, lowest * bytes), std::max(all.second, (highest + 1) * bytes)};
  }
  return all;
}

void pack(Extended& problem, Role role, const std::vector<size_t>& order, ptrdiff_t step, ptrdiff_t padding) {
  const bool both = problem.in_place && role != spectrum && problem.kind != wavefft_kind_copy;
  // In place, a real side counts in halves of the other's elements, but along a halved axis.
  const auto parts = [&](Role side) {
    return both && problem.is_real(side) && !problem.is_real(side == input ? output : input) ? 2 : 1;
  };
  for (const size_t index : order) {
    Dimension& dimension = problem.dimensions.at(index);
    size_t room = 0;
    for (const Role side : both ? std::vector{input, output} : std::vector{role}) {
      const bool in_pairs = parts(side) == 2 && &dimension == problem.halved();
      dimension.strides.at(side) = in_pairs ? step : step * parts(side);
      room = std::max(room,
                      in_pairs ? (problem.stored(dimension, side) + 1) / 2 : problem.stored(dimension, side));
    }
    step = step * static_cast<ptrdiff_t>(room) + padding;
  }
}

Extended with_sources(Extended problem) {
  const std::string real = problem.format == Format::f64 ? "double" : "float";
  const auto element = [&](Role side) { return real + (problem.is_real(side) ? "" : "2"); };
  const char* const load = problem.is_real(input) ? "return -x[i];" : "return {-x[2 * i], -x[2 * i + 1]};";
  const char* const store =
      problem.is_real(output) ? "x[i] = 2 * v;" : "x[2 * i] = 2 * v.x, x[2 * i + 1] = 2 * v.y;";
  problem.sources = {"__device__ " + element(input) + " wavefft_load(const " + real +
                         "* x, long long i, void*) {" + load + "}",
                     "__device__ void wavefft_store(" + real + "* x, long long i, " + element(output) +
                         " v, void*) {" + store + "}"};
  return problem;
}

wavefft::problem describe(const Extended& problem) {
  const rocfft_precision precision = problem.format == Format::f64   ? rocfft_precision_double
                                     : problem.format == Format::f32 ? rocfft_precision_single
                                                                     : rocfft_precision_half;
  wavefft::problem described(problem.kind, precision,
                             problem.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace);
  if (problem.format == Format::bf16) described.set_half_format(wavefft_half_format_bfloat16);
  const auto type = [&](Role role) {
    if (problem.is_real(role)) return rocfft_array_type_real;
    if (problem.halved() != nullptr)
      return problem.planar.at(role) ? rocfft_array_type_hermitian_planar
                                     : rocfft_array_type_hermitian_interleaved;
    return problem.planar.at(role) ? rocfft_array_type_complex_planar : rocfft_array_type_complex_interleaved;
  };
  described.set_array_types(type(input), type(output))
      .set_scale(problem.scale)
      .set_overwrite_input(problem.overwrite);
  size_t axes = 0, loops = 0;
  for (const Dimension& dimension : problem.dimensions) {
    const auto [in_stride, out_stride, spectrum_stride] = dimension.strides;
    if (dimension.is_loop) {
      described.add_loop(dimension.length, in_stride, out_stride);
      if (problem.convolves()) described.set_spectrum_loop_stride(loops++, spectrum_stride);
      continue;
    }
    described.add_axis(dimension.length, in_stride, out_stride).set_transform(axes, dimension.transform);
    if (problem.convolves()) described.set_spectrum_axis_stride(axes, spectrum_stride);
    for (const wavefft_side side : {wavefft_side_input, wavefft_side_output}) {
      const auto [first, last, compact] = dimension.windows.at(side);
      if (first + last != 0)
        described.set_window(side, axes, first, last,
                             compact ? wavefft_storage_compact : wavefft_storage_full);
    }
    ++axes;
  }
  for (const wavefft_side side : {wavefft_side_input, wavefft_side_output}) {
    if (!problem.sources.at(side).empty()) described.set_callback_source(side, problem.sources.at(side));
  }
  return described;
}

}  // namespace wavefft::client
