// The two ends of Bluestein's algorithm, when it takes several passes. The entry at position m of an axis of
// length n is multiplied by exp(pi i m^2 / n), and the axis is padded with zeros that are not in memory.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Chirp : Part {
  static constexpr const char* name = "Chirp";
  static constexpr Rules rules{true, Reuse::forbidden, true};

  static constexpr int unknown = -1;

  i64 padding_start = 0;
  int border_entry = unknown;

  struct Options {
    int table = no_table;
    // In a butterfly's line, the entries before this one are never padding, and those after it always are.
    int border_entry = unknown;

    [[nodiscard]] Values values() const { return {table, border_entry}; }
  };

  struct Arguments {
    i64 padding_start;
  };

  template <class Launch>
  void set_up(Options& options, Arguments& arguments, Launch& launch) const {
    options.table = launch.add_chirp(launch.arguments.length);
    options.border_entry = border_entry;
    arguments.padding_start = padding_start;
  }

  // The tile spans the padded axis, and not the array's.
  template <class Port>
  static WAVEFFT_INLINE void trace(const Port& /*port*/, const Options& /*options*/, RunOf<Port>& run) {
    run.spans = false;
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& options, const RunOf<Port>& /*run*/,
                                    EntryOf<Port>& entry) {
    const auto start = static_cast<typename Port::Index>(port.template arguments<Chirp>().padding_start);
    const bool is_known = options.border_entry != unknown && entry.index != options.border_entry;
    if (is_known ? entry.index > options.border_entry : entry.position >= start) entry.exists = false;
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& port, const Options& options, const RunOf<Port>& /*run*/,
                                    const EntryOf<Port>& entry, Value& z) {
    z = entry.exists ? z * read_table<Value>(port.tables[options.table], entry.position) : Value{0, 0};
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void storing(const Port& port, const Options& options, const RunOf<Port>& run,
                                     const EntryOf<Port>& entry, Value& z) {
    loaded(port, options, run, entry, z);
  }
};

}  // namespace wavefft::kernels::parts
