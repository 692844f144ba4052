// What a kernel is told at launch. Nothing here is compiled in, so one kernel serves many plans.
#pragma once

#include "kernels/platform/platform.h"

namespace wavefft::kernels {

// A tile's axes are the transformed ones, then the lanes: loops of which the tile takes several entries.
constexpr int max_transformed_axes = 3;
constexpr int max_batch_tiles = 2;
constexpr int tile_axes = max_transformed_axes + max_batch_tiles;
constexpr int max_tiled_loops = 3;
constexpr int max_grid_loops = 20;
constexpr int max_tables = 23;
constexpr int program_table = max_tables - 1;  // of the general kernel
constexpr u32 no_limit = ~0U;

// Where an element is, or how far one step along an axis moves it.
struct Place {
  i64 offset = 0;     // in scalars
  i64 position = 0;   // along the whole axis that a pass does a part of
  i64 frequency = 0;  // the frequency that earlier passes found along that axis; only loops change it
  i64 overflow =
      0;  // if not negative, the element is not at `offset`, but this far into an array on the side
};

WAVEFFT_INLINE Place operator+(Place a, Place b) {
  return {a.offset + b.offset, a.position + b.position, a.frequency + b.frequency, a.overflow + b.overflow};
}

WAVEFFT_INLINE Place operator*(Place a, i64 n) {
  return {a.offset * n, a.position * n, a.frequency * n, a.overflow * n};
}

// One side of a pass.
struct PortArguments {
  void* real;
  void* imaginary;  // where the imaginary part of the element at `real` is
  void* callback;
  void* callback_data;
  i64 offset;
  i64 overflow;        // of the first element
  i64 overflow_start;  // where the array on the side is, as an offset from `real`
  i64 ring_stride;     // between slots, if the array is a ring that fused passes reuse
  Place strides[tile_axes];
  double scale[2];  // of the real and of the imaginary parts
  i64 length;       // of the whole axis
  i64 window;       // positions from here on are padding
  i64 period;       // how many phases there are
  Place position_stride;
  i64 mapped_stride;  // of the axis that a mapping acts on
  int twiddle_shift;  // log2 of the length of the fine twiddle table
  bool wide;          // every element is aligned as a whole
};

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
  u32 groups;  // how many have such a later one
  u32 ahead;
  u32 bytes;
};

// A kernel with fewer loops reads a prefix of the largest instance.
template <int loops>
struct Arguments {
  PortArguments in, out;
  const void* tables[max_tables];
  Prefetch prefetch;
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

// The order in which one launch does the tiles of several passes. Each pass divides into the same pieces.
struct Pipeline {
  u32* counters;  // the next ticket, and then each piece's finished tiles; all 0 at the start
  u32 slices;
  u32 lag;                     // by how many pieces each pass trails the one before it
  u32 slots;                   // of the rings between passes; 0 if there are none
  u32 ends[max_fused_passes];  // of each pass's tiles, among those of one piece
};

template <int count>
struct FusedArguments {
  Pipeline pipeline;
  PortArguments spectrum;  // at most one pass has one
  Arguments<fused_grid_loops> passes[count];
};

static_assert(sizeof(FusedArguments<max_fused_passes>) <= 4096, "the most that every GPU takes");

}  // namespace wavefft::kernels
