// Adds up the terms of energies, in double precision and in a fixed order. Each work-group sums one chunk of
// one batch entry, and a further launch sums the chunks.
#pragma once

#include "kernels/fixed.h"
#include "kernels/group.h"

namespace wavefft::kernels {

constexpr int sum_threads = 256, terms_in_a_chunk = 4096;
constexpr int sum_loops = 9;  // over the chunks, and then the problem's own

// The frequencies of a chunk's terms, in 32 bits. A long row loses a part that is not in the chunk.
struct RowsInChunk {
  u32 length, first;
  u32 nyquist;  // or 0 if there is none

  WAVEFFT_INLINE RowsInChunk(i64 samples, i64 position) {
    constexpr i64 chunk = terms_in_a_chunk;
    const i64 row = samples / 2 + 1, start = position % row, left = row - start;
    length = static_cast<u32>(row < 2 * chunk ? row : 2 * chunk);
    first = static_cast<u32>(left <= chunk ? length - left : start < chunk ? start : 1);
    nyquist = samples % 2 == 0 ? length - 1 : 0;
  }
};

// If the input's length is not 0, its terms are rows of the lower half of so many frequencies. Each then
// counts for its mirror image too.
template <class Term, class Group>
WAVEFFT_INLINE void sum_chunk(const PassArguments<sum_loops>& all, const Group& group) {
  constexpr int rounds = terms_in_a_chunk / sum_threads;
  const PortArguments &in = all.pass.in, &out = all.pass.out;
  const TileOrigin origin = find_tile(all.pass, fixed::Count<sum_loops>{}, at_its_tile(group, all.order));
  const Term* const terms = in_device_memory(static_cast<const Term*>(in.real)) + origin.in.offset;
  auto* const sums = static_cast<double*>(group.shared);
  const RowsInChunk rows(in.length, origin.in.position);
  const u32 step = sum_threads % rows.length;
  for (u32 lane = group.thread; lane < sum_threads; lane += group.size) {
    Term own[rounds];
    WAVEFFT_EACH(round, rounds) {
      const u32 index = lane + round * sum_threads;
      own[round] = index < origin.limits[0] ? terms[index] : 0;
    }
    double sum = 0;
    u32 frequency = (rows.first + lane) % rows.length;
    WAVEFFT_EACH(round, rounds) {
      sum = multiply_add(double{own[round]}, frequency == 0 || frequency == rows.nyquist ? 1.0 : 2.0, sum);
      frequency += frequency + step < rows.length ? step : step - rows.length;
    }
    sums[lane] = sum;
  }
  for (u32 width = sum_threads / 2; width != 0; width /= 2) {
    group.barrier();
    for (u32 lane = group.thread; lane < width; lane += group.size) sums[lane] += sums[lane + width];
  }
  if (group.leads()) in_device_memory(static_cast<double*>(out.real))[origin.out.offset] = sums[0];
}

}  // namespace wavefft::kernels
