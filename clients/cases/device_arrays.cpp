#include "cases/device_arrays.h"

#include <algorithm>
#include <cmath>

namespace wavefft::client {
namespace {

Pattern pattern_for(const Case& problem, Pattern::Kind kind, double scale) {
  Pattern pattern{kind, 0, {1, 1, 1}, scale};
  const std::vector<size_t> lengths = problem.lengths();
  std::copy(lengths.begin(), lengths.end(), pattern.lengths.begin());
  return pattern;
}

}  // namespace

DeviceArray device_array(const Case& problem, Role role, const Planes& planes) {
  DeviceArray view{{}, problem.precision(role), !problem.is_real(role)};
  for (size_t plane = 0; plane < problem.planes(role); ++plane)
    view.planes.at(plane) = static_cast<char*>(planes.at(plane)) + problem.offset_bytes(role, plane);
  for (size_t i = 0; i < problem.dimensions.size(); ++i) {
    // The patterns take the last coordinate as the batch.
    const size_t coordinate = i + 1 == problem.dimensions.size() ? 3 : i;
    view.lengths.at(coordinate) = static_cast<int64_t>(problem.stored(problem.dimensions[i], role));
    view.strides.at(coordinate) = problem.dimensions[i].strides.at(role);
  }
  return view;
}

KnownTones known_tones(const Case& problem) {
  using Kind = Pattern::Kind;
  const Kind peaks = problem.is_real_fft() ? Kind::real_tone_spectrum : Kind::tone_spectrum;
  const auto points = static_cast<double>(problem.points());
  // The scales keep both sides within the range of half precision.
  if (problem.is_inverse())
    return {pattern_for(problem, peaks, 1 / points), pattern_for(problem, Kind::tones, problem.scale)};
  const double scale = 1 / std::sqrt(points);
  return {pattern_for(problem, Kind::tones, scale), pattern_for(problem, peaks, scale * problem.scale)};
}

Pattern random_input(const Case& problem) {
  const bool is_hermitian = problem.is_c2r() && !problem.extended;
  return is_hermitian ? pattern_for(problem, Pattern::Kind::hermitian_random, 1) : Pattern{};
}

}  // namespace wavefft::client
