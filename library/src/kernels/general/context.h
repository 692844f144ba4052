// What the code of every kind of step is given.
#pragma once

#include "kernels/fft/rendezvous.h"
#include "kernels/general/ports.h"
#include "kernels/general/program.h"

namespace wavefft::kernels::general {

// At an `else`, AMD's compiler would keep a line as it was beside the line as it has become.
template <class Then, class Otherwise>
WAVEFFT_INLINE void either(bool condition, const Then& then, const Otherwise& otherwise) {
  if constexpr (on_amd) {
    if (condition) then();
    if (forget_in_wave(condition ? 1 : 0) == 0) otherwise();
  } else {
    condition ? then() : otherwise();
  }
}

template <class Group>
WAVEFFT_INLINE TileOrigin origin_of(const Arguments& arguments, u32 tile, const Group& group) {
  const auto& pass = arguments.all.pass;
  const int loops = arguments.program.grid_loops;
  TileOrigin origin = first_tile(pass, group);
  WAVEFFT_EACH(i, grid_loops) {
    if (i == 0 || i < loops) follow_loop(origin, tile, pass.grid[i], i);
  }
  WAVEFFT_NO_UNROLL
  for (int i = grid_loops; i < loops; ++i) {
    const auto* const grid = static_cast<const GridLoop*>(pass.tables[arguments.program.grid_table]);
    follow_loop(origin, tile, in_constant_memory(grid)[i], grid_loops);
  }
  return origin;
}

template <class Real>
struct Context {
  const Arguments& arguments;
  int number;                // of the step
  const TileOrigin& origin;  // its places have only offsets, unless the step needs more
  Complex<Real>* cells;
  bool stores_in_own_place;  // its rendezvous has given up

  [[nodiscard]] WAVEFFT_INLINE const Step& step() const { return arguments.program.steps.items[number]; }
  [[nodiscard]] WAVEFFT_INLINE Context afresh() const {
    return {read_afresh(arguments), number, origin, cells, stores_in_own_place};
  }

  [[nodiscard]] WAVEFFT_INLINE u64 word(int index) const {
    return read_table<u64>(arguments.all.pass.tables[list_table],
                           static_cast<u32>(step().first_word + index));
  }

  [[nodiscard]] WAVEFFT_INLINE bool is_inside(u32 coordinates) const {
    const Field* const batch_tiles = arguments.program.coordinates + max_transformed_axes;
    const bool second_is_inside = batch_tiles[1].in(coordinates) < origin.limits[1];
    return second_is_inside & (batch_tiles[0].in(coordinates) < origin.limits[0]);  // with no branch
  }

  [[nodiscard]] WAVEFFT_INLINE Line line_of(u64 word) const {
    Line line{};
    line.cell = cell_in(word);
    line.table_index = number_in(word);
    WAVEFFT_UNROLL
    for (int axis = 0; axis < tile_axes; ++axis)
      line.along[axis] = arguments.program.coordinates[axis].in(upper_half(word));
    line.live = line.inside = true;
    return line;
  }
};

// An array of full precision, whose elements are moved with no part of a port.
template <class Real>
struct Elements {
  const PortOptions& options;
  const PortArguments& arguments;
  bool only_real = false;  // a store drops the imaginary part, of an array that has two planes

  [[nodiscard]] WAVEFFT_INLINE bool is_real() const { return options.layout == Layout::real; }
  [[nodiscard]] WAVEFFT_INLINE Real* at(i64 offset) const {
    return in_device_memory(static_cast<Real*>(arguments.real)) + offset;
  }
  [[nodiscard]] WAVEFFT_INLINE Complex<Real> scale() const {
    const parts::Scale::Arguments& by = arguments.parts.of<parts::Scale>();
    return {static_cast<Real>(by.re), static_cast<Real>(by.im)};
  }
  [[nodiscard]] WAVEFFT_INLINE bool are_whole() const { return arguments.wide && !is_real(); }

  static WAVEFFT_INLINE Complex<Real> load_whole(const Real* re) {
    return load_pair(reinterpret_cast<const Complex<Real>*>(re), Caching::normal);
  }
  static WAVEFFT_INLINE void store_whole(Real* re, Complex<Real> z) {
    store_pair(reinterpret_cast<Complex<Real>*>(re), z, Caching::normal);
  }

  // These call `use` with a function that moves one element.
  template <class Use>
  WAVEFFT_INLINE void with_loader(const Use& use) const {
    const auto whole = [](const Real* re) WAVEFFT_LAMBDA { return load_whole(re); };
    const auto in_parts = [&](const Real* re) WAVEFFT_LAMBDA {
      return Complex<Real>{*re, is_real() ? 0 : re[gap()]};
    };
    either(
        are_whole(), [&]() WAVEFFT_LAMBDA { use(whole); }, [&]() WAVEFFT_LAMBDA { use(in_parts); });
  }

  template <class Use>
  WAVEFFT_INLINE void with_storer(const Use& use) const {
    const auto whole = [](Real* re, Complex<Real> z) WAVEFFT_LAMBDA { store_whole(re, z); };
    const auto in_parts = [&](Real* re, Complex<Real> z) WAVEFFT_LAMBDA {
      *re = z.re;
      if (!is_real() && !only_real) re[gap()] = z.im;
    };
    either(
        are_whole(), [&]() WAVEFFT_LAMBDA { use(whole); }, [&]() WAVEFFT_LAMBDA { use(in_parts); });
  }

 private:
  [[nodiscard]] WAVEFFT_INLINE i64 gap() const {
    return static_cast<Real*>(arguments.imaginary) - static_cast<Real*>(arguments.real);
  }
};

}  // namespace wavefft::kernels::general
