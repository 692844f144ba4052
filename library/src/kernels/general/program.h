// The general kernels are a small fixed set, which comes with the library. Between them they run any pass,
// and give the same bits as the kernel that is specialised for it. This is what they are told.
//
// A specialised kernel finds a line from its number, by divisions that the compiler simplifies. These read
// each line from a list, in which the planner has worked out as much as it can.
#pragma once

#include "kernels/fft/program.h"

namespace wavefft::kernels::general {

// A kernel has every radix up to its longest, and the registers for that. A pass takes the shortest it can.
constexpr int short_radix = 16, long_radix = 32;

// Those that common_steps.h has, in a kernel whose tiles are in shared memory.
constexpr bool is_common_radix(int radix) {
  return radix <= short_radix ||
         (radix <= long_radix && radix % 11 != 0 && radix % 13 != 0 && smallest_factor(radix) < radix);
}
constexpr int longest_common_radix(int longest_radix) {
  return longest_radix > long_radix ? short_radix : longest_radix;
}

// As many as the registers of a compute unit can serve.
constexpr int most_threads(bool amd, bool is_double, int longest_radix) {
  const int words = longest_radix * (is_double ? 4 : 2);
  return words <= 32 ? 768 : words <= 64 ? 512 : amd || is_double ? 256 : 384;
}
constexpr int most_transposing_threads = 512;

constexpr int grid_loops = 4;              // in the arguments; any more are in a table
constexpr int most_steps = max_steps + 4;  // since it may stage where a specialised kernel does not

// The list is of 64-bit words. The lower half of each is a cell and a small number.
// - A line's word has its index in tables as that number, and its coordinates as its upper half. If a
//   butterfly's step loads or stores, a second word follows, with the line's offsets in the input and the
//   output as its halves.
// - Code::moves has a word for each entry instead; see moves.h.
// Offsets count scalars from the tile's origin.
constexpr int cell_bits = 17, number_bits = 15;

constexpr int cell_in(u64 word) { return static_cast<int>(word & ((1U << cell_bits) - 1)); }
constexpr int number_in(u64 word) { return static_cast<int>(static_cast<u32>(word) >> cell_bits); }
constexpr int upper_half(u64 word) { return static_cast<int>(word >> 32); }

// Where one coordinate lies among a line's.
struct Field {
  u32 shift = 0, mask = 0;

  [[nodiscard]] constexpr u32 in(u32 coordinates) const { return coordinates >> shift & mask; }
};

// The header that runs a step.
enum class Code { butterflies, moves, short_steps };

// As kernels::Step, with each question that a kernel has answered by one bit.
struct Step {
  enum Flag : u32 {
    loads = 1 << 0,
    stores = 1 << 1,
    has_product = 1 << 2,
    needs_places = 1 << 3,  // beyond their offsets
    wraps = 1 << 18,
    // The rest are for butterflies.
    guards_loads = 1 << 4,  // some entries may be missing or mirrored
    twiddles_in = 1 << 5,
    twiddles_before = 1 << 6,
    doubles = 1 << 7,
    chirps_before = 1 << 8,
    convolves = 1 << 9,
    brings_in = 1 << 10,
    chirps_after = 1 << 11,
    twiddles_after = 1 << 12,
    twiddles_out = 1 << 13,
    guards_stores = 1 << 14,
    conjugates = 1 << 15,  // as it loads
    is_common = 1 << 16,   // see common_steps.h
    has_all_twiddles = 1 << 17,
  };

  u32 flags;
  int code : 8, operation : 8, axis : 8, cell_map : 8;
  int first_word, lines;
  int radix, inputs, outputs;
  int cell_stride, table_weight;
  int in_stride, out_stride;  // along a line, in scalars
  int twiddles : 16, factors : 16;
  int weight, chirp_length, spare_cell;

  [[nodiscard]] WAVEFFT_INLINE bool has(u32 any) const { return (flags & any) != 0; }
  [[nodiscard]] WAVEFFT_INLINE bool is(Operation wanted) const {
    return operation == static_cast<int>(wanted);
  }
};

// A tile that shared memory cannot hold has its cells in device memory. Work-groups take turns at a few slots
// there, which all plans share.
struct Slots {
  static constexpr int counter_bytes = 128;  // at the start of each slot

  int table = no_table;
  u32 count = 0, bytes = 0;
};

// How a work-group goes over one side of a transpose's tile. Its threads form a box, which they move along
// three nested loops.
struct Sweep {
  struct Loop {
    Divisor faster_threads, threads;  // along the box's axes that are faster in memory, and along this one
    u32 axis, extent, cell_stride;
  };

  u32 threads;    // in the box
  Loop loops[3];  // the innermost first
};

struct Transpose {
  Sweep in, out;
  int image_cell;  // if not 0, a tile changes places with its mirror image, whose cells start here
  int straight;    // as in TransposeProgram
};

struct Program {
  Program() : steps() {}

  int threads = 1;
  int grid_loops = 1, grid_table = no_table;
  PortOptions in, out, spectrum;

  int meets = 0;  // 1 if it has a rendezvous
  int filter_pitch = 0;
  Slots slots;
  Field coordinates[tile_axes];
  union {
    List<Step, most_steps> steps;
    Transpose transpose;
  };
};

struct Arguments {
  Program program;
  PassArguments<grid_loops> all;
};

static_assert(sizeof(Arguments) <= 4096, "the most that every GPU takes");

constexpr int list_table = max_tables - 1;

}  // namespace wavefft::kernels::general
