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

  // Each of these appends the words of the step with this index, and returns where they start.
  int add(size_t index);
  int add_direct(size_t index, const kernels::PortArguments& in, const kernels::PortArguments& out);
  int add_moves(size_t index, const kernels::PortArguments& port);

  [[nodiscard]] const auto& fields() const { return fields_; }
  [[nodiscard]] TableSpec table() const { return literal_table(words_.data(), words_.size()); }

 private:
  [[nodiscard]] std::vector<uint64_t> lines_of(size_t index) const;
  [[nodiscard]] int64_t distance(uint64_t line, const kernels::PortArguments& port,
                                 kernels::i64 Place::*part) const;

  const Tile& tile_;
  const SharedLayout& layout_;
  std::array<kernels::general::Field, kernels::tile_axes> fields_;
  std::vector<uint64_t> words_;
};

}  // namespace wavefft
