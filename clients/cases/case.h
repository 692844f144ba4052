// One problem as the tests, the benchmark and the tools write it. Failures throw std::runtime_error.
#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "wavefft/wavefft.h"

#include "support/ranges.h"

namespace wavefft::client {

enum class Format { bf16, f16, f32, f64 };

// The arrays of a problem. The first two, its sides, have the values of wavefft_side.
enum Role : size_t { input, output, spectrum };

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
  std::array<ptrdiff_t, 3> strides{};  // by role
  std::array<Window, 3> windows{};     // by role; a spectrum keeps everything
};

// One side as it was written. The first three members are rocFFT's arguments, where no strides and a
// distance of 0 ask for the defaults.
struct Layout {
  std::vector<size_t> strides;
  size_t distance = 0;
  std::array<size_t, 2> offsets{};  // by plane
  bool planar = false;
  bool real = false;  // only a copy has this choice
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
  double scale = 1;
  Through through = Through::memory;

  [[nodiscard]] bool is_copy() const { return kind == wavefft_kind_copy; }
  [[nodiscard]] bool is_transpose() const { return is_copy() && !extended; }
  [[nodiscard]] bool is_r2c() const { return kind == wavefft_kind_real_forward; }
  [[nodiscard]] bool is_c2r() const { return kind == wavefft_kind_real_inverse; }
  [[nodiscard]] bool is_real_fft() const { return is_r2c() || is_c2r(); }
  [[nodiscard]] bool is_inverse() const { return kind == wavefft_kind_complex_inverse || is_c2r(); }
  [[nodiscard]] bool convolves() const { return kind >= wavefft_kind_complex_convolution; }
  [[nodiscard]] bool has_windows() const;
  // The axis of which a Hermitian array stores half, or null.
  [[nodiscard]] const Dimension* halved() const;

  [[nodiscard]] rocfft_precision precision() const;
  [[nodiscard]] double epsilon() const;
  [[nodiscard]] size_t scalar_bytes() const;

  // The lengths are those of the axes, of a transpose's input, or of all the loops of any other copy. The
  // batch is the product of the other dimensions.
  [[nodiscard]] std::vector<size_t> lengths() const;
  [[nodiscard]] size_t batch() const;
  [[nodiscard]] size_t points() const;  // the product of the lengths

  [[nodiscard]] const Layout& layout(Role side) const { return side == input ? in : out; }
  [[nodiscard]] Layout& layout(Role side) { return side == input ? in : out; }
  [[nodiscard]] bool is_real(Role role) const;
  [[nodiscard]] rocfft_array_type array_type(Role side) const;
  [[nodiscard]] size_t planes(Role role) const { return role != spectrum && layout(role).planar ? 2 : 1; }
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
std::vector<size_t> natural_order(size_t count);

inline Case with_sources(Case problem) {
  problem.through = Through::source;
  return problem;
}

}  // namespace wavefft::client
