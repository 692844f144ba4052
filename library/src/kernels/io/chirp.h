// The two ends of Bluestein's algorithm, when it takes several passes. The entry at position m of an axis of
// length n is multiplied by exp(pi i m^2 / n), and the axis is padded with zeros that are not in memory.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Chirp : Part {
  static constexpr const char* name = "Chirp";
  static constexpr Rules rules{true, Reuse::forbidden, false};

  i64 padding_start = 0;

  struct Options {
    int table = no_table;

    [[nodiscard]] Values values() const { return {table}; }
  };

  struct Arguments {
    i64 padding_start;
  };

  template <class Launch>
  void set_up(Options& options, Arguments& arguments, Launch& launch) const {
    options.table = launch.add_chirp(launch.arguments.length);
    arguments.padding_start = padding_start;
  }

  // The tile spans the padded axis, and not the array's.
  template <class Port>
  static WAVEFFT_INLINE void trace(const Port& /*port*/, const Options& /*options*/, Run& run) {
    run.spans = false;
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& /*options*/, const Run& /*run*/,
                                    Entry& entry) {
    if (entry.position >= port.template arguments<Chirp>().padding_start) entry.exists = false;
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& port, const Options& options, const Run& /*run*/,
                                    const Entry& entry, Value& z) {
    z = entry.exists ? z * read_table<Value>(port.tables[options.table], entry.position) : Value{0, 0};
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void storing(const Port& port, const Options& options, const Run& run,
                                     const Entry& entry, Value& z) {
    loaded(port, options, run, entry, z);
  }
};

}  // namespace wavefft::kernels::parts
