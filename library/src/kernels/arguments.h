// What a kernel is told at launch. Nothing here is compiled in, so one kernel serves many plans.
#pragma once

#include "kernels/io/parts.h"

namespace wavefft::kernels {

constexpr int max_tiled_loops = 3;
constexpr int max_grid_loops = 20;
constexpr int max_tables = 23;
constexpr u32 no_limit = ~0U;

// Divides by multiplying.
struct Divisor {
  u32 value, reciprocal, shift;

  [[nodiscard]] WAVEFFT_INLINE u32 quotient(u32 n) const {
    return static_cast<u32>((n + (u64{n} * reciprocal >> 32)) >> shift);
  }
};

// Renumbers the work-groups below `end`, by transposing each block of them as a matrix. Neighbours in the old
// order are then `slow` apart, and those that were `fast` apart are neighbours.
struct Renumbering {
  u32 end;
  Divisor fast, slow;

  WAVEFFT_INLINE u32 operator()(u32 index) const {
    if (!on_amd && index >= end) return index;  // there, a branch would hold up the loads of the divisors
    const u32 row = fast.quotient(index), block = slow.quotient(row);
    const u32 moved = (block * fast.value + index - row * fast.value) * slow.value + row - block * slow.value;
    return index < end ? moved : index;
  }
};

// A spectrum's other fields follow from the input's.
struct SpectrumPlace {
  i64 offset, second;
};

// One of the nested loops that the grid's index is spread over. The first ones step over whole tiles.
struct GridLoop {
  Divisor count;
  u32 last_extent;  // how much of the loop's last tile exists, or no_limit if all of it does
  Place in, out;
  SpectrumPlace spectrum;
};

// The input of a later work-group, as a matrix of contiguous runs; see fft/prefetch.h.
struct Prefetch {
  u32 askers;  // how many waves share the work, or 0 if nothing is prefetched
  u32 tiles;   // of the whole pass
  u32 ahead;
  u32 run_bytes, runs;
  Divisor inner_runs;
  i64 inner_stride, outer_stride;  // in bytes
  // So many neighbours along the first loop continue each other's runs. It is a power of two.
  u32 sharers;
  u32 whole_tiles;  // along that loop, that lie wholly in the array
};

// Which tile each work-group has, where passes are not fused.
struct TileOrder {
  u32 first_group;  // a grid that is too large for one launch takes several, and each starts at this index
  // If not 0, the number of the last tile, from which the pass works its way down.
  u32 descends_from;
  // A GPU of several dies deals work-groups out to them in turn, and each die has its own cache. This gives
  // each die a run of neighbouring tiles, so that only one die fetches a line that they share.
  Renumbering for_dies;
  Renumbering for_sets;  // makes the members of a rendezvous start together
  Prefetch prefetch;

  // The members of a set have consecutive numbers.
  [[nodiscard]] WAVEFFT_INLINE u32 number_of(u32 group) const {
    return for_dies(descends_from != 0 ? descends_from - first_group - group : first_group + group);
  }
  [[nodiscard]] WAVEFFT_INLINE u32 tile_of(u32 group) const { return for_sets(number_of(group)); }
};

// A kernel with fewer loops reads a prefix of the largest instance.
template <int loops>
struct Arguments {
  PortArguments in, out;
  const void* tables[max_tables];
  GridLoop grid[loops];
};

using AllArguments = Arguments<max_grid_loops>;

// For a pass in place whose tiles fall into sets that store over each other's input; see fft/rendezvous.h.
// Strides count scalars of the output.
struct Rendezvous {
  u32* counters;  // two for each set; all 0 at the start
  u32 patience;   // in polls
  // From one member's tile to the next, where it belongs and where its input lay, and the tile's strides
  // there.
  i64 member_stride, own_member_stride;
  i64 own_strides[tile_axes];
  // Along the split axis, what lies in its own place is a row-major matrix, and belongs in its transpose.
  u32 rows, cols;
  i64 entry_stride;
  u32 extents[tile_axes];  // of the tile, but 1 along the split axis
};

// All that a kernel of one pass is told.
template <int loops>
struct PassArguments {
  PortArguments spectrum;  // that a convolution multiplies by
  Rendezvous rendezvous;
  TileOrder order;
  Arguments<loops> pass;
};

constexpr int max_fused_passes = 3;
constexpr int fused_grid_loops = 4;

// The order in which one launch does the tiles of several passes. Each pass divides into the same slices.
struct Pipeline {
  u32* counters;  // the next ticket, and then each slice's finished tiles; all 0 at the start
  u32 slices;
  u32 lag;                     // by how many slices each pass trails the one before it
  u32 slots;                   // of the rings between passes; 0 if there are none
  u32 ends[max_fused_passes];  // of each pass's tiles, among those of one slice
};

template <int count>
struct FusedArguments {
  Pipeline pipeline;
  PortArguments spectrum;  // at most one pass has one
  Arguments<fused_grid_loops> passes[count];
};

static_assert(sizeof(FusedArguments<max_fused_passes>) <= 4096, "the most that every GPU takes");

}  // namespace wavefft::kernels
