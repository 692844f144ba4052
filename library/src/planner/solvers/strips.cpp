// For a matrix that is too thin for bands.cpp. The first columns of a wide matrix, a strip, are moved to the
// scratch memory. That leaves room for three rounds of copies, each of which moves an element once, into the
// space that the copy before it has left:
//
// 1. The rows close up. The other columns are a whole number of panels, so each row is that many chunks.
// 2. The chunks are reordered so that each panel is contiguous. A band of every chunk goes at a time.
// 3. Each panel is transposed to its final place, the last one first.
//
// A tall matrix is the same copies backwards.

#include <optional>

#include "planner/solvers/moves.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

struct Division {
  int64_t strip, panels, chunk, band;  // the columns are strip + panels * chunk
};

std::optional<Division> divide(int64_t rows, int64_t cols, int64_t scratch) {
  const int64_t widest = std::min(cols / 2, scratch / rows * 3 / 4);
  const int64_t unit = widest >= 2048 ? 32 : widest >= 512 ? 8 : 1;  // keeps runs on whole sectors
  for (int64_t panels = 1; panels < widest; ++panels) {
    const int64_t chunk = round_up(ceil_div(cols - widest, panels), unit);
    const int64_t strip = cols - panels * chunk;
    // The strip's room must hold a band of every chunk, and keep a panel clear of its destination.
    const int64_t band = std::min(chunk, strip * rows / (1 + panels * rows));
    if (band >= unit && band <= (strip - chunk) * rows) return {{strip, panels, chunk, band / unit * unit}};
  }
  return std::nullopt;
}

// At first a row moves by so little that it goes through the rest of the scratch.
void close_up(Moves& moves, int64_t rows, int64_t cols, int64_t strip, int64_t scratch) {
  const int64_t width = cols - strip, buffer = scratch - strip * rows;
  for (int64_t row = 0, col = 0; row < rows;) {
    const int64_t gap = (row + 1) * strip;
    const int64_t room = std::max(gap, buffer);
    const std::vector<int64_t> lengths{std::min(room, width - col),
                                       std::clamp<int64_t>(room / width, 1, rows - row)};
    const Box from = in_data(row * cols + strip + col, {1, cols}),
              to = in_data(row * width + col, {1, width});
    if (gap >= buffer) {
      moves.push_back({lengths, from, to});
    } else {
      const Box between = in_scratch(strip * rows, {1, lengths[0]});
      moves.insert(moves.end(), {{lengths, from, between}, {lengths, between, to}});
    }
    col = (col + lengths[0]) % width;
    if (col == 0) row += lengths[1];
  }
}

// The result is one band further along than the input.
void gather_panels(Moves& moves, int64_t rows, const Division& division) {
  const auto [strip, panels, chunk, band] = division;
  const std::vector<int64_t> by_rows{1, chunk, panels * chunk}, by_panels{1, rows * chunk, chunk};
  const Box stash = in_data(rows * panels * chunk + band, {1, rows * band, band});
  moves.push_back({{band, panels, rows}, in_data(0, by_rows), stash});
  for (int64_t end = chunk; end > band; end -= band) {
    const int64_t start = std::max(band, end - band);
    moves.push_back({{end - start, panels, rows}, in_data(start, by_rows), in_data(start + band, by_panels)});
  }
  moves.push_back({{band, panels, rows}, stash, in_data(band, by_panels)});
}

}  // namespace

Moves transposing_by_strips(int64_t rows, int64_t cols, int64_t scratch) {
  if (rows > cols) return undone(transposing_by_strips(cols, rows, scratch));
  const std::optional<Division> division = divide(rows, cols, scratch);
  if (!division) return {};
  const auto [strip, panels, chunk, band] = *division;
  const Box saved_strip = in_scratch(0, {rows, 1});
  Moves moves{{{strip, rows}, in_data(0, {1, cols}), saved_strip}};
  close_up(moves, rows, cols, strip, scratch);
  gather_panels(moves, rows, *division);
  for (int64_t panel = panels - 1; panel >= 0; --panel) {
    moves.push_back({{chunk, rows},
                     in_data(band + panel * rows * chunk, {1, chunk}),
                     in_data((strip + panel * chunk) * rows, {rows, 1})});
  }
  moves.push_back({{strip, rows}, saved_strip, in_data(0, {rows, 1})});
  return moves;
}

}  // namespace wavefft
