// What to compute, as plain values. Every C interface builds one of these and nothing else.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>
#include <vector>

#include "support/ranges.h"

namespace wavefft {

enum class Kind {
  complex_forward,
  complex_inverse,
  real_forward,
  real_inverse,
  copy,
  real_to_real,
  complex_convolution,
  real_convolution,
};

constexpr bool is_forward(Kind kind) { return kind == Kind::complex_forward || kind == Kind::real_forward; }

enum class Precision { bf16, f16, f32, f64 };
enum class Storage { real, interleaved, planar };

// A halved axis has `length` reals on one side and length / 2 + 1 complex numbers on the other. The cosine
// and sine transforms act on real and imaginary parts alike.
enum class AxisKind { complex, halved, dct1, dct2, dct3, dct4, dst1, dst2, dst3, dst4 };

constexpr bool is_fourier(AxisKind kind) { return kind <= AxisKind::halved; }

// The entries of an axis that one side keeps. An input's others are zero, and an output's are not wanted.
struct Window {
  int64_t first = 0, last = 0;  // how many at each end; if both are 0, all are kept
  bool compact = false;         // the last ones are stored right after the first

  [[nodiscard]] bool drops_some() const { return first + last != 0; }
  [[nodiscard]] int64_t kept(int64_t extent) const { return drops_some() ? first + last : extent; }
  [[nodiscard]] int64_t stored(int64_t extent) const { return compact ? kept(extent) : extent; }
};

// Strides count each side's own elements: reals or complex numbers, and within one plane if planar.
struct Axis {
  int64_t length = 1;
  int64_t in_stride = 0;
  int64_t out_stride = 0;
  AxisKind kind = AxisKind::complex;
  Window in_window = {}, out_window = {};
  int64_t spectrum_stride = 0;  // in a convolution
};

struct Side {
  Storage storage = Storage::interleaved;
  std::array<int64_t, 2> offsets{};  // in elements; the second is the imaginary plane's
  bool callback = false;             // every element passes through a function given at execution,
  std::string source = {};           // or through one in this text

  [[nodiscard]] bool calls_back() const { return callback || !source.empty(); }
};

// A complex transform may have a real input.
struct Problem {
  Kind kind = Kind::complex_forward;
  Precision precision = Precision::f32;
  bool in_place = false;
  bool may_overwrite_input = false;
  bool correlates = false;  // a convolution's spectrum is conjugated
  double scale = 1;
  Side in, out;
  std::vector<Axis> axes;   // transformed, the halved one first; none for a copy or a transpose
  std::vector<Axis> loops;  // repeated over

  [[nodiscard]] bool convolves() const { return kind >= Kind::complex_convolution; }
};

inline std::vector<Axis> axes_and_loops(const Problem& problem) {
  std::vector<Axis> all = problem.axes;
  append(all, problem.loops);
  return all;
}

// The positions of the axes, from the smallest stride to the largest.
inline std::vector<size_t> fastest_first(const std::vector<Axis>& axes, int64_t Axis::*stride) {
  std::vector<size_t> order(axes.size());
  std::iota(order.begin(), order.end(), 0);
  sort_by(order, [&](size_t i) { return std::abs(axes[i].*stride); });
  return order;
}

// How many entries an axis has on a side, before any are dropped.
constexpr int64_t extent_of(int64_t length, AxisKind kind, Storage storage) {
  return kind == AxisKind::halved && storage != Storage::real ? length / 2 + 1 : length;
}

// The most axes that a problem may have, and the most loops.
constexpr size_t max_rank = 8;
// The most elements, all loops counted, that one problem may have.
constexpr int64_t max_elements = int64_t{1} << 40;

constexpr int scalar_bytes(Precision precision) {
  return precision < Precision::f32 ? 2 : precision == Precision::f32 ? 4 : 8;
}

// Drops loops and complex axes of length 1 and windows that keep everything, sorts loops and axes by stride
// (the halved axis stays first), and merges loops that are contiguous in every array.
Problem normal_form(Problem problem);

}  // namespace wavefft
