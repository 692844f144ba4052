// Has the cache fetch the input of a work-group that will start soon. Memory then stays busy while a compute
// unit with few work-groups computes, and that work-group waits less.
//
// Asking for a run holds a wave up for about a hundred clocks. So it is best done while the wave waits for
// its own loads, and in few runs. Tiles of columns have short ones, which their neighbours continue. Such
// neighbours share the work by rows.
#pragma once

#include "kernels/group.h"

namespace wavefft::kernels {

// Of the threads that ask, since a wave of the GPUs that can prefetch asks for one run at a time.
constexpr int asker_spacing = 32;

template <class Real, int most_loops, class Count, class Group>
WAVEFFT_INLINE void prefetch_later_tile(Format format, const PassArguments<most_loops>& all, Count loops,
                                        Group group) {
  const Prefetch& plan = all.order.prefetch;
  const u32 asker = group.thread / asker_spacing;
  if (!can_prefetch || asker >= plan.askers) return;
  group.index = all.order.tile_of(group.index + plan.ahead);
  const TileOrigin origin = find_tile(all.pass, loops, group);
  if (group.index >= plan.tiles || origin.indices[0] >= plan.whole_tiles ||
      !origin.is_full(max_batch_tiles) || group.thread % asker_spacing != 0)
    return;
  const u32 share = origin.indices[0] & (plan.sharers - 1);
  const u32 left = plan.whole_tiles - (origin.indices[0] - share);
  const u32 sharers = left < plan.sharers ? left : plan.sharers;
  const i64 scalar_bytes = bytes_in<Real>(format);
  const i64 start = origin.in.offset * scalar_bytes - i64{share} * plan.run_bytes;
  WAVEFFT_NO_UNROLL
  for (u32 run = share + asker * sharers; run < plan.runs; run += plan.askers * sharers) {
    const u32 outer = plan.inner_runs.quotient(run), inner = run - outer * plan.inner_runs.value;
    prefetch(static_cast<const char*>(all.pass.in.real) +
                 (start + inner * plan.inner_stride + outer * plan.outer_stride),
             sharers * plan.run_bytes);
  }
}

}  // namespace wavefft::kernels
