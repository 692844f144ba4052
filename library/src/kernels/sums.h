// Adds up the terms of energies, in double precision and in a fixed order. Each work-group sums one chunk of
// one batch entry, and a further launch sums the chunks.
#pragma once

#include "kernels/fixed.h"
#include "kernels/group.h"

namespace wavefft::kernels {

constexpr int sum_threads = 256, terms_in_a_chunk = 4096;
constexpr int sum_loops = 9;  // over the chunks, and then the problem's own

// If the input's length is not 0, its terms are rows of the lower half of so many frequencies. Each then
// counts for its mirror image too.
template <class Term, class Group>
WAVEFFT_INLINE void sum_chunk(const PassArguments<sum_loops>& all, const Group& group) {
  const PortArguments &in = all.pass.in, &out = all.pass.out;
  const TileOrigin origin = find_tile(all.pass, fixed::Count<sum_loops>{}, at_its_tile(group, all.order));
  const Term* const terms = in_device_memory(static_cast<const Term*>(in.real)) + origin.in.offset;
  auto* const sums = static_cast<double*>(group.shared);
  const i64 row = in.length / 2 + 1, step = sum_threads % row;
  for (u32 lane = group.thread; lane < sum_threads; lane += group.size) {
    double sum = 0;
    i64 frequency = (origin.in.position + lane) % row;
    WAVEFFT_EACH(round, terms_in_a_chunk / sum_threads) {
      const u32 index = lane + round * sum_threads;
      const double term = index < origin.limits[0] ? terms[index] : 0;
      sum += frequency == 0 || 2 * frequency == in.length ? term : term + term;
      frequency += frequency + step < row ? step : step - row;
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
