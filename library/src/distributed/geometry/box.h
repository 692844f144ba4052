// Boxes of an index space whose dimensions are a problem's axes and then its loops.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "support/ranges.h"

namespace wavefft::distributed {

constexpr int most_dimensions = 8;
// With one to spare, since the four-step algorithm makes two of an axis. Those not in use have an extent
// of 1.
constexpr int field_rank = most_dimensions + 1;
using Index = std::array<int64_t, field_rank>;
constexpr Index ones{1, 1, 1, 1, 1, 1, 1, 1, 1};

// A set of dimensions, a bit each.
using Axes = unsigned;
constexpr bool has(Axes axes, int dimension) { return (axes >> dimension & 1) != 0; }
constexpr int count_of(Axes axes) { return __builtin_popcount(axes); }

constexpr int64_t product(const Index& index) {
  int64_t all = 1;
  for (const int64_t factor : index) all *= factor;
  return all;
}

struct Box {
  Index lower{}, upper{};  // half-open

  [[nodiscard]] int64_t extent(int dimension) const {
    return std::max<int64_t>(0, upper[dimension] - lower[dimension]);
  }
  [[nodiscard]] Index extents() const {
    Index all{};
    for (int d = 0; d < field_rank; ++d) all[d] = extent(d);
    return all;
  }
  [[nodiscard]] int64_t volume() const { return product(extents()); }
  bool operator==(const Box& other) const { return lower == other.lower && upper == other.upper; }
};

inline Box overlap(Box a, const Box& b) {
  for (int d = 0; d < field_rank; ++d) {
    a.lower[d] = std::max(a.lower[d], b.lower[d]);
    a.upper[d] = std::min(a.upper[d], b.upper[d]);
  }
  return a;
}

// One of `parts` nearly equal parts along a dimension. The larger ones come first, so that equal ones adjoin.
inline Box part_of(Box box, int dimension, int64_t part, int64_t parts) {
  const int64_t each = box.extent(dimension) / parts, larger = box.extent(dimension) % parts;
  box.lower[dimension] += part * each + std::min(part, larger);
  box.upper[dimension] = box.lower[dimension] + each + (part < larger ? 1 : 0);
  return box;
}

// Dimensions from the fastest to the slowest.
using Order = std::array<int, field_rank>;
constexpr Order natural_order{0, 1, 2, 3, 4, 5, 6, 7, 8};

inline Index packed_strides(const Box& box, const Order& order) {
  Index strides{};
  int64_t next = 1;
  for (const int d : order) {
    strides[d] = next;
    next *= box.extent(d);
  }
  return strides;
}

}  // namespace wavefft::distributed
