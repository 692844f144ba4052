// Which loops of a copy in place take part in its permutation. The others only repeat it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/ranges.h"

namespace wavefft {

// Takes them out of `loops`, and returns them in the input's order, fastest first. They are those whose
// strides change, and those that keep theirs only by chance, since they fill a gap between such loops.
template <class Loop, class InStride, class OutStride>
std::vector<Loop> take_permuted(std::vector<Loop>& loops, InStride in_stride, OutStride out_stride) {
  const auto moving = std::stable_partition(
      loops.begin(), loops.end(), [&](const Loop& loop) { return in_stride(loop) == out_stride(loop); });
  std::vector<Loop> block(moving, loops.end());
  loops.erase(moving, loops.end());
  sort_by(block, in_stride);
  // Two loops with a gap between them can only be a square's, which needs no filling.
  for (size_t i = 1; block.size() > 2 && i < block.size(); ++i) {
    const int64_t end = in_stride(block[i - 1]) * block[i - 1].length;
    const auto filler = find_if(loops, [&](const Loop& loop) { return in_stride(loop) == end; });
    if (filler == loops.end()) continue;
    block.insert(block.begin() + static_cast<std::ptrdiff_t>(i), *filler);
    loops.erase(filler);
  }
  return block;
}

}  // namespace wavefft
