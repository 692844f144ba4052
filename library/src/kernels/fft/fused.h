// Several passes in one launch, each trailing the one before it closely enough to find its input in the
// cache. This only decides which tile a work-group does, and when. docs/internals/fusion.md says why it is
// safe.
#pragma once

#include "kernels/group.h"
#include "kernels/platform/ordering.h"

namespace wavefft::kernels {

struct Ticket {
  u32 pass, slice, tile;  // the tile among all those of its pass
};

// Each round of tickets has one slice of every pass. In the first and last rounds some of those do not exist.
WAVEFFT_INLINE Ticket take_ticket(const Pipeline& pipeline, int passes) {
  const u32 number = take_next(pipeline.counters);
  const u32 round_size = pipeline.ends[passes - 1];
  const u32 place = number % round_size;
  u32 pass = 0;
  u32 start = 0;
  u32 end = pipeline.ends[0];
  WAVEFFT_UNROLL
  for (int later = 1; later < passes; ++later) {
    if (place < end) continue;
    pass = later;
    start = end;
    end = pipeline.ends[later];
  }
  const u32 slice = number / round_size - pass * pipeline.lag;
  if (slice >= pipeline.slices) return {static_cast<u32>(passes), 0, 0};

  const u32* finished = pipeline.counters + 1;
  if (pass > 0) {
    wait_for(finished + slice, start);
  } else if (pipeline.slots != 0 && slice >= pipeline.slots) {
    wait_for(finished + slice - pipeline.slots, round_size);
  }
  return {pass, slice, slice * (end - start) + place - start};
}

// `run(pass, group, on_loaded)` does one tile. The ticket lies in shared memory beyond the tile.
template <class Group, class Run>
WAVEFFT_INLINE void run_fused(const Pipeline& pipeline, int passes, int tile_bytes, Group group,
                              const Run& run) {
  auto* const posted = reinterpret_cast<Ticket*>(static_cast<char*>(group.shared) + tile_bytes);
  if (group.leads()) *posted = take_ticket(pipeline, passes);
  group.full_barrier();
  const u32 pass = same_in_wave(posted->pass);
  if (pass == static_cast<u32>(passes)) return;
  group.index = same_in_wave(posted->tile);
  if (pipeline.slots != 0) group.rewound = same_in_wave(posted->slice / pipeline.slots * pipeline.slots);
  // No tile waits for the last pass's results. That pass signals only to free a ring's slot, which it can do
  // as soon as it has read its input.
  const bool is_last = pass + 1 == static_cast<u32>(passes);
  bool owes_signal = !is_last || pipeline.slots != 0;
  const auto settle = [&]() WAVEFFT_LAMBDA {
    if (group.leads()) signal(pipeline.counters + 1 + posted->slice);
    owes_signal = false;
  };
  run(pass, group, [&]() WAVEFFT_LAMBDA {
    if (is_last && owes_signal) settle();
  });
  if (!owes_signal) return;
  finish_stores();
  group.full_barrier();
  settle();
}

}  // namespace wavefft::kernels
