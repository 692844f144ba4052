// A program: what an FFT kernel does to its tile, as the planner wrote it down. The host can read these
// structs at run time; fixed.h has their twins, whose members are constants.
//
// The algorithm is Cooley-Tukey by decimation in frequency, in place. A tile lies in shared memory as an
// array with one dimension, a digit, for each radix. A step transforms every line along one digit, and writes
// it back to the cells that it came from. There is no digit reversal, since a digit merely has one weight in
// the input's index and another in the output's.
#pragma once

#include "kernels/arguments.h"
#include "kernels/math/butterfly.h"

namespace wavefft::kernels {

template <class T, int capacity>
struct List {
  int size = 0;
  T items[capacity]{};

  template <class Visit>
  WAVEFFT_INLINE void each(const Visit& visit) const {
    for (int i = 0; i < size; ++i) visit(items[i], i == size - 1);
  }
};

// One digit, and what each of its entries adds to the indices that a step needs. A step has one walk along
// its lines, and a nest of them over its lines.
struct Walk {
  int extent = 1;
  int axis = 0;
  int weight = 0;        // to the coordinate along that axis of the tile
  int table_weight = 0;  // to the index of the step's twiddles, chirp or filter
  int cell_stride = 0;
  int cell_map = no_table;  // a table of the cells, where they have no stride
};

enum class Operation {
  forward,   // butterfly, then twiddles
  backward,  // its transpose: twiddles, then butterfly
  convolve,  // butterfly, product with a filter, butterfly
  rader,     // the same, and bring in the element that Rader's permutation leaves out
  untangle,  // frequencies k and n / 2 - k of n reals, from the transform of n / 2 complex pairs
  tangle,    // the reverse
  separate,  // no butterfly: it only moves lines through a port with Pairing
  mix,       // results k and n - k of a cosine transform, from those frequencies of its reordered values
  unmix,     // the reverse, which starts the inverse cosine transform
};

constexpr Operation transposed(Operation operation) {
  return operation == Operation::forward    ? Operation::backward
         : operation == Operation::backward ? Operation::forward
         : operation == Operation::untangle ? Operation::tangle
         : operation == Operation::mix      ? Operation::unmix
         : operation == Operation::unmix    ? Operation::mix
                                            : operation;
}

constexpr bool mixes(Operation operation) {
  return operation == Operation::mix || operation == Operation::unmix;
}
// Whether a line is two entries, k and the line's weight less k.
constexpr bool pairs_frequencies(Operation operation) {
  return operation == Operation::untangle || operation == Operation::tangle || mixes(operation);
}

constexpr int max_walks = 14;
constexpr int max_steps = 16;

// What a step does, wherever its tile and its tables lie.
struct StepAction {
  Operation operation = Operation::forward;
  bool loads = false;         // from device memory, not from the tile
  bool stores = false;        // to device memory
  bool twiddles_in = false;   // applies the input port's Twiddles, as the first step with a butterfly does
  bool twiddles_out = false;  // applies the output port's
  bool has_product = false;   // goes on to multiply by the spectrum, and then to do its own transpose
  bool wraps = false;         // it mixes k with n - k and not n - 1 - k, so 0 has no partner
  bool has_all_twiddles = false;  // in its table, and not only those to multiply the others from
  int chirp_length = 0;  // not 0 if it has factors for its samples: how many, which leaves out any padding
};

struct Step : StepAction {
  static constexpr int least_radix = 1, capacity = max_radix;
  static constexpr int burst_capacity = 1, early_twiddles = 0;
  static constexpr bool may_have_product = true;

  int burst = 1;  // how many lines a thread holds at once
  int twiddles = no_table;
  int factors = no_table;  // Bluestein's chirp, a cosine transform's phases, or a convolution's filter
  int filter_pitch = 0;    // in a long convolution's middle pass, between the rows' filters
  int spare_cell = 0;      // how far from the line's cell Rader's left-out element lies
  // Shortcuts from a line's index, for a step that only stages the tile. They save dividing it into digits.
  int packed_stride = 0;    // to its offset in device memory
  int cell_map = no_table;  // to its cell
  int lines = 1;
  int lines_per_entry = 1;  // for each entry of the last walk

  int inputs = 1;               // the entries of a line after these are zero,
  int outputs = 1;              // and the results after these are not needed
  Walk line;                    // its extent is the radix
  List<Walk, max_walks> walks;  // over all lines; neighbouring threads differ in the first

  // A step with a product ends with its own transpose, and this describes that. Any other ends as itself.
  [[nodiscard]] WAVEFFT_INLINE Step ending() const {
    Step last = *this;
    if (!has_product) return last;
    last.operation = transposed(operation);
    last.inputs = outputs;
    last.outputs = inputs;
    return last;
  }
};

// Cell number (start ^ flip) + offset. The last two are constants in a specialised kernel, so that an entry's
// address takes one instruction at most.
struct CellPlace {
  int start, flip = 0, offset = 0;

  template <class T>
  WAVEFFT_INLINE T& in(T* cells) const {
    constexpr int size = sizeof(T);
    return flip == 0 ? cells[start + offset]
                     : *reinterpret_cast<T*>(reinterpret_cast<char*>(cells + offset) +
                                             (start * size ^ flip * size));
  }
};

// Spreads a tile over the banks of shared memory with no padding: some high bits of a cell's index flip its
// low ones. Each level of such a tile has bits of its own in that index.
struct Swizzle {
  int shift = 0, mask = 0;

  WAVEFFT_INLINE int operator()(int cell) const { return cell ^ ((cell >> shift) & mask); }
  // Of `first + along`, where `along` moves on a level at which `first` is 0.
  WAVEFFT_INLINE CellPlace operator()(int first, int along) const {
    return {(*this)(first), (*this)(along)&mask, along & ~mask};
  }
};

struct FftProgram {
  static constexpr bool is_held = false;  // what interprets a program keeps whole values in cells

  int threads = 1;
  int resident = 1;  // how many work-groups a compute unit should have registers for
  int batch_tiles = 0;
  int grid_loops = 1;
  // Above 1, the tile stays in registers, and a cell holds only this part of a value; see held.h.
  int fragments = 1;
  bool meets = false;             // it has a rendezvous
  bool prefetches_first = false;  // before its own loads, and not after them
  Swizzle swizzle;
  PortOptions in, out, spectrum;
  List<Step, max_steps> steps;
};

}  // namespace wavefft::kernels
