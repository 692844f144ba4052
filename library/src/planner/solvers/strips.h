// Transposes a packed rectangle in place, by a list of ordinary copies and a little scratch memory.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace wavefft {

// In elements of the matrix, or of the scratch memory.
struct Box {
  bool in_scratch;
  int64_t start;
  std::array<int64_t, 3> strides;
};

// The two boxes never overlap.
struct Move {
  std::array<int64_t, 3> lengths;
  Box from, to;
};

// The matrix is row-major, and larger than the scratch. Empty if the scratch is too small: a tenth of a
// matrix of 2^19 elements is enough.
std::vector<Move> transposing_moves(int64_t rows, int64_t cols, int64_t scratch);

}  // namespace wavefft
