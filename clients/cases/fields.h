// Cases whose input and output are fields: bricks on any ranks and devices.
#pragma once

#include <string>

#include "cases/plan.h"
#include "cases/text.h"

namespace wavefft::client {

struct Brick {
  std::vector<size_t> lower, upper, strides;  // fastest first, and the batch last
  int rank = 0, device = 0;

  [[nodiscard]] size_t extent(size_t dimension) const { return upper[dimension] - lower[dimension]; }
  [[nodiscard]] size_t volume() const;
  // The coordinates in the field of an element, counted with the first dimension fastest.
  [[nodiscard]] std::vector<size_t> coordinates(size_t element) const;
  // Where the element with these coordinates lies in the brick's buffer.
  [[nodiscard]] size_t index_of(const std::vector<size_t>& coordinates) const;
  // From the brick's first element to the end of its last.
  [[nodiscard]] size_t span() const;
};

using Field = std::vector<Brick>;

struct FieldCase {
  // Its sides' strides matter only on one that is given no field. They are positive, and its axes come first.
  Case problem;
  std::array<Field, 2> fields;
  std::array<bool, 2> is_given{true, true};
};

// One side's, with the batch last.
std::vector<size_t> field_extents(const Case& problem, Role side);
// Gives the brick strides that nest in this order. Each is `padding()` more than it need be.
template <class Padding>
void set_strides(Brick& brick, const std::vector<size_t>& order, const Padding& padding) {
  brick.strides.resize(order.size());
  size_t next = 1;
  for (const size_t d : order) {
    brick.strides[d] = next;
    next = next * std::max<size_t>(1, brick.extent(d)) + padding();
  }
}
// A packed brick for each rank. `split` has a bit for each dimension that is divided.
Field even_field(const Case& problem, Role side, unsigned split, int ranks);
FieldCase even_case(const std::string& line, unsigned in_split, unsigned out_split, int ranks);

// `comm` points to an MPI_Comm, or is null.
Description describe_fields(const FieldCase& test, int rank, void* comm = nullptr);
// For an extended case.
wavefft::problem describe_bricks(const FieldCase& test, int rank, void* comm = nullptr);
rocfft_status try_plan(const FieldCase& test, int rank, void* comm, FftPlan& plan);
FftPlan plan_fields(const FieldCase& test, int rank = 0, void* comm = nullptr);

}  // namespace wavefft::client
