// What a kernel is told at launch. Nothing here is compiled in, so one kernel serves many plans.
#pragma once

#include "kernels/io/parts.h"

namespace wavefft::kernels {

constexpr int max_tiled_loops = 3;
constexpr int max_grid_loops = 20;
constexpr int max_tables = 23;
constexpr int program_table = max_tables - 1;  // of the general kernel
constexpr u32 no_limit = ~0U;

// One of the nested loops that the grid's index is spread over. The first ones step over whole tiles.
struct GridLoop {
  u32 count;
  u32 reciprocal, shift;  // n / count is (n + (n * reciprocal >> 32)) >> shift
  u32 last_extent;        // how much of the loop's last tile exists, or no_limit if all of it does
  Place in, out;
  i64 spectrum;
};

// The input of a later work-group, if it is contiguous.
struct Prefetch {
  u32 prefetching_groups;  // the first so many have such a later one
  u32 ahead;
  u32 bytes;
};

// A kernel with fewer loops reads a prefix of the largest instance.
template <int loops>
struct Arguments {
  PortArguments in, out;
  const void* tables[max_tables];
  Prefetch prefetch;
  // A grid that is too large for one launch takes several, and each starts at this index.
  u32 first_group;
  GridLoop grid[loops];
};

using AllArguments = Arguments<max_grid_loops>;

// All that a kernel of one pass is told.
template <int loops>
struct PassArguments {
  PortArguments spectrum;  // that a convolution multiplies by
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
