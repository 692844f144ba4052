// What a kernel does to its tile, as the planner wrote it down. The general kernel reads these structs at run
// time; fixed.h has their twins, whose members are constants.
//
// A tile lies in shared memory as an array with one dimension, a digit, for each radix. A step transforms
// every line along one digit, in place, so the tile is never reordered: a digit merely has one weight in the
// input and another in the output.
#pragma once

#include "kernels/arguments.h"
#include "kernels/math/butterfly.h"

namespace wavefft::kernels {

constexpr int no_table = -1;

template <class T, int capacity>
struct List {
  int size = 0;
  T items[capacity]{};

  template <class Visit>
  WAVEFFT_INLINE void each(const Visit& visit) const {
    for (int i = 0; i < size; ++i) visit(items[i], i == size - 1);
  }
};

// How a complex value lies in memory.
enum class Layout {
  interleaved,
  planar,
  real,        // loads have no imaginary part, and stores drop it
  real_pairs,  // two real elements stand for one complex value
};

enum class Format {
  native,  // the precision of the arithmetic
  half,
  bfloat,
};

// By PortArguments::scale, whose signs also give the direction.
enum class Scaling {
  none,
  plain,
  extreme,  // the arithmetic's precision cannot hold the scale, so the argument is half of it, applied in
            // double
};

// How a port finds an entry from its position along one axis; see mapping.h. Indices count stored elements.
struct Mapping {
  static constexpr bool possible = true;
  using Index = i64;

  i64 length = 0;        // of the axis in memory, with no gap closed; 0 if there is no mapping
  bool by_part = false;  // the array is real, and each part of an entry is an element with its own index
  // The index is first + step * position. A part with no step is never stored.
  i64 real_first = 0, real_step = 1, imaginary_first = 0, imaginary_step = 0;
  i64 mirror = 0;                // if not 0, an index beyond the length becomes this less the index,
  bool negates = false;          // and the element changes its sign
  bool overruns = false;         // some indices are outside the axis even then, and those do not exist
  i64 gap_start = 0, gap = 0;    // these indices do not exist either
  bool compact = false;          // and those after them close up
  int phase_factors = no_table;  // a factor for each position
  int phase_shift = 0;           // if not 0, the next table has the factors for the bits from this one up
  int stride = 0;                // 0 where it is an argument
};

// The loader or the storer of a pass: a choice of policies, which array.h and port.h carry out.
struct PortOptions {
  static constexpr bool is_fixed = false;

  Layout layout = Layout::interleaved;
  Format format = Format::native;
  bool callback = false;
  bool from_source = false;  // the callback is compiled in, which the general kernel cannot do
  Scaling scaling = Scaling::none;
  int twiddles = no_table;  // the fine table of w^(position * phase); the coarse one is the next
  int chirp = no_table;     // a factor for each position below PortArguments::window
  // Only the lower half of a Hermitian axis is in memory. Of the positions with one residue, modulo the
  // period, either all are computed or none: those above the middle stand in for their mirror images.
  bool folded = false;
  int fold_period = 0;  // these two are 0 if the axis spans passes: then the residue is the phase
  int fold_length = 0;
  // A real sequence's columns were transformed in pairs, each as one complex column. A line is a frequency of
  // such a pair and its mirror image, from which the port separates that frequency of the two columns.
  bool paired = false;
  bool overflow = false;  // see Place::aside
  Caching caching = Caching::normal;
  bool real_ends = false;  // ignore the imaginary parts at the zero and the Nyquist frequency
  int position_step = 0;   // of the tile's first axis, if that is all of the axis; else 0
  Mapping mapping;
  int strides[tile_axes]{};  // 0 where it is an argument

