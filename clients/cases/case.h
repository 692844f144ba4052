// One problem as the tests, the benchmark and the tools write it. Failures throw std::runtime_error.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "wavefft/wavefft.h"

#include "support/ranges.h"

namespace wavefft::client {

enum class Format { bf16, f16, f32, f64 };  // as wavefft_format

inline double epsilon_of(Format format) {
  return std::array{0x1p-7, 0x1p-10, 0x1p-23, 0x1p-52}.at(static_cast<size_t>(format));
}

// The arrays of a problem. The first two, its sides, have the values of wavefft_side.
enum Role : size_t { input, output, spectrum, input_factor, output_factor, weights };
inline constexpr std::array all_roles{input, output, spectrum, input_factor, output_factor, weights};

constexpr bool is_side(Role role) { return role <= output; }
constexpr Role factor_of(Role side) { return side == input ? input_factor : output_factor; }
// The array whose indices this one has.
constexpr Role model_of(Role role) {
  return role == input_factor ? input : role == output_factor ? output : role == weights ? spectrum : role;
}

// How the data reaches the plan. Both sorts of callback negate what they load and double what they store.
// Those given as pointers are host functions, so they need a device that runs on the host.
enum class Through { memory, pointers, source };

// The entries that are kept at the two ends of an axis. If both counts are 0, all are kept.
struct Window {
  size_t first = 0, last = 0;
  bool compact = false;
};

// An axis that is transformed, or a loop.
struct Dimension {
  size_t length = 1;
  bool is_loop = false;
  wavefft_transform transform = wavefft_transform_fourier;
  std::array<ptrdiff_t, 5> strides{};  // by role; the weights have the spectrum's
  std::array<Window, 2> windows{};     // by side
  size_t resampled = 0;                // if not 0, the frequencies' window is the spectrum of this length
  std::optional<Role> channels_of = std::nullopt;  // the one side that has this loop

  [[nodiscard]] ptrdiff_t stride(Role role) const { return strides.at(role == weights ? spectrum : role); }
  [[nodiscard]] Window window(Role role) const {
    return is_side(model_of(role)) ? windows.at(model_of(role)) : Window{};
  }
  [[nodiscard]] bool is_in(Role role) const {
    return !channels_of || role == spectrum || model_of(role) == channels_of;
  }
};

// One side as it was written. The first three members are rocFFT's arguments, where no strides and a
// distance of 0 ask for the defaults.
struct Layout {
  std::vector<size_t> strides;
  size_t distance = 0;
  std::array<size_t, 2> offsets{};  // by plane
  bool planar = false;
  bool real = false;  // only a copy has this choice
  std::optional<Format> format = std::nullopt;
  std::optional<wavefft_values> factor = std::nullopt;
};

struct Case {
  // An extended case is planned through wavefft.h. Any other is planned through rocFFT's interface, and has
  // one to three dimensions and then the batch. There, a copy is a transpose.
  bool extended = false;
  wavefft_kind kind = wavefft_kind_complex_forward;
  Format format = Format::f32;
  bool in_place = false;
  std::vector<Dimension> dimensions;
  Layout in, out;
  bool full_spectrum = false;
  bool overwrite = false;  // the plan may destroy its input
  bool misalign = false;   // buffers start one scalar past a 16-byte boundary
  bool accumulates = false, has_energy = false;
  wavefft_values spectrum_values = wavefft_values_complex;
  double scale = 1;
  std::optional<Format> exchange = std::nullopt;  // for a case with fields
  Through through = Through::memory;

  [[nodiscard]] bool is_copy() const { return kind == wavefft_kind_copy; }
  [[nodiscard]] bool is_transpose() const { return is_copy() && !extended; }
  [[nodiscard]] bool is_r2c() const { return kind == wavefft_kind_real_forward; }
  [[nodiscard]] bool is_c2r() const { return kind == wavefft_kind_real_inverse; }
  [[nodiscard]] bool is_real_fft() const { return is_r2c() || is_c2r(); }
  [[nodiscard]] bool is_inverse() const { return kind == wavefft_kind_complex_inverse || is_c2r(); }
  [[nodiscard]] bool convolves() const { return kind >= wavefft_kind_complex_convolution; }
  [[nodiscard]] bool has_windows() const;
  [[nodiscard]] bool is_resampled(const Dimension& axis, Role side) const {
    return axis.resampled != 0 && is_inverse() == (side == input);
  }
  // The axis of which a Hermitian array stores half, or null.
  [[nodiscard]] const Dimension* halved() const;

