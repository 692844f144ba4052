// The lines of a tile's steps, as the general kernels read them; see kernels/general/program.h.
#pragma once

#include <array>
#include <vector>

#include "kernels/general/program.h"
#include "planner/tile/layout.h"

namespace wavefft {

class LineList {
 public:
  LineList(const Tile& tile, const SharedLayout& layout);

  // Appends the lines of the step with this index, and returns where they start.
  int add(size_t index);
  [[nodiscard]] const auto& fields() const { return fields_; }
  [[nodiscard]] TableSpec table() const { return literal_table(lines_.data(), lines_.size()); }

 private:
  const Tile& tile_;
  const SharedLayout& layout_;
  std::array<kernels::general::Field, kernels::tile_axes> fields_;
  std::vector<uint64_t> lines_;
};

}  // namespace wavefft
