// A problem of wavefft.h as a client sees it, shared by the tests and the benchmark. Failures throw.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "wavefft/wavefft.hpp"

namespace wavefft::client {

enum class Format { bf16, f16, f32, f64 };

// The arrays of a problem. The first two have the values of wavefft_side.
enum Role : size_t { input, output, spectrum };

struct Kept {
  size_t first = 0, last = 0;  // both 0 if all are
  bool compact = false;
};

struct Dimension {
  size_t length = 1;
  bool is_loop = false;
  wavefft_transform transform = wavefft_transform_fourier;
  std::array<ptrdiff_t, 3> strides{};  // by role
  std::array<Kept, 2> windows{};
};

struct Extended {
  wavefft_kind kind = wavefft_kind_complex_forward;
  Format format = Format::f32;
  bool in_place = false;
  std::vector<Dimension> dimensions;
  std::array<bool, 2> planar{};
  std::array<bool, 2> real{};  // a copy's sides
  bool full_spectrum = false;
  bool overwrite = false;
  bool misalign = false;
  double scale = 1;
  std::array<std::string, 2> sources{};

  [[nodiscard]] bool convolves() const { return kind >= wavefft_kind_complex_convolution; }
  [[nodiscard]] bool is_real(Role role) const;
  // The dimension that a real transform halves, or null.
  [[nodiscard]] const Dimension* halved() const;
  // Of a dimension in an array: all its entries, and those that the array has room for.
  [[nodiscard]] size_t extent(const Dimension& dimension, Role role) const;
  [[nodiscard]] size_t stored(const Dimension& dimension, Role role) const;
  [[nodiscard]] size_t points() const;  // the product of all the lengths
  [[nodiscard]] size_t scalar_bytes() const {
    return format == Format::f64 ? 8 : format == Format::f32 ? 4 : 2;
  }
  [[nodiscard]] size_t planes(Role role) const { return role != spectrum && planar.at(role) ? 2 : 1; }
  // Within one plane.
  [[nodiscard]] size_t element_bytes(Role role) const {
    return scalar_bytes() * (is_real(role) || planes(role) == 2 ? 1 : 2);
  }
  // The first byte of a plane and the byte after its last, from the pointer that a plan is given. In place,
  // both sides have the same.
  [[nodiscard]] std::pair<ptrdiff_t, ptrdiff_t> reach(Role role) const;
};

// Gives an array strides that nest in this order, fastest first. The fastest is `step`, and each of the
// others is `padding` more than it need be. In place, this sets both sides, unless the problem is a copy.
void pack(Extended& problem, Role role, const std::vector<size_t>& order, ptrdiff_t step = 1,
          ptrdiff_t padding = 0);

// With callbacks as source text, which negate what they load and double what they store.
Extended with_sources(Extended problem);

wavefft::problem describe(const Extended& problem);

// Reads "KIND PRECISION ip|op DIMENSION... [OPTION...]", as docs/benchmark.md describes.
Extended parse_extended(const std::string& line);
// Whether a line is for parse_extended(), and not for parse_transform().
bool is_extended(const std::string& line);
// The lines of a file, but for blank ones and # comments.
std::vector<std::string> read_lines(const std::string& path);
// The line, with every stride, that parses back to this problem.
std::string to_line(const Extended& problem);

}  // namespace wavefft::client