  [[nodiscard]] WAVEFFT_INLINE int stride(int axis) const { return strides[axis]; }
};

// A walk along a digit, and what each entry adds to the indices that a step needs.
struct Walk {
  int extent = 1;
  int axis = 0;
  int weight = 0;       // to the coordinate along that axis of the tile
  int table_index = 0;  // to the index of the step's twiddles, chirp or filter
  int cell_stride = 0;
  int cell_map = no_table;  // lists the slots in shared memory, where they have no stride
  u32 reciprocal = 0;       // n / extent is 2n * reciprocal >> 32
};

enum class Operation {
  forward,   // butterfly, then twiddles
  backward,  // its transpose: twiddles, then butterfly
  convolve,  // butterfly, product with a filter, butterfly
  rader,     // the same, and bring in the element that Rader's permutation leaves out
  untangle,  // frequencies k and n / 2 - k of n real values, from the transform of their pairs
  tangle,    // the reverse
  separate,  // only stages the lines of a paired port
};

constexpr Operation transposed(Operation operation) {
  return operation == Operation::forward    ? Operation::backward
         : operation == Operation::backward ? Operation::forward
         : operation == Operation::untangle ? Operation::tangle
                                            : operation;
}

constexpr int max_walks = 14;
constexpr int max_steps = 16;

struct StepSettings {
  Operation operation = Operation::forward;
  bool loads = false;         // from device memory, not from the tile
  bool stores = false;        // to device memory
  bool twiddles_in = false;   // applies the loader's twiddles: the first step with a long line does
  bool twiddles_out = false;  // likewise the storer's
  bool has_product = false;   // goes on to multiply by the spectrum, and then to do its own transpose
  bool plain = false;         // see general.h
  int burst = 1;              // how many lines a thread holds at once
  int twiddles = no_table;
  int factors = no_table;  // Bluestein's chirp, or a convolution's filter
  int chirp_length = 0;
  int filter_pitch = 0;  // each phase has a filter of its own, this far from the last
  int spare_cell = 0;    // of Rader's extra element
  // Shortcuts from a line's index, for a step that only stages the tile. They save dividing it into digits.
  int packed_stride = 0;    // to its offset in device memory
  int cell_map = no_table;  // to its slot
  int lines = 1;
  int lines_per_entry = 1;  // for each entry of the last walk
};

struct Step : StepSettings {
  static constexpr int least_radix = 1, capacity = max_radix;
  static constexpr int burst_capacity = 1;
  static constexpr bool may_have_product = true;

  int inputs = 1;               // the entries of a line after these are zero,
  int outputs = 1;              // and the results after these are not needed
  Walk line;                    // its extent is the radix
  List<Walk, max_walks> walks;  // over all lines; neighbouring threads differ in the first

  // The step as its last half sees it.
  [[nodiscard]] WAVEFFT_INLINE Step ending() const {
    Step last = *this;
    if (!has_product) return last;
    last.operation = transposed(operation);
    last.inputs = outputs;
    last.outputs = inputs;
    return last;
  }
};

// Spreads a tile over the banks of shared memory with no padding: some high bits of a cell's index flip its
// low ones.
struct Swizzle {
  int shift = 0, mask = 0;

  WAVEFFT_INLINE int operator()(int cell) const { return cell ^ ((cell >> shift) & mask); }
};

struct FftProgram {
  int threads = 1;
  int resident = 1;  // how many work-groups a compute unit should have registers for
  int batch_tiles = 0;
  int grid_loops = 1;
  Swizzle swizzle;
  PortOptions in, out, spectrum;
  List<Step, max_steps> steps;
};

// The tile's axes are its rows, its columns and its matrices, in that order.
struct TransposeProgram {
  static constexpr int burst = 1;

  int cols = 1;
  int rows = 1;
  int matrices = 1;
  int halo = 0;           // rows read beyond the tile, so that each output row may start on a whole sector
  int pitch = 1;          // of a row in shared memory
  bool straight = false;  // columns are the faster axis of the output too
  bool mirrored = false;  // a square is transposed in place: a tile changes places with its mirror image
  int grid_loops = 1;
  PortOptions in, out;
};

}  // namespace wavefft::kernels
