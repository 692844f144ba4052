// What to compute, as plain values. Every C interface builds one of these and nothing else.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "kernels/io/format.h"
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
// Apart from a constant factor. Only types II and III differ from their inverses.
constexpr AxisKind inverse_of(AxisKind kind) {
  const bool is_second = kind == AxisKind::dct2 || kind == AxisKind::dst2,
             is_third = kind == AxisKind::dct3 || kind == AxisKind::dst3;
  return static_cast<AxisKind>(static_cast<int>(kind) + (is_second ? 1 : is_third ? -1 : 0));
}

using kernels::Domain;

// A loop of a convolution that only one side has. Each output is a sum over the inputs.
enum class Channels { none, inputs, outputs };

// The entries of an axis that one side keeps. An input's others are zero, and an output's are not wanted.
struct Window {
  int64_t first = 0, last = 0;  // how many at each end; if both are 0, all are kept
  bool compact = false;         // the last ones are stored right after the first
  // They are the spectrum of an even length, and the last of the first ones is its Nyquist frequency.
  bool has_nyquist = false;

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
  int64_t in_factor_stride = 0, out_factor_stride = 0, energy_stride = 0;
  Channels channels = Channels::none;
};

struct Side {
  Storage storage = Storage::interleaved;
  std::array<int64_t, 2> offsets{};  // in elements; the second is the imaginary plane's
  bool callback = false;             // every element passes through a function given at execution,
  std::string source = {};           // or through one in this text
  std::optional<Precision> precision = std::nullopt;  // if it is not the problem's
  std::optional<Domain> factor = std::nullopt;

  [[nodiscard]] bool calls_back() const { return callback || !source.empty(); }
};

// A complex transform may have a real input.
struct Problem {
  Kind kind = Kind::complex_forward;
  Precision precision = Precision::f32;
  bool in_place = false;
  bool may_overwrite_input = false;
  bool accumulates = false;
  bool conjugates = false;  // for a copy: between the input's factor and the output's
  bool correlates = false;  // a convolution's spectrum is conjugated
  Domain spectrum = Domain::complex;
  bool has_energy = false;
  double scale = 1;
  Side in, out;
  std::vector<Axis> axes;   // transformed, the halved one first; none for a copy or a transpose
  std::vector<Axis> loops;  // repeated over

  [[nodiscard]] bool convolves() const { return kind >= Kind::complex_convolution; }
  // Whether it is a copy that does no arithmetic.
  [[nodiscard]] bool only_moves() const {
    return kind == Kind::copy && !in.factor && !out.factor && !accumulates && !conjugates;
  }
  [[nodiscard]] Precision precision_of(const Side& side) const { return side.precision.value_or(precision); }
  [[nodiscard]] Precision arithmetic() const {
    return std::max({precision, precision_of(in), precision_of(out), Precision::f32});
  }
};

inline constexpr std::array all_strides{&Axis::in_stride,         &Axis::out_stride,
                                        &Axis::spectrum_stride,   &Axis::in_factor_stride,
                                        &Axis::out_factor_stride, &Axis::energy_stride};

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

// How many entries of an axis or a loop one side has room for.
int64_t stored_extent(const Problem& problem, const Axis& axis, bool is_input);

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
