// The two ends of Rader's algorithm, when it takes several passes. With g a generator modulo the prime length
// of the axis, the entry at position m is element g^m; but see rader_order() in plan/tables.h.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Permutation : Part {
  static constexpr const char* name = "Permutation";
  static constexpr Rules rules{true, Reuse::forbidden, true};

  i64 rows = 1;  // of the convolution's matrix
  // The array is the lower half of a real axis's spectrum. As with Folding, an entry that is loaded then
  // stands in for its mirror image too.
  bool is_halved = false;
  bool is_inverse = false;  // the array is in that order instead, after element 0

  struct Options {
    int table = no_table;
    bool is_halved = false;

    [[nodiscard]] Values values() const { return {table, is_halved}; }
  };

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& launch) const {
    options = {launch.add_rader_order(launch.arguments.length, rows, is_inverse), is_halved};
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& options, const RunOf<Port>& run,
                                    EntryOf<Port>& entry) {
    const int element = read_table<int>(port.tables[options.table], run.inside ? entry.position : 0);
    entry.place = entry.place + port.position_stride() * (element - entry.position);
    if (options.is_halved && element > port.array.arguments.length / 2) entry.exists = false;
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& /*port*/, const Options& options, const RunOf<Port>& /*run*/,
                                    const EntryOf<Port>& /*entry*/, Value& z) {
    if (options.is_halved) z = z + z;
  }
};

}  // namespace wavefft::kernels::parts
