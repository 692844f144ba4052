// Transposes a packed rectangle in place, by a list of ordinary copies and a little scratch memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace wavefft {

// In elements of the matrix, or of the scratch memory.
struct Box {
  bool in_scratch;
  int64_t start;
  std::vector<int64_t> strides;
};

inline Box in_data(int64_t start, std::vector<int64_t> strides) { return {false, start, std::move(strides)}; }
inline Box in_scratch(int64_t start, std::vector<int64_t> strides) {
  return {true, start, std::move(strides)};
}

struct Move {
  std::vector<int64_t> lengths;
  Box from, to;
  bool exchanges = false;  // elements change places in pairs; otherwise the two boxes do not overlap
};

using Moves = std::vector<Move>;

inline Moves undone(Moves moves) {
  std::reverse(moves.begin(), moves.end());
  for (Move& move : moves) std::swap(move.from, move.to);
  return moves;
}

// For both of these, the matrix is row-major and larger than the scratch. They give no moves if the scratch
// is too small.

// Two trips, with at least so many bands. A tenth of the matrix is enough if its shorter side is over 120.
Moves transposing_by_bands(int64_t rows, int64_t cols, int64_t scratch, int64_t fewest_bands = 2);
// A little over three trips. A tenth of any matrix of 2^19 elements is enough.
Moves transposing_by_strips(int64_t rows, int64_t cols, int64_t scratch);

}  // namespace wavefft
