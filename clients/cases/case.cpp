#include "cases/case.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>

namespace wavefft::client {
namespace {

// a * b + c, for sizes that come from the user.
size_t checked_size(size_t a, size_t b, size_t c = 0) {
  size_t result = 0;
  if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result))
    throw std::runtime_error("the lengths, strides and batch describe more than 2^63 bytes");
  return result;
}

bool is_in_batch(const Case& problem, const Dimension& dimension) {
  return problem.extended ? dimension.is_loop && !problem.is_copy()
                          : &dimension == &problem.dimensions.back();
}

// The dimension that a side's stride number `i` belongs to. A transpose's output lists them in its own order.
size_t dimension_of_stride(const Case& problem, Role side, size_t i) {
  return problem.is_transpose() && side == output ? problem.dimensions.size() - 2 - i : i;
}

void resolve_side(Case& problem, Role side) {
  const Layout& layout = problem.layout(side);
  const size_t rank = problem.dimensions.size() - 1;
  if (!layout.strides.empty() && layout.strides.size() != rank) {
    throw std::runtime_error(std::to_string(layout.strides.size()) + (side == input ? " input" : " output") +
                             " strides were given for " + std::to_string(rank) + " lengths");
  }
  if (problem.is_real(side) && layout.planar) throw std::runtime_error("real data cannot be planar");

  size_t stride = 1, room = 1, last = std::max(layout.offsets[0], layout.offsets[1]);
  for (size_t i = 0; i <= rank; ++i) {
    Dimension& dimension = problem.dimensions[i == rank ? i : dimension_of_stride(problem, side, i)];
    const bool is_given = i == rank ? layout.distance != 0 : !layout.strides.empty();
    stride = !is_given ? checked_size(stride, room) : i == rank ? layout.distance : layout.strides[i];
    dimension.strides.at(side) = static_cast<ptrdiff_t>(stride);
    room = problem.extent(dimension, side);
    last = checked_size(room - 1, stride, last);
    // In place, a real row is padded to hold its spectrum.
    if (problem.in_place && problem.is_real(side) && &dimension == problem.halved())
      room = checked_size(2, room / 2 + 1);
  }
  // Twice the size must fit, so that the size itself fits a signed number.
  checked_size(last, 2 * problem.element_bytes(side), 2 * problem.element_bytes(side));
}

}  // namespace

bool Case::has_windows() const {
  for (const Dimension& dimension : dimensions) {
    for (const Window& window : dimension.windows) {
      if (window.first + window.last != 0) return true;
    }
  }
  return false;
}

const Dimension* Case::halved() const {
  const bool halves = (is_r2c() && !full_spectrum) || is_c2r() || kind >= wavefft_kind_real_convolution;
  const auto first = find_if(dimensions, [](const Dimension& d) { return !d.is_loop; });
  return halves && first != dimensions.end() && first->transform == wavefft_transform_fourier ? &*first
                                                                                              : nullptr;
}

bool Case::has(Role role) const {
  return is_side(role) || (role == spectrum  ? convolves()
                           : role == weights ? has_energy
                                             : layout(model_of(role)).factor.has_value());
}

bool Case::is_operator() const {
  return multiplies() || in.format || out.format || exchange || accumulates || has_energy ||
         spectrum_values != wavefft_values_complex ||
         any_of(dimensions, [](const Dimension& d) { return d.channels_of || d.resampled != 0; });
}

rocfft_precision Case::precision(Role role) const {
  if (format_of(role) == Format::f64) return rocfft_precision_double;
  return format_of(role) == Format::f32 ? rocfft_precision_single : rocfft_precision_half;
}

size_t Case::scalar_bytes(Role role) const {
  return format_of(role) == Format::f64 ? 8 : format_of(role) == Format::f32 ? 4 : 2;
}

Format Case::arithmetic() const {
  return std::max({format, format_of(input), format_of(output), Format::f32});
}

std::vector<size_t> Case::lengths() const {
  std::vector<size_t> all;
  for (const Dimension& dimension : dimensions) {
    if (!is_in_batch(*this, dimension)) all.push_back(dimension.length);
  }
  return all;
}

size_t Case::batch() const {
  size_t count = 1;
  for (const Dimension& dimension : dimensions) count *= is_in_batch(*this, dimension) ? dimension.length : 1;
  return count;
}

size_t Case::points() const {
  size_t count = 1;
  for (const size_t length : lengths()) count *= length;
  return count;
}

wavefft_values Case::values(Role role) const {
  if (role == spectrum) return spectrum_values;
  if (!is_side(role)) return role == weights ? wavefft_values_real : layout(model_of(role)).factor.value();
  const bool real = is_copy() ? layout(role).real
                              : kind == wavefft_kind_real_to_real || kind >= wavefft_kind_real_convolution ||
                                    (role == input ? is_r2c() : is_c2r());
  return real ? wavefft_values_real : wavefft_values_complex;
}

rocfft_array_type Case::array_type(Role side) const {
  if (is_real(side)) return rocfft_array_type_real;
  if (halved() != nullptr)
    return layout(side).planar ? rocfft_array_type_hermitian_planar : rocfft_array_type_hermitian_interleaved;
  return layout(side).planar ? rocfft_array_type_complex_planar : rocfft_array_type_complex_interleaved;
}

