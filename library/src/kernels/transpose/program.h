// What a transpose does to its tile, as the planner wrote it down, and the twin of that for a specialised
// kernel.
#pragma once

#include "kernels/fixed.h"
#include "kernels/group.h"

namespace wavefft::kernels {

// The tile's axes are its rows, its columns and its matrices, in that order.
struct TransposeProgram {
  static constexpr int burst = 1;

  int cols = 1;
  int rows = 1;
  int matrices = 1;
  int halo = 0;           // rows read beyond the tile, so that each output row may start on a whole sector
  int pitch = 1;          // of a row in shared memory
  bool straight = false;  // columns are the faster axis of the output too
  // A square is transposed in place: a tile changes places with its mirror image. If the tile is straight,
  // the square is one of whole tiles, in two outer loops.
  bool mirrored = false;
  int grid_loops = 1;
  PortOptions in, out;
};

namespace fixed {

// What a transpose needs beyond its micro-tile and work-group sizes. `unused_cols` and `unused_rows` trim the
// tile to a matrix that is narrower or shorter.
template <int unused_cols_, int unused_rows_, int matrices_, int halo_, int pitch_, bool straight_,
          bool mirrored_, int grid_loops_>
struct Staging {
  static constexpr int matrices = matrices_, halo = halo_, pitch = pitch_;
  static constexpr int unused_cols = unused_cols_, unused_rows = unused_rows_;
  static constexpr bool straight = straight_, mirrored = mirrored_;
  Count<grid_loops_> grid_loops;
  using Arguments = PassArguments<grid_loops_>;
};

template <int cols_, int rows_, int threads, class Staging, class In, class Out>
struct Transpose : Staging {
  static constexpr int cols = cols_ - Staging::unused_cols, rows = rows_ - Staging::unused_rows;
  static constexpr int burst = (cols * (rows + Staging::halo) * Staging::matrices + threads - 1) / threads;
  In in;
  Out out;
};

}  // namespace fixed

}  // namespace wavefft::kernels
