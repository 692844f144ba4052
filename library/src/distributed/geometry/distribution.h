// A problem whose input and output are fields, and what its data is like at each stage of the way between
// them.
#pragma once

#include <string>

#include "distributed/geometry/field.h"
#include "problem/problem.h"

namespace wavefft::distributed {

// Some of a problem's one-dimensional transforms. Only a convolution goes `back`. Its product is formed by
// the one step that takes the same dimensions both ways, and those include the channels.
struct Transforms {
  Axes there = 0, back = 0;

  [[nodiscard]] Axes axes() const { return there | back; }
  [[nodiscard]] bool multiplies() const { return (there & back) != 0; }
  Transforms operator|(Transforms other) const { return {there | other.there, back | other.back}; }
  Transforms operator-(Transforms other) const { return {there & ~other.there, back & ~other.back}; }
  bool operator==(Transforms other) const { return there == other.there && back == other.back; }
  bool operator<(Transforms other) const { return std::tie(there, back) < std::tie(other.there, other.back); }
};

// How an element is stored.
struct Form {
  Storage storage = Storage::interleaved;
  Precision precision = Precision::f32;

  // Within one plane.
  [[nodiscard]] int bytes() const {
    return scalar_bytes(precision) * (storage == Storage::interleaved ? 2 : 1);
  }
  bool operator==(Form other) const { return storage == other.storage && precision == other.precision; }
};

struct Distribution {
  // Of its strides, only the energies' are used, and whether the spectrum's are 0.
  Problem problem;
  std::optional<Precision> exchange;  // the widest format in which data may travel
  bool is_four_step = false;          // see four_step.h
  Field in, out;
  // Who holds the data between exchanges, a share each. Every rank has the same number of shares.
  std::vector<Owner> workers;
  int ranks = 1;

  [[nodiscard]] int axes() const { return static_cast<int>(problem.axes.size()); }
  [[nodiscard]] int dimensions() const { return axes() + static_cast<int>(problem.loops.size()); }
  [[nodiscard]] const Axis& dimension(int d) const {
    return d < axes() ? problem.axes[d] : problem.loops[d - axes()];
  }
  [[nodiscard]] Axes channels() const;
  [[nodiscard]] bool halves() const { return axes() != 0 && problem.axes[0].kind == AxisKind::halved; }

  [[nodiscard]] const Field& field(bool is_input) const { return is_input ? in : out; }
  [[nodiscard]] const Side& side(bool is_input) const { return is_input ? problem.in : problem.out; }
  [[nodiscard]] Form form(bool is_input) const {
    return {side(is_input).storage, problem.precision_of(side(is_input))};
  }
  // What the caller's bricks divide.
  [[nodiscard]] Index stored_extents(bool is_input) const;

  [[nodiscard]] Transforms all_transforms() const;
  // Without the entries that a window drops.
  [[nodiscard]] Index extents_after(Transforms done) const;
  [[nodiscard]] Form travelling_after(Transforms done) const;

  // Of the whole spectrum, with no windows.
  [[nodiscard]] int64_t spectrum_bytes() const;
  // The largest of a rank's input, its output and an even share of that.
  [[nodiscard]] int64_t share_bytes(int rank) const;
  // Such as "[0, 8) x [4, 6) x batch [0, 1)".
  [[nodiscard]] std::string box_text(const Box& box) const;
};

// Throws unless the bricks of each side, which lie inside it, cover every element of it once.
void check_tiling(const Distribution& distribution);

// What one rank tells the others: its bricks, and the device to use if it has none.
std::vector<int64_t> encoded_bricks(const Distribution& own, int device);
// `own` with the non-empty bricks of all ranks, from their encodings in order.
Distribution with_all_bricks(const Distribution& own, int rank, const std::vector<int64_t>& encodings);

}  // namespace wavefft::distributed