  [[nodiscard]] bool has(Role role) const;
  [[nodiscard]] bool multiplies() const { return in.factor || out.factor; }
  // Whether it has a factor, a sum, channels, an energy, resampling, or another sort of spectrum or format.
  [[nodiscard]] bool is_operator() const;

  // These are the problem's own, which is the spectrum's, unless a side is named.
  [[nodiscard]] Format format_of(Role role) const {
    return is_side(role) ? layout(role).format.value_or(format) : format;
  }
  [[nodiscard]] rocfft_precision precision(Role role = spectrum) const;
  [[nodiscard]] size_t scalar_bytes(Role role = spectrum) const;
  [[nodiscard]] Format arithmetic() const;
  [[nodiscard]] double epsilon() const {
    return epsilon_of(std::min(format_of(output), exchange.value_or(Format::f64)));
  }

  // The lengths are those of the axes, of a transpose's input, or of all the loops of any other copy. The
  // batch is the product of the other dimensions.
  [[nodiscard]] std::vector<size_t> lengths() const;
  [[nodiscard]] size_t batch() const;
  [[nodiscard]] size_t points() const;  // the product of the lengths

  [[nodiscard]] const Layout& layout(Role side) const { return side == input ? in : out; }
  [[nodiscard]] Layout& layout(Role side) { return side == input ? in : out; }
  [[nodiscard]] wavefft_values values(Role role) const;
  [[nodiscard]] bool is_real(Role role) const { return values(role) != wavefft_values_complex; }  // as stored
  [[nodiscard]] rocfft_array_type array_type(Role side) const;
  [[nodiscard]] size_t planes(Role role) const { return is_side(role) && layout(role).planar ? 2 : 1; }
  [[nodiscard]] size_t element_bytes(Role role) const;  // within one plane
  [[nodiscard]] size_t offset_bytes(Role role, size_t plane) const;

  // A dimension's entries in an array: all of them, and those that the array has room for.
  [[nodiscard]] size_t extent(const Dimension& dimension, Role role) const;
  [[nodiscard]] size_t stored(const Dimension& dimension, Role role) const;
  // The elements that a plan must read or write.
  [[nodiscard]] size_t kept_elements(Role role) const;
  // The first byte of a plane's buffer and the byte after its last, from the pointer that a plan is given. In
  // place, the buffer holds both sides.
  [[nodiscard]] std::pair<ptrdiff_t, ptrdiff_t> reach(Role role, size_t plane = 0) const;
  [[nodiscard]] size_t buffer_bytes(Role role, size_t plane = 0) const;
};

// Works out the strides of a case that is not extended from its layouts. It must follow any change to the
// layouts, the kind or the placement.
Case resolved(Case problem);
// The same, with these lengths, fastest first, and this batch.
Case reshaped(Case problem, const std::vector<size_t>& lengths, size_t batch);
// With the largest batch that keeps the bigger side within 512 MiB, and at least 1.
Case with_filling_batch(const Case& problem);

// One side of a case that is not extended, in rocFFT's terms and with the defaults resolved.
struct Array {
  std::vector<size_t> lengths;  // as stored: halved if Hermitian, and reversed for a transpose's output
  std::vector<size_t> strides;
  size_t distance = 0;
};
Array array_of(const Case& problem, Role side);

// Gives an array of an extended case strides that nest in this order, fastest first. The fastest is `step`,
// and each of the others is `padding` more than it need be. In place, this sets both sides, except of a copy.
void pack(Case& problem, Role role, const std::vector<size_t>& order, ptrdiff_t step = 1,
          ptrdiff_t padding = 0);
// Of channels, on the side that lacks them.
void clear_absent_strides(Case& problem);
// Makes an axis's frequencies the spectrum of a length that is no longer.
void resample(Case& problem, Dimension& axis, size_t length);
std::vector<size_t> natural_order(size_t count);

inline Case with_sources(Case problem) {
  problem.through = Through::source;
  return problem;
}

}  // namespace wavefft::client
