// Multiplies what is stored by a real factor, and may conjugate. Kernels do only forward transforms, so an
// inverse conjugates at both ends. A load takes only the conjugation.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Scale : Part {
  static constexpr const char* name = "Scale";
  static constexpr Rules rules{false, Reuse::dropped, true};

  double factor = 1;
  bool conjugates = false;
  bool doubled = false;  // twice the factor, which a double might not hold

  struct Options {
    // The arithmetic's precision cannot hold the factor, so half of it is applied in double.
    bool extreme = false;
    int sign = 0;  // if not 0, the factor is 1, and this is the imaginary part's

    [[nodiscard]] Values values() const { return {extreme, sign}; }
  };

  struct Arguments {
    double re, im;  // the factors of the real and of the imaginary part
  };

  template <class Launch>
  void set_up(Options& options, Arguments& arguments, Launch& launch) const {
    const double whole = doubled ? 2 * factor : factor, size = whole < 0 ? -whole : whole;
    options.extreme = launch.is_double ? size > 0x1.fffffffffffffp1023
                                       : size > 0x1.fffffep127 || (size < 0x1p-126 && size != 0);
    arguments.re = !options.extreme ? whole : doubled ? factor : factor / 2;
    arguments.im = conjugates ? -arguments.re : arguments.re;
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& port, const Options& options, const RunOf<Port>& /*run*/,
                                    const EntryOf<Port>& /*entry*/, Value& z) {
    const auto sign =
        static_cast<decltype(z.im)>(options.sign != 0 ? options.sign : port.template arguments<Scale>().im);
    if (!port.array.is_real()) z = scaled(z, {1, sign});
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void storing(const Port& port, const Options& options, const RunOf<Port>& /*run*/,
                                     const EntryOf<Port>& /*entry*/, Value& z) {
    using Real = decltype(z.re);
    const Arguments by =
        options.sign != 0 ? Arguments{1, 1.0 * options.sign} : port.template arguments<Scale>();
    z = options.extreme ? Value{static_cast<Real>(z.re * by.re * 2), static_cast<Real>(z.im * by.im * 2)}
                        : scaled(z, {static_cast<Real>(by.re), static_cast<Real>(by.im)});
  }
};

}  // namespace wavefft::kernels::parts
