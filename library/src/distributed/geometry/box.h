// Boxes of an index space that has three transformed dimensions, the fastest first, and then the batch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "support/ranges.h"

namespace wavefft::distributed {

constexpr int field_rank = 4, batch_dimension = 3;
using Index = std::array<int64_t, field_rank>;

// A set of dimensions, a bit each.
using Axes = unsigned;
constexpr bool has(Axes axes, int dimension) { return (axes >> dimension & 1) != 0; }

constexpr int64_t product(const Index& index) { return index[0] * index[1] * index[2] * index[3]; }

struct Box {
  Index lower{}, upper{};  // half-open

  [[nodiscard]] int64_t extent(int dimension) const {
    return std::max<int64_t>(0, upper[dimension] - lower[dimension]);
  }
  [[nodiscard]] Index extents() const { return {extent(0), extent(1), extent(2), extent(3)}; }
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
constexpr Order natural_order{0, 1, 2, 3};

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
