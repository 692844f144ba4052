#include "common/device_memory.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace wavefft::client {
namespace {

Pattern pattern_for(const Transform& transform, Pattern::Kind kind, double scale) {
  Pattern pattern;
  pattern.kind = kind;
  pattern.scale = scale;
  std::copy(transform.lengths.begin(), transform.lengths.end(), pattern.lengths.begin());
  return pattern;
}

}  // namespace

bool uses_gpu() {
  const char* backend = nullptr;
  require_success(wavefft_get_backend_name(&backend));
  return std::string_view(backend) != "host";
}

DeviceMemory allocate_on_device(size_t bytes) {
  void* memory = nullptr;
  require_success(wavefft_malloc(&memory, bytes));
  return {memory, wavefft_free};
}

DeviceArray device_array(const Array& array, const std::array<void*, 2>& buffers) {
  DeviceArray view;
  for (size_t plane = 0; plane < array.planes(); ++plane) {
    view.planes[plane] = static_cast<char*>(buffers[plane]) + array.offsets[plane] * array.element_bytes();
  }
  view.precision = array.scalar_bytes == 2   ? rocfft_precision_half
                   : array.scalar_bytes == 4 ? rocfft_precision_single
                                             : rocfft_precision_double;
  view.is_complex = !array.real;
  std::copy(array.lengths.begin(), array.lengths.end(), view.lengths.begin());
  std::copy(array.strides.begin(), array.strides.end(), view.strides.begin());
  view.lengths[3] = static_cast<int64_t>(array.batch);
  view.strides[3] = static_cast<int64_t>(array.distance);
  return view;
}

KnownTones known_tones(const Transform& transform) {
  using Kind = Pattern::Kind;
  const Kind spectrum = transform.is_real_fft() ? Kind::real_tone_spectrum : Kind::tone_spectrum;
  const auto points = static_cast<double>(transform.points());
  // The scales keep both sides within the range of half precision.
  if (transform.is_forward()) {
    const double scale = 1 / std::sqrt(points);
    return {pattern_for(transform, Kind::tones, scale),
            pattern_for(transform, spectrum, scale * transform.scale)};
  }
  return {pattern_for(transform, spectrum, 1 / points), pattern_for(transform, Kind::tones, transform.scale)};
}

Pattern random_input(const Transform& transform) {
  const bool hermitian = transform.operation == Operation::c2r;
  return pattern_for(transform, hermitian ? Pattern::Kind::hermitian_random : Pattern::Kind::random, 1);
}

}  // namespace wavefft::client
