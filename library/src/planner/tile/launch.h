// What FFT and transpose launches have in common: the grid and the ports.
#pragma once

#include <vector>

#include "kernels/fft/program.h"
#include "planner/job.h"

namespace wavefft {

// A loop of a job, of which each tile takes `extent` entries. The last `halo` of them are the next tile's
// first.
struct TiledLoop {
  Dim dim;
  int extent = 1;
  int halo = 0;

  [[nodiscard]] int step() const { return extent - halo; }
  [[nodiscard]] int64_t tiles() const { return ceil_div<int64_t>(dim.length - halo, step()); }
  // A Halo knows the last tile by its being partial.
  [[nodiscard]] bool has_partial_tile() const { return halo != 0 || dim.length % extent != 0; }
};

kernels::Divisor divisor_of(int64_t value);
int64_t count_groups(const std::vector<TiledLoop>& loops);

// Spreads the grid over the loops, the first one fastest. Returns how many of them the kernel must decode.
int set_grid(Launch& launch, const std::vector<TiledLoop>& loops, const Traits& traits);

// Returns the table's index among the pass's.
int add_table(PassSetup& setup, const TableSpec& table);

// An axis of a tile, on one side. An extent of 0 marks an axis that the tile does not have.
struct TileAxis {
  int extent = 0;
  Place stride;
};

// Its parts and its format, as a kernel would be told them.
kernels::PortOptions options_of(const Port& port, bool is_double);

enum class Role { load, store, spectrum };

// Fills in one array of a pass, once its grid is set. A `pair_gap` makes each value two real elements, that
// far apart.
kernels::PortOptions set_port(PassSetup& setup, Role role, Port port, const std::vector<TileAxis>& axes,
                              bool is_double, std::optional<Place> pair_gap = std::nullopt);

}  // namespace wavefft
