// A tall matrix is cut into bands of rows and as many groups of columns, which makes it a square of blocks.
// One trip transposes each block, and a second lets the blocks change places across the diagonal.
//
// The last band goes to the scratch memory. Each of the others, from the last to the first, is then
// transposed into the room of the one after it. It is written with the pitch of the result, so that its
// blocks lie in places that blocks have in the result. They are put one place to the left, so that they form
// a square although the bands have moved. The blocks of the first group fall outside that square, and are
// moved by themselves.
//
// Rows that are left over go with the last band, and columns that are left over go to the scratch too. A wide
// matrix is the same copies backwards.

#include "planner/solvers/moves.h"
#include "support/ranges.h"

namespace wavefft {

namespace {

Moves moves_for(int64_t rows, int64_t cols, int64_t bands, int64_t height) {
  const int64_t width = cols / bands, spare_cols = cols % bands;
  const int64_t moved_bands = bands - 1, moved_rows = moved_bands * height, last_rows = rows - moved_rows;
  const int64_t group = width * rows, square = spare_cols * rows + group;
  const Box saved_rows = in_scratch(0, {last_rows, 1}),
            saved_cols = in_scratch(last_rows * cols, {moved_rows, 1});

  Moves moves{{{cols, last_rows}, in_data(moved_rows * cols, {1, cols}), saved_rows},
              {{spare_cols, moved_rows}, in_data(0, {1, cols}), saved_cols}};
  for (int64_t band = moved_bands - 1; band >= 0; --band) {
    moves.push_back({{width, bands, height},
                     in_data(band * height * cols + spare_cols, {1, width, cols}),
                     in_data(square + band * group - height, {rows, height, 1})});
  }
  moves.insert(moves.end(), {{{height, width, moved_bands, moved_bands},
                              in_data(square, {1, rows, height, group}),
                              in_data(square, {1, rows, group, height}),
                              /*exchanges=*/true},
                             {{height, width, moved_bands},
                              in_data(square - height, {1, rows, group}),
                              in_data(spare_cols * rows, {1, rows, height})},
                             {{cols, last_rows}, saved_rows, in_data(moved_rows, {rows, 1})},
                             {{spare_cols, moved_rows}, saved_cols, in_data(0, {rows, 1})}});
  erase_if(moves, [&](const Move& move) { return move.lengths[0] == 0 || (move.exchanges && bands == 2); });
  return moves;
}

}  // namespace

Moves transposing_by_bands(int64_t rows, int64_t cols, int64_t scratch, int64_t fewest_bands) {
  constexpr int64_t most_bands = 64;
  if (rows < cols) return undone(transposing_by_bands(cols, rows, scratch, fewest_bands));
  for (int64_t bands = fewest_bands; bands <= std::min(cols, most_bands); ++bands) {
    // A band must end before its first block's new place starts.
    int64_t height = cols / bands * rows / (cols + 1);
    if (height >= 256) height -= height % 8;  // keeps runs on whole sectors
    const int64_t moved_rows = (bands - 1) * height;
    if (height > 0 && (rows - moved_rows) * cols + moved_rows * (cols % bands) <= scratch)
      return moves_for(rows, cols, bands, height);
  }
  return {};
}

}  // namespace wavefft
