// Shared memory serves one word from each of its banks in a clock. Threads that want one bank are served one
// after the other.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "target/traits.h"

namespace wavefft {

// How many threads can be served at once.
inline int bank_count(const Traits& traits, int element_bytes) {
  return traits.bank_row_bytes / element_bytes;
}

// The clocks that it takes to serve threads that each want one of these cells, in groups of `banks`.
inline int bank_clocks(const std::vector<int>& cells, int banks) {
  int clocks = 0;
  for (size_t first = 0; first < cells.size(); first += banks) {
    std::array<unsigned char, 64> wanted{};
    unsigned char most = 0;
    for (size_t i = first; i < std::min(first + banks, cells.size()); ++i)
      most = std::max(most, ++wanted[cells[i] & (banks - 1)]);
    clocks += most;
  }
  return clocks;
}

}  // namespace wavefft
