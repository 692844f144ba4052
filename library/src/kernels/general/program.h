// The general kernels are a small fixed set, which comes with the library. Between them they run any pass, and
// give the same bits as the kernel that is specialised for it. This is what they are told.
//
// A specialised kernel finds a line from its number, by divisions that the compiler simplifies. These read each
// line from a list, which the planner has written out.
#pragma once

#include "kernels/fft/program.h"
#include "kernels/fft/rendezvous.h"
#include "kernels/transpose/program.h"

namespace wavefft::kernels::general {

// A kernel has every radix up to its longest, and the registers for that. So a pass takes the shortest that
// will do.
constexpr int short_radix = 16;
constexpr int long_radix = 32;

// As many as the registers of a compute unit can serve.
constexpr int most_threads(bool amd, bool is_double, int longest_radix) {
  const int words = longest_radix * (is_double ? 4 : 2);
  return words <= 32 ? (amd ? 1024 : 640) : words <= 64 ? 512 : 256;
}
constexpr int most_transposing_threads = 512;

constexpr int grid_loops = 4;             // in the arguments; a longer grid is in a table
constexpr int most_steps = max_steps + 4;  // since it may stage where a specialised kernel does not

// A line in the list is 64 bits: its cell, its index in tables, and then its coordinates.
constexpr int cell_bits = 17, table_index_bits = 15;

// Where one coordinate lies in the upper half.
struct Field {
  u32 shift = 0, mask = 0;
};

// The code that runs a step. The first is in butterflies.h. The others are in short_steps.h, and are named
// for the view in ports.h that they use.
enum class Code { butterflies, packed, plain, overflowing, pairing, folding, any };

// As kernels::Step. It has bit-fields, since AMD's scalar unit loads only whole words.
struct Step {
  u32 code : 3, operation : 3, loads : 1, stores : 1, twiddles_in : 1, twiddles_out : 1, has_product : 1;
  u32 radix : 7, inputs : 7, outputs : 7;
  int axis : 8, twiddles : 8, factors : 8, cell_map : 8;
  int weight, table_weight, cell_stride;
  int chirp_length, filter_pitch, spare_cell;
  int packed_stride, lines_per_entry;
  int first_line, lines;  // in the list

  [[nodiscard]] WAVEFFT_INLINE bool is(Operation wanted) const { return operation == static_cast<u32>(wanted); }
};

// A tile that shared memory cannot hold has its cells in device memory. Work-groups take turns at a few slots
// there, which all plans share.
struct Slots {
  static constexpr int counter_bytes = 128;  // at the start of each slot

  int table = no_table;
  u32 count = 0, bytes = 0;
};

struct Program {
  int threads = 1;
  int grid_loops = 1, grid_table = no_table;
  PortOptions in, out, spectrum;
  TransposeShape transpose;

  int meets = 0;  // 1 if it has a rendezvous
  Slots slots;
  int list_table = no_table;
  Field coordinates[tile_axes];
  List<Step, most_steps> steps;
};

struct Arguments {
  Program program;
  PassArguments<grid_loops> all;
};

static_assert(sizeof(Arguments) <= 4096, "the most that every GPU takes");

// Where a tile is to be stored.
struct Target {
  Place start;
  bool is_own_place = false;  // its rendezvous has given up

  [[nodiscard]] WAVEFFT_INLINE PortArguments port(const Arguments& arguments) const {
    PortArguments out = arguments.all.pass.out;
    if (is_own_place) use_own_strides(arguments.all.rendezvous, out);
    return out;
  }
};

WAVEFFT_INLINE u64 read_line(const Arguments& arguments, const Step& step, int index) {
  return read_table<u64>(arguments.all.pass.tables[arguments.program.list_table],
                         static_cast<u32>(step.first_line + index));
}

WAVEFFT_INLINE Line decode_line(const Program& program, u64 listed, const TileOrigin& origin) {
  Line line{};
  line.cell = static_cast<int>(listed & ((1U << cell_bits) - 1));
  line.table_index = static_cast<int>(static_cast<u32>(listed) >> cell_bits);
  WAVEFFT_UNROLL
  for (int axis = 0; axis < tile_axes; ++axis)
    line.along[axis] = static_cast<u32>(listed >> 32) >> program.coordinates[axis].shift & program.coordinates[axis].mask;
  line.live = true;
  line.inside = (static_cast<u32>(line.along[max_transformed_axes]) < origin.limits[0]) &
                (static_cast<u32>(line.along[max_transformed_axes + 1]) < origin.limits[1]);
  return line;
}

}  // namespace wavefft::kernels::general
