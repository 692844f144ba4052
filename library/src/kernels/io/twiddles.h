// The twiddle factors between the two passes of the four-step algorithm. With N the length of the long axis,
// they multiply an entry by exp(-2 pi i position frequency / N).
#pragma once

#include "kernels/io/part.h"
#include "kernels/math/butterfly.h"

namespace wavefft::kernels::parts {

struct Twiddles : Part {
  static constexpr const char* name = "Twiddles";
  static constexpr Rules rules{true, Reuse::forbidden, true};

  struct Options {
    int tables = no_table;  // the first of two

    [[nodiscard]] Values values() const { return {tables}; }
  };

  struct Arguments {
    int shift;
  };

  template <class Launch>
  void set_up(Options& options, Arguments& arguments, Launch& launch) const {
    options.tables =
        launch.add_two_tables({launch.arguments.length, launch.arguments.length}, arguments.shift);
  }

  template <class Port>
  static WAVEFFT_INLINE auto root(const Port& port, typename Port::Index exponent) {
    return from_two_tables<typename Port::Value>(
        port.tables + port.array.options.template of<Twiddles>().tables,
        port.template arguments<Twiddles>().shift, exponent);
  }

  // This is no hook, since it is cheaper for a whole butterfly than for single entries. The first step that
  // has a butterfly calls it.
  template <int capacity, class Port, class Value, class Count>
  static WAVEFFT_INLINE void apply(const Port& port, const RunOf<Port>& run, Value* v, Count count) {
    const auto step = run.stride.position * run.start.frequency;
    const auto power = [&](int i) WAVEFFT_LAMBDA { return root(port, step << i); };
    twiddle<capacity>(v, count, power, true, root(port, run.start.position * run.start.frequency));
  }
};

}  // namespace wavefft::kernels::parts
