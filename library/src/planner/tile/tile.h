// Turns a job and a shape into a tile's steps. The result is a program (kernels/fft/program.h) in which
// shared memory has no strides yet, so that layout.cpp can choose them.
#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "kernels/fft/program.h"
#include "planner/cost/cost.h"
#include "planner/tile/launch.h"
#include "planner/tile/shape.h"

namespace wavefft {

constexpr int max_levels = 20;
constexpr int none = -1;

// A dimension of the tile in shared memory: a digit, a batch tile, or a spare cell that follows the levels
// inside it.
struct Level {
  int extent = 1;
  int axis = 0;
  bool spare = false;
};

// A cell, by its index along each level.
using Cell = std::array<int, max_levels>;

// An index whose cells follow no stride, and so are listed in a table.
struct Listed {
  int axis = 0;
  enum class Index {
    convolved,  // a position in the axis's convolved factor
    frequency,  // of the whole axis
    sample,     // likewise
    pair,       // with Pairing: the first column of every pair, and then the second of every pair
  } index = Index::convolved;
};

// kernels::Walk and kernels::Step, with levels in the place of strides and specs in the place of tables.
struct TileWalk {
  int extent = 1;
  int axis = 0;
  int weight = 0;        // what each entry adds to the coordinate along that axis
  int table_weight = 0;  // and to the index of the step's twiddles, chirp, filter or pair of entries
  int level = none;      // that it steps along, unless its cells are listed
  std::optional<Listed> listed = std::nullopt;
};

struct TileStep : kernels::StepAction {
  TileWalk line;
  int inputs = 1, outputs = 1;
  std::optional<TableSpec> twiddles, factors;
  int spare_level = none;
  std::vector<TileWalk> walks;
  int line_count = 1;  // the product of the walks' extents

  [[nodiscard]] int lines() const { return line_count; }
  [[nodiscard]] int divisions(int threads) const;
  [[nodiscard]] bool has_filter() const {
    return operation == kernels::Operation::convolve || operation == kernels::Operation::rader;
  }
  [[nodiscard]] bool pairs_frequencies() const { return kernels::pairs_frequencies(operation); }
  [[nodiscard]] bool has_listed_walk() const;
  [[nodiscard]] int results() const { return has_product ? inputs : outputs; }
  // Whether it only moves values between device memory and the tile.
  [[nodiscard]] bool stages() const { return line.extent == 1 && loads != stores; }
};

// Where double precision is slow, a butterfly loads all of its twiddles.
TileStep as_launched(TileStep step, const Traits& traits);

// Works on kernels::Step too.
template <class Step>
void transpose_step(Step& step) {
  step.operation = kernels::transposed(step.operation);
  std::swap(step.inputs, step.outputs);
  std::swap(step.loads, step.stores);
  std::swap(step.twiddles_in, step.twiddles_out);
}

// Everything here is in the job's forward direction.
class Tile {
 public:
  Tile(const Job& job, const TileShape& shape);

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }  // the innermost first
  [[nodiscard]] const std::vector<TileStep>& steps() const { return steps_; }
  [[nodiscard]] bool uses_shared_memory() const { return steps_.size() > 1; }
  [[nodiscard]] int fragments() const { return shape_.fragments; }
  [[nodiscard]] int halo() const { return shape_.halo; }
  [[nodiscard]] int cell_bytes() const { return job_.value_bytes() / shape_.fragments; }
  // How many tiles have a rendezvous with each other, or 0.
  [[nodiscard]] int members() const;
  [[nodiscard]] bool fits_program() const;
  // For an odd real axis, the period of the Folding on its Hermitian side. That is the first radix if only
  // the lower half of its results goes on, or 1 if the whole spectrum is computed and its upper half is
  // dropped at the store. It is 0 if no folding is needed.
  [[nodiscard]] int fold_period() const;

  // For a step that stages: the scalars between its lines in device memory if they are packed, or 0.
  [[nodiscard]] int packed_stride(const TileStep& step) const;
  // Whether such a step is better off reading its cells from a list than computing them.
  [[nodiscard]] bool lists_cells(const TileStep& step, int threads) const;

  // Whether a side has samples, as the input does, and not frequencies.
  [[nodiscard]] bool has_samples(Place Dim::*side) const {
    return side == &Dim::in || (side == &Dim::out && job_.spectrum);
  }
  [[nodiscard]] const std::vector<TileAxis>& side(Place Dim::*side) const {
    return side == &Dim::in ? in_ : side == &Dim::out ? out_ : spectrum_;
  }
  [[nodiscard]] const std::vector<TiledLoop>& grid() const { return grid_; }
  [[nodiscard]] int longest_line() const { return longest_line_; }
  [[nodiscard]] std::vector<Cell> cells_of(Listed listed) const;

 private:
  struct Digit {
    int radix, kept;  // an odd real axis keeps only the lower half of its first digit's results
    int time_weight, frequency_weight;  // in the index of a sample, and of a frequency
    int level = none;
  };

  struct AxisDigits {
    std::vector<Digit> direct, convolution;
    int rader_level = none;
    int spare_level = none;  // for the Nyquist frequency, or a column that is in two pairs
    int convolved_outputs = 1;
  };

  static std::vector<Digit> digits_of(const std::vector<int>& radices, int inner);
  [[nodiscard]] std::vector<TileAxis> axes_on(Place Dim::*side) const;
  [[nodiscard]] std::vector<TiledLoop> tiled_loops() const;
  void add_levels(int axis);
  void add_walks(std::vector<TileWalk>& walks, int axis, bool done) const;
  TileStep& add_step(kernels::Operation operation, const TileWalk& line, int axis);
  void add_direct_steps(int axis);
  void add_convolution_step(int axis, size_t index, kernels::Operation operation);
  void add_staging(int next_axis);
  void add_separating();
  void add_untangling();
  void add_mixing(int axis);
  void add_way_back();
  [[nodiscard]] int pairs() const { return static_cast<int>(job_.axes[0].length + 1) / 2; }
  void order_walks(TileStep& step) const;
  [[nodiscard]] TableSpec table(TableSpec::Kind kind, int64_t length, int64_t count, int rows = 1) const;

  const Job& job_;
  const TileShape& shape_;
  bool folds_;  // an odd real axis that is the tile's only one
  std::vector<TileAxis> in_, out_, spectrum_;
  std::vector<TiledLoop> grid_;
  int longest_line_ = 1;
  std::vector<AxisDigits> axes_;
  std::vector<int> batch_levels_;
  std::vector<Level> levels_;
  std::vector<TileStep> steps_;
};

}  // namespace wavefft
