// An array that is spread over ranks and devices.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "distributed/geometry/box.h"

namespace wavefft::distributed {

struct Owner {
  int rank = 0, device = 0;

  bool operator==(const Owner& other) const { return rank == other.rank && device == other.device; }
  bool operator<(const Owner& other) const {
    return std::tie(rank, device) < std::tie(other.rank, other.device);
  }
};

// Where a box's elements lie, counted in elements from the caller's pointer.
struct Layout {
  Index strides{};
  int64_t offset = 0;  // of the lower corner
};

struct Brick {
  Box box;
  Owner owner;
  int number = 0;                 // among its rank's. The parts that planning cuts a brick into keep it.
  Layout data = {}, factor = {};  // known only on its own rank
  bool is_conjugated = false;

  // Makes both layouts start this many entries further along a dimension.
  void skip(int dimension, int64_t entries) {
    for (Layout* layout : {&data, &factor}) layout->offset += entries * layout->strides[dimension];
  }
  [[nodiscard]] Brick part(const Box& inner) const;
};

using Field = std::vector<Brick>;

// Where a field's bricks start along a dimension, in order.
std::vector<int64_t> cuts(const Field& field, int dimension);

// The first element that the bricks, which lie inside the whole, do not cover exactly once.
std::optional<Index> first_fault(const Field& field, const Index& extents);

}  // namespace wavefft::distributed
