// A transform whose input and output are spread over ranks and devices, as plain values.
#pragma once

#include <string>
#include <tuple>
#include <vector>

#include "distributed/geometry/box.h"
#include "problem/problem.h"

namespace wavefft::distributed {

struct Owner {
  int rank = 0, device = 0;

  bool operator==(const Owner& other) const { return rank == other.rank && device == other.device; }
  bool operator<(const Owner& other) const {
    return std::tie(rank, device) < std::tie(other.rank, other.device);
  }
};

struct Brick {
  Box box;
  Owner owner;
  int number = 0;      // of its pointer, among its rank's
  Index strides = {};  // these two are known only on its own rank
  int64_t offset = 0;
};

using Field = std::vector<Brick>;

struct Distribution {
  Kind kind = Kind::complex_forward;
  Precision precision = Precision::f32;
  bool in_place = false;
  double scale = 1;
  int dimensions = 1;
  Index lengths{1, 1, 1, 1};
  Field in, out;
  // Who holds the data between exchanges, a share each. Every rank has the same number of shares.
  std::vector<Owner> workers;
  int ranks = 1;

  [[nodiscard]] bool is_real() const { return kind == Kind::real_forward || kind == Kind::real_inverse; }
  [[nodiscard]] bool has_real_side(bool is_input) const {
    return kind == (is_input ? Kind::real_forward : Kind::real_inverse);
  }
  [[nodiscard]] Index extents(bool of_reals) const;
  [[nodiscard]] int element_bytes(bool of_reals) const {
    return scalar_bytes(precision) * (of_reals ? 1 : 2);
  }
  // The largest of a rank's input, its output and an even share.
  [[nodiscard]] int64_t share_bytes(int rank) const;
};

// Such as "[0, 8) x [4, 6) x batch [0, 1)".
std::string box_text(const Box& box, int dimensions);

// Throws unless the bricks of each side, which lie inside it, cover every element of it once.
void check_tiling(const Distribution& distribution);

// What one rank tells the others: its bricks, and the device to use if it has none.
std::vector<int64_t> encoded_bricks(const Distribution& own, int device);
// `own` with the non-empty bricks of all ranks, from their encodings in order.
Distribution with_all_bricks(const Distribution& own, int rank, const std::vector<int64_t>& encodings);

}  // namespace wavefft::distributed