size_t Case::element_bytes(Role role) const {
  return scalar_bytes(role) * (is_real(role) || planes(role) == 2 ? 1 : 2);
}

size_t Case::offset_bytes(Role role, size_t plane) const {
  return !is_side(role) ? 0 : layout(role).offsets.at(plane) * element_bytes(role);
}

size_t Case::extent(const Dimension& dimension, Role role) const {
  const bool has_samples = is_side(model_of(role)) && is_real(model_of(role));
  return &dimension == halved() && !has_samples ? dimension.length / 2 + 1 : dimension.length;
}

size_t Case::stored(const Dimension& dimension, Role role) const {
  const Window window = dimension.window(role);
  return !dimension.is_in(role) ? 1 : window.compact ? window.first + window.last : extent(dimension, role);
}

size_t Case::kept_elements(Role role) const {
  size_t count = 1;
  for (const Dimension& dimension : dimensions) {
    if (!dimension.is_in(role) || (!is_side(role) && dimension.stride(role) == 0)) continue;
    const size_t kept = dimension.window(role).first + dimension.window(role).last;
    count *= kept != 0 ? kept : extent(dimension, role);
  }
  return count;
}

std::pair<ptrdiff_t, ptrdiff_t> Case::reach(Role role, size_t plane) const {
  const bool shared = in_place && is_side(role);
  std::pair<ptrdiff_t, ptrdiff_t> all;
  for (const Role side : shared ? std::vector{input, output} : std::vector{role}) {
    const auto bytes = static_cast<ptrdiff_t>(element_bytes(side));
    ptrdiff_t lowest = 0, end = static_cast<ptrdiff_t>(offset_bytes(side, plane)) + bytes;
    for (const Dimension& dimension : dimensions) {
      const ptrdiff_t span = dimension.stride(side) * static_cast<ptrdiff_t>(stored(dimension, side) - 1);
      (span < 0 ? lowest : end) += span * bytes;
    }
    all = {std::min(all.first, lowest), std::max(all.second, end)};
  }
  return all;
}

size_t Case::buffer_bytes(Role role, size_t plane) const {
  const auto [lowest, end] = reach(role, plane);
  return end - lowest;
}

Case resolved(Case problem) {
  const auto is_empty = [](const Dimension& dimension) { return dimension.length == 0; };
  if (problem.dimensions.size() < 2 || any_of(problem.dimensions, is_empty))
    throw std::runtime_error("every length, and the batch, must be at least 1");
  for (const Role side : {input, output}) resolve_side(problem, side);
  return problem;
}

Case reshaped(Case problem, const std::vector<size_t>& lengths, size_t batch) {
  problem.dimensions.clear();
  for (const size_t length : lengths) problem.dimensions.push_back({length, problem.is_copy()});
  problem.dimensions.push_back({batch, true});
  return resolved(std::move(problem));
}

Case with_filling_batch(const Case& problem) {
  const Case one = reshaped(problem, problem.lengths(), 1);
  const size_t bigger =
      std::max(one.buffer_bytes(input) * one.planes(input), one.buffer_bytes(output) * one.planes(output));
  return reshaped(one, one.lengths(), std::max<size_t>(1, (size_t{512} << 20) / bigger));
}

Array array_of(const Case& problem, Role side) {
  Array array;
  for (size_t i = 0; i + 1 < problem.dimensions.size(); ++i) {
    const Dimension& dimension = problem.dimensions[dimension_of_stride(problem, side, i)];
    array.lengths.push_back(problem.extent(dimension, side));
    array.strides.push_back(dimension.strides.at(side));
  }
  array.distance = problem.dimensions.back().strides.at(side);
  return array;
}

void pack(Case& problem, Role role, const std::vector<size_t>& order, ptrdiff_t step, ptrdiff_t padding) {
  const bool both = problem.in_place && is_side(role) && (!problem.is_copy() || problem.multiplies());
  for (const size_t index : order) {
    Dimension& dimension = problem.dimensions.at(index);
    size_t room = 0;
    for (const Role side : both ? std::vector{input, output} : std::vector{role}) {
      // In place, two reals share the room of one complex element, and are neighbours along the halved axis.
      const bool is_half_size = both && problem.is_real_fft() && problem.is_real(side);
      const bool in_pairs = is_half_size && &dimension == problem.halved();
      const size_t stored = problem.stored(dimension, side);
      dimension.strides.at(side) = is_half_size && !in_pairs ? 2 * step : step;
      room = std::max(room, in_pairs ? (stored + 1) / 2 : stored);
    }
    step = step * static_cast<ptrdiff_t>(room) + padding;
  }
}

void clear_absent_strides(Case& problem) {
  for (Dimension& dimension : problem.dimensions) {
    for (const Role role : {input, output, input_factor, output_factor})
      dimension.strides.at(role) *= dimension.is_in(role) ? 1 : 0;
  }
}

void resample(Case& problem, Dimension& axis, size_t length) {
  axis.resampled = length;
  axis.windows.at(problem.is_inverse() ? input : output) = {
      length / 2 + 1, &axis == problem.halved() ? 0 : (length - 1) / 2, true};
}

std::vector<size_t> natural_order(size_t count) {
  std::vector<size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace wavefft::client
