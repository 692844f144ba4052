#include "common/device_reduce.h"

#include <cmath>

#include "common/device/for_each.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

namespace wavefft::client {
namespace {

#if defined(__CUDACC__) && !defined(__HIPCC__)
using Half = __half;
#else
using Half = _Float16;
#endif

struct Value {
  double re, im;
};

int64_t element_count(const DeviceArray& array) {
  return array.lengths[0] * array.lengths[1] * array.lengths[2] * array.lengths[3];
}

WAVEFFT_ANYWHERE Coordinates position_of(int64_t index, const Coordinates& lengths) {
  Coordinates position{};
  for (int axis = 0; axis < 3; ++axis) {
    if (lengths[axis] == 1) continue;
    position[axis] = index % lengths[axis];
    index /= lengths[axis];
  }
  position[3] = index;
  return position;
}

struct Scalar {
  void* plane;
  int64_t index;
};

// Where an element's real (0) or imaginary (1) part lies.
WAVEFFT_ANYWHERE Scalar locate(const DeviceArray& array, const Coordinates& position, int part) {
  int64_t offset = 0;
  for (int axis = 0; axis < 4; ++axis) offset += position[axis] * array.strides[axis];
  if (array.is_complex && array.planes[1] == nullptr) return {array.planes[0], 2 * offset + part};
  return {array.planes[part], offset};
}

WAVEFFT_ANYWHERE Half to_half(double x) { return static_cast<Half>(static_cast<float>(x)); }

WAVEFFT_ANYWHERE double rounded(double x, rocfft_precision precision) {
  if (precision == rocfft_precision_double) return x;
  return precision == rocfft_precision_single ? static_cast<float>(x) : static_cast<float>(to_half(x));
}

WAVEFFT_ANYWHERE double load_part(const DeviceArray& array, const Coordinates& position, int part) {
  const Scalar at = locate(array, position, part);
  if (array.precision == rocfft_precision_double) return static_cast<double*>(at.plane)[at.index];
  if (array.precision == rocfft_precision_single) return static_cast<float*>(at.plane)[at.index];
  return static_cast<float>(static_cast<Half*>(at.plane)[at.index]);
}

WAVEFFT_ANYWHERE void store_part(const DeviceArray& array, const Coordinates& position, int part, double x) {
  const Scalar at = locate(array, position, part);
  if (array.precision == rocfft_precision_double) {
    static_cast<double*>(at.plane)[at.index] = x;
  } else if (array.precision == rocfft_precision_single) {
    static_cast<float*>(at.plane)[at.index] = static_cast<float>(x);
  } else {
    static_cast<Half*>(at.plane)[at.index] = to_half(x);
  }
}

WAVEFFT_ANYWHERE Value load(const DeviceArray& array, const Coordinates& position) {
  return {load_part(array, position, 0), array.is_complex ? load_part(array, position, 1) : 0};
}

// The finaliser of SplitMix64.
WAVEFFT_ANYWHERE uint64_t mix(uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

WAVEFFT_ANYWHERE double uniform(uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53 - 0.5; }

WAVEFFT_ANYWHERE Value random_value(uint64_t seed, const Coordinates& position) {
  uint64_t bits = mix(seed);
  for (int axis = 0; axis < 4; ++axis) bits = mix(bits ^ static_cast<uint64_t>(position[axis]));
  return {uniform(bits), uniform(mix(bits))};
}

WAVEFFT_ANYWHERE Coordinates mirrored(const Pattern& pattern, Coordinates position) {
  for (int axis = 0; axis < 3; ++axis) {
    if (position[axis] != 0) position[axis] = pattern.lengths[axis] - position[axis];
  }
  return position;
}

// The spectrum of a signal's real part, from the signal's own spectrum at a frequency and at its negative.
WAVEFFT_ANYWHERE Value hermitian_part(Value own, Value mirror) {
  return {(own.re + mirror.re) / 2, (own.im - mirror.im) / 2};
}

constexpr int tone_count = 3;

WAVEFFT_ANYWHERE Value tone_amplitude(const Pattern& pattern, int tone, int64_t entry) {
  const Value random = random_value(pattern.seed, {tone, 3, 0, entry});
  return {0.25 + random.re / 4, random.im / 2};
}

WAVEFFT_ANYWHERE int64_t tone_frequency(const Pattern& pattern, int tone, int axis, int64_t entry) {
  const double fraction = random_value(pattern.seed, {tone, axis, 0, entry}).re + 0.5;
  return static_cast<int64_t>(rint(fraction * static_cast<double>(pattern.lengths[axis] - 1)));
}

// a * b / n less the nearest integer, for a, b < n < 2^50. The product may wrap, as the remainder is small.
WAVEFFT_ANYWHERE double fractional_cycles(uint64_t a, uint64_t b, uint64_t n) {
  const auto whole =
      static_cast<uint64_t>(rint(static_cast<double>(a) * static_cast<double>(b) / static_cast<double>(n)));
  return static_cast<double>(static_cast<int64_t>(a * b - whole * n)) / static_cast<double>(n);
}

WAVEFFT_ANYWHERE Value tones(const Pattern& pattern, const Coordinates& position) {
  Value sum{};
  for (int tone = 0; tone < tone_count; ++tone) {
    double cycles = 0;
    for (int axis = 0; axis < 3; ++axis) {
      if (position[axis] == 0) continue;
      cycles += fractional_cycles(tone_frequency(pattern, tone, axis, position[3]), position[axis],
                                  pattern.lengths[axis]);
      cycles -= rint(cycles);
    }
    const Value amplitude = tone_amplitude(pattern, tone, position[3]);
    const double cosine = cos(2 * M_PI * cycles), sine = sin(2 * M_PI * cycles);
    sum.re += amplitude.re * cosine - amplitude.im * sine;
    sum.im += amplitude.re * sine + amplitude.im * cosine;
  }
  return sum;
}

WAVEFFT_ANYWHERE Value tone_spectrum(const Pattern& pattern, const Coordinates& position) {
  const auto points = static_cast<double>(pattern.lengths[0] * pattern.lengths[1] * pattern.lengths[2]);
  Value sum{};
  for (int tone = 0; tone < tone_count; ++tone) {
    bool here = true;
    for (int axis = 0; axis < 3; ++axis) {
      here = here && position[axis] == tone_frequency(pattern, tone, axis, position[3]);
    }
    if (!here) continue;
    const Value amplitude = tone_amplitude(pattern, tone, position[3]);
    sum.re += points * amplitude.re;
    sum.im += points * amplitude.im;
  }
  return sum;
}

WAVEFFT_ANYWHERE Value unscaled_value(const Pattern& pattern, const Coordinates& position) {
  switch (pattern.kind) {
    case Pattern::Kind::random: break;
    case Pattern::Kind::hermitian_random:
      return hermitian_part(random_value(pattern.seed, position),
                            random_value(pattern.seed, mirrored(pattern, position)));
    case Pattern::Kind::tones: return tones(pattern, position);
    case Pattern::Kind::tone_spectrum: return tone_spectrum(pattern, position);
    case Pattern::Kind::real_tone_spectrum:
      return hermitian_part(tone_spectrum(pattern, position),
                            tone_spectrum(pattern, mirrored(pattern, position)));
  }
  return random_value(pattern.seed, position);
}

WAVEFFT_ANYWHERE Value value_at(const Pattern& pattern, const Coordinates& position) {
  const Value value = unscaled_value(pattern, position);
  return {value.re * pattern.scale, value.im * pattern.scale};
}

struct Fill {
  DeviceArray array;
  Pattern pattern;

  WAVEFFT_ANYWHERE void operator()(int64_t index) const {
    const Coordinates position = position_of(index, array.lengths);
    const Value value = value_at(pattern, position);
    store_part(array, position, 0, value.re);
    if (array.is_complex) store_part(array, position, 1, value.im);
  }
};

// The results of reductions have no initialisers, as they are kept in shared memory.
struct Differences {
  double error_squares, expected_squares, max_error, max_expected;
  int64_t count;

  WAVEFFT_ANYWHERE Differences operator+(const Differences& other) const {
    return {error_squares + other.error_squares, expected_squares + other.expected_squares,
            fmax(max_error, other.max_error), fmax(max_expected, other.max_expected), count + other.count};
  }
};

struct Compare {
  DeviceArray actual;
  DeviceArray expected;  // if it has no memory, the pattern serves
  Pattern pattern;       // its scale applies to either

  WAVEFFT_ANYWHERE Differences operator()(int64_t index) const {
    const Coordinates position = position_of(index, actual.lengths);
    Value want = expected.planes[0] != nullptr ? load(expected, position) : unscaled_value(pattern, position);
    want = {want.re * pattern.scale, actual.is_complex ? want.im * pattern.scale : 0};
    const Value got = load(actual, position);
    const Value error{got.re - want.re, got.im - want.im};
    const bool equal =
        got.re == rounded(want.re, actual.precision) && got.im == rounded(want.im, actual.precision);
    return {error.re * error.re + error.im * error.im, want.re * want.re + want.im * want.im,
            fmax(fabs(error.re), fabs(error.im)), fmax(fabs(want.re), fabs(want.im)), equal ? 0 : 1};
  }
};

struct Loudest {
  double power;
  int64_t index;

  WAVEFFT_ANYWHERE Loudest operator+(const Loudest& other) const {
    return other.power > power || (other.power == power && other.index < index) ? other : *this;
  }
};

struct Power {
  DeviceArray array;

  WAVEFFT_ANYWHERE Loudest operator()(int64_t index) const {
    const Value value = load(array, position_of(index, array.lengths));
    const double power = value.re * value.re + value.im * value.im;
    return {power > 0 ? power : 0, index};  // a NaN has no order
  }
};

Differences differences(const Compare& compare) {
  return device::sum<Differences>(element_count(compare.actual), compare);
}

ErrorNorms norms(const Differences& sum) {
  return {sum.error_squares, sum.expected_squares, sum.max_error, sum.max_expected};
}

template <class Real>
struct Multiply {
  static constexpr uint32_t width = 8 / sizeof(Real);
  struct alignas(2 * sizeof(Real)) Pair {
    Real re, im;
  };
  struct alignas(16) Chunk {
    Pair pairs[width];
  };

  Chunk* chunks;
  const Pair* factors;
  uint32_t period;

  WAVEFFT_ANYWHERE void operator()(int64_t index) const {
    Chunk chunk = chunks[index];
    for (uint32_t i = 0; i < width; ++i) {
      const Pair a = chunk.pairs[i], b = factors[(static_cast<uint32_t>(index) * width + i) % period];
      chunk.pairs[i] = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    }
    chunks[index] = chunk;
  }

  static void run(const DeviceArray& array, const void* factors) {
    const int64_t count = element_count(array);
    device::for_each((count + width - 1) / width,
                     Multiply{static_cast<Chunk*>(array.planes[0]), static_cast<const Pair*>(factors),
                              static_cast<uint32_t>(count / array.lengths[3])});
  }
};

}  // namespace

void multiply(const DeviceArray& array, const void* factors) {
  (array.precision == rocfft_precision_double ? Multiply<double>::run : Multiply<float>::run)(array, factors);
}

double ErrorNorms::relative_l2() const {
  return error_squares == 0 ? 0 : std::sqrt(error_squares / expected_squares);
}

void fill(const DeviceArray& array, const Pattern& pattern) {
  device::for_each(element_count(array), Fill{array, pattern});
}

ErrorNorms compare(const DeviceArray& actual, const DeviceArray& expected, double scale) {
  if (actual.lengths != expected.lengths || expected.planes[0] == nullptr) {
    throw std::runtime_error("the arrays to compare differ in shape");
  }
  Pattern scaling;
  scaling.scale = scale;
  return norms(differences({actual, expected, scaling}));
}

ErrorNorms compare(const DeviceArray& actual, const Pattern& expected) {
  return norms(differences({actual, {}, expected}));
}

int64_t count_differences(const DeviceArray& actual, const Pattern& expected) {
  return differences({actual, {}, expected}).count;
}

Peak find_peak(const DeviceArray& array) {
  const auto loudest = device::sum<Loudest>(element_count(array), Power{array});
  return {position_of(loudest.index, array.lengths), std::sqrt(loudest.power)};
}

}  // namespace wavefft::client
