// Fills and checks arrays where they lie, so that none is too large to test. The work runs on the null stream
// of the current GPU, or in plain loops on the host back end. Failures throw std::runtime_error.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "rocfft/rocfft.h"

namespace wavefft::client {

// Three axes, fastest first, and then the batch. Unused axes have length 1.
using Coordinates = std::array<int64_t, 4>;

// A strided array in memory from wavefft_malloc(). The gaps between its elements are never touched.
struct DeviceArray {
  std::array<void*, 2> planes{};  // the first element; the second pointer is null unless the array is planar
  rocfft_precision precision = rocfft_precision_single;
  bool is_complex = true;
  Coordinates lengths{1, 1, 1, 1};  // as stored: n / 2 + 1 along a Hermitian array's first axis
  Coordinates strides{};            // in elements
};

// Values that follow from an element's coordinates alone, whatever the layout. A real array takes their real
// part.
struct Pattern {
  enum class Kind {
    random,              // both parts uniform in [-0.5, 0.5)
    hermitian_random,    // likewise, with the symmetry of a real signal's spectrum
    tones,               // three complex tones, different in each batch entry
    tone_spectrum,       // the unnormalised forward transform of `tones`
    real_tone_spectrum,  // that of their real part
  };
  Kind kind = Kind::random;
  uint64_t seed = 0;
  std::array<int64_t, 3> lengths{1, 1, 1};  // of the transform; a real one's are those of its real side
  double scale = 1;
};

struct ErrorNorms {
  double error_squares = 0, expected_squares = 0;  // sums over all elements
  double max_error = 0, max_expected = 0;          // of a real or imaginary part

  // NaN if either array holds one.
  [[nodiscard]] double relative_l2() const;
};

// Returns without waiting for the GPU.
void fill(const DeviceArray& array, const Pattern& pattern);

// The arrays have equal lengths, but any layouts and precisions. `expected` is multiplied by `scale`.
ErrorNorms compare(const DeviceArray& actual, const DeviceArray& expected, double scale = 1);
ErrorNorms compare(const DeviceArray& actual, const Pattern& expected);

// Counts the elements that differ from what fill() would store.
int64_t count_differences(const DeviceArray& actual, const Pattern& expected);

// Multiplies each batch entry of a packed, interleaved array by the same factors, about as fast as a copy.
// The array has fewer than 2^32 elements, and room up to the next multiple of 16 bytes.
void multiply(const DeviceArray& array, const void* factors);

struct Peak {
  Coordinates position{};
  double magnitude = 0;
};

// The element of greatest magnitude; of several, the first.
Peak find_peak(const DeviceArray& array);

}  // namespace wavefft::client
