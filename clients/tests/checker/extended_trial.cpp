#include "checker/extended_trial.h"

#include <cmath>
#include <cstring>
#include <random>
#include <sstream>

#include "checker/reference.h"

namespace wavefft::client {
namespace {

constexpr size_t margin = 1024;

double load_scalar(Format format, const uint8_t* bytes) {
  const auto as = [&](auto scalar) {
    std::memcpy(&scalar, bytes, sizeof scalar);
    return static_cast<double>(scalar);
  };
  if (format != Format::bf16)
    return format == Format::f64 ? as(0.0) : format == Format::f32 ? as(0.F) : as(_Float16{});
  float value = 0;
  std::memcpy(reinterpret_cast<uint8_t*>(&value) + 2, bytes, 2);
  return value;
}

void store_scalar(Format format, uint8_t* bytes, double value) {
  const auto single = static_cast<float>(value);
  const auto half = static_cast<_Float16>(single);
  switch (format) {
    case Format::f64: std::memcpy(bytes, &value, 8); break;
    case Format::f32: std::memcpy(bytes, &single, 4); break;
    case Format::f16: std::memcpy(bytes, &half, 2); break;
    case Format::bf16: std::memcpy(bytes, reinterpret_cast<const uint8_t*>(&single) + 2, 2); break;
  }
}

// An element of an array, and the same one in the packed array of all the problem's points.
struct Visited {
  ptrdiff_t element = 0;
  size_t point = 0;
  size_t entry = 0;  // among those of all the loops
  bool kept = true;
};

// Visits every element that the array has room for.
template <class Visit>
void for_each_stored(const Extended& problem, Role role, const Visit& visit) {
  std::vector<std::vector<Visited>> steps;  // for each dimension, what each index adds
  size_t points = 1, entries = 1;
  for (const Dimension& dimension : problem.dimensions) {
    const auto [first, last, compact] = role == spectrum ? Kept{} : dimension.windows.at(role);
    const size_t extent = problem.extent(dimension, role), stored = problem.stored(dimension, role);
    std::vector<Visited>& along = steps.emplace_back();
    for (size_t i = 0; i < stored; ++i) {
      const size_t index = i < first ? i : i + extent - stored;
      along.push_back({static_cast<ptrdiff_t>(i) * dimension.strides.at(role), index * points,
                       dimension.is_loop ? index * entries : 0,
                       first + last == 0 || i < first || index >= extent - last});
    }
    points *= dimension.length;
    if (dimension.is_loop) entries *= dimension.length;
  }
  const auto walk = [&](const auto& self, size_t left, Visited at) -> void {
    if (left == 0) return visit(at);
    for (const Visited& step : steps[left - 1])
      self(self, left - 1,
           {at.element + step.element, at.point + step.point, at.entry + step.entry, at.kept && step.kept});
  };
  walk(walk, steps.size(), {});
}

// As for rocFFT's problems, with a cosine or sine transform counted at twice its length. A convolution is a
// round trip.
double error_bound(const Extended& problem) {
  if (problem.kind == wavefft_kind_copy) return 0;
  constexpr std::array epsilons{0x1p-7, 0x1p-10, 0x1p-23, 0x1p-52};
  double bits = 0;
  for (const Dimension& dimension : problem.dimensions) {
    if (!dimension.is_loop)
      bits += std::log2(dimension.length) + (dimension.transform == wavefft_transform_fourier ? 0 : 1);
  }
  return (problem.convolves() ? 3 : 1.5) * epsilons.at(static_cast<size_t>(problem.format)) *
         std::sqrt(std::max(2.0, bits));
}

}  // namespace

ExtendedTrial::ExtendedTrial(Extended problem) : problem_(std::move(problem)) {
  for (const Role role : {input, output, spectrum}) {
    const auto [lowest, end] = problem_.reach(role);
    starts_.at(role) = -lowest;
    if (role == output ? problem_.in_place : role == spectrum && !problem_.convolves()) continue;
    const bool written = role == output || (role == input && (problem_.in_place || problem_.overwrite));
    for (size_t plane = 0; plane < problem_.planes(role); ++plane) {
      buffers_.at(role).emplace_back(std::array{"input", "output", "spectrum"}.at(role), end - lowest,
                                     written ? margin : 0, problem_.misalign ? problem_.scalar_bytes() : 0,
                                     written ? output_filler : input_filler, Allocator{});
    }
    if (role != output) fill(role);
  }
  reset();
}

const std::vector<GuardedBuffer>& ExtendedTrial::buffers(Role role) const {
  return buffers_.at(role == output && problem_.in_place ? input : role);
}

wavefft::planes ExtendedTrial::pointers(Role role) const {
  const auto start = [&](const GuardedBuffer& plane) {
    return static_cast<char*>(plane.device()) + starts_.at(role);
  };
  return {start(buffers(role).front()), start(buffers(role).back())};
}

size_t ExtendedTrial::byte_of(Role role, ptrdiff_t element, size_t part) const {
  return starts_.at(role) + element * problem_.element_bytes(role) +
         (problem_.planes(role) == 2 ? 0 : part * problem_.scalar_bytes());
}

std::complex<long double> ExtendedTrial::read(Role role, const Planes& planes, ptrdiff_t element) const {
  return {
      load_scalar(problem_.format, &planes.front()[byte_of(role, element, 0)]),
      problem_.is_real(role) ? 0 : load_scalar(problem_.format, &planes.back()[byte_of(role, element, 1)])};
}

ExtendedTrial::Planes ExtendedTrial::initial(Role role) const {
  Planes planes;
  for (const GuardedBuffer& plane : buffers(role)) planes.push_back(plane.initial());
  return planes;
}

// No value is near 0: a subnormal half has no relative accuracy, and a small factor would hide an error.
void ExtendedTrial::fill(Role role) {
  std::mt19937_64 bits(problem_.points() + role);
  std::vector<GuardedBuffer>& planes = buffers_.at(role);
  for_each_stored(problem_, role, [&](const Visited& at) {
    for (size_t part = 0; at.kept && part < (problem_.is_real(role) ? 1U : 2U); ++part) {
      const double value = static_cast<double>(bits() >> 11) * 0x1p-53 - 0.5;
      store_scalar(problem_.format,
                   &(part == 0 ? planes.front() : planes.back()).initial()[byte_of(role, at.element, part)],
                   value + std::copysign(role == spectrum ? 0.5 : 0x1p-4, value));
    }
  });
}

wavefft::execution_info ExtendedTrial::make_info(size_t work_bytes) {
  wavefft::execution_info info;
  if (problem_.convolves()) info.set_spectrum(pointers(spectrum).pointers[0]);
  if (work_bytes == 0) return info;
  const size_t shift = problem_.misalign ? std::max(problem_.scalar_bytes(), sizeof(float)) : 0;
  GuardedBuffer& work =
      work_.emplace_back("work buffer", work_bytes, margin, shift, output_filler, Allocator{});
  work.initial().assign(work_bytes, input_filler);
  work.upload();
  info.set_work_buffer(work.device(), work_bytes);
  return info;
}

void ExtendedTrial::reset() const {
  for (const auto& planes : buffers_) {
    for (const GuardedBuffer& plane : planes) plane.upload();
  }
}

void ExtendedTrial::verify_nothing_ran() const {
  for (const auto& planes : buffers_) {
    for (const GuardedBuffer& plane : planes) plane.require_initial(plane.download());
  }
}

void ExtendedTrial::verify_untouched(const Planes& result) const {
  for (const GuardedBuffer& work : work_) static_cast<void>(work.download());
  for (const Role role : {input, output, spectrum}) {
    for (size_t plane = 0; plane < buffers_.at(role).size(); ++plane) {
      const GuardedBuffer& buffer = buffers_.at(role)[plane];
      Bytes gaps = &buffers(output) == &buffers(role) ? result[plane] : buffer.download();
      const auto undo = [&](Role side) {
        for_each_stored(problem_, side, [&](const Visited& at) {
          const size_t byte = byte_of(side, at.element, 0);
          std::memcpy(&gaps[byte], &buffer.initial()[byte], problem_.element_bytes(side));
        });
      };
      if (&buffers(output) == &buffers(role)) undo(output);
      if (role == input && (problem_.in_place || problem_.overwrite)) undo(input);
      buffer.require_initial(gaps);
    }
  }
}

// A real result is the real part of this. For that, an entry of a halved axis also counts for its mirror
// image.
ExtendedTrial::Values ExtendedTrial::expected() const {
  const Dimension* const halved = problem_.halved();
  size_t halved_step = 1;
  for (const Dimension* before = problem_.dimensions.data(); halved != nullptr && before != halved; ++before)
    halved_step *= before->length;
  const auto weight = [&](size_t point) {
    return halved != nullptr && 2 * (point / halved_step) % halved->length != 0 ? 2.L : 1.L;
  };

  Values values(problem_.points());
  const Planes in = initial(input);
  const bool inverse =
      problem_.kind == wavefft_kind_complex_inverse || problem_.kind == wavefft_kind_real_inverse;
  for_each_stored(problem_, input, [&](const Visited& at) {
    if (at.kept) values[at.point] = read(input, in, at.element) * (inverse ? weight(at.point) : 1);
  });
  transform_each_axis(values, problem_.dimensions, inverse);
  if (!problem_.convolves()) return values;

  Values product(values.size());
  const Planes factors = initial(spectrum);
  const bool correlates =
      problem_.kind == wavefft_kind_complex_correlation || problem_.kind == wavefft_kind_real_correlation;
  for_each_stored(problem_, spectrum, [&](const Visited& at) {
    const std::complex<long double> factor = read(spectrum, factors, at.element);
    product[at.point] = values[at.point] * (correlates ? std::conj(factor) : factor) * weight(at.point);
  });
  transform_each_axis(product, problem_.dimensions, true);
  return product;
}

// Each entry of the loops is judged alone, and against its whole result, of which a window may keep little.
void ExtendedTrial::verify(double factor) const {
  Planes result;
  for (const GuardedBuffer& plane : buffers(output)) result.push_back(plane.download());
  verify_untouched(result);

  const Values values = expected();
  const long double scale = problem_.scale * factor;
  Extended whole = problem_;
  size_t entries = 1;
  for (Dimension& dimension : whole.dimensions) {
    dimension.windows = {};
    if (dimension.is_loop) entries *= dimension.length;
  }
  std::vector<long double> squares(entries), error_squares(entries);
  for_each_stored(whole, output,
                  [&](const Visited& at) { squares[at.entry] += std::norm(values[at.point] * scale); });
  for_each_stored(problem_, output, [&](const Visited& at) {
    const std::complex<long double> right =
        problem_.is_real(output) ? values[at.point].real() : values[at.point];
    if (at.kept) error_squares[at.entry] += std::norm(read(output, result, at.element) - right * scale);
  });
  const double bound = error_bound(problem_);
  for (size_t entry = 0; entry < entries; ++entry) {
    if (error_squares[entry] <= bound * bound * squares[entry]) continue;
    std::ostringstream message;
    message << "entry " << entry << " has a relative error of "
            << std::sqrt(error_squares[entry] / squares[entry]) << ", above the bound of " << bound;
    throw std::runtime_error(message.str());
  }
}

}  // namespace wavefft::client
