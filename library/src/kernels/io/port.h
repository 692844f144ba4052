// A port on the device. It moves a line between registers and an array, through its parts. A step calls
// fetch, after_fetch and twiddle_between_passes before its butterfly, and twiddle_between_passes,
// before_store and store after it.
//
// `v` has room for `capacity` values, of which `count` are used. A Count is a constant in a specialised
// kernel. A Path is one of the array's two: the quick one is taken only if every line of the tile is inside
// the array.
#pragma once

#include "kernels/io/array.h"

namespace wavefft::kernels {

template <class Real, class Options_>
struct Port {
  using Options = Options_;
  using Value = Complex<Real>;
  using Index = typename Options::Index;
  using Run = RunIn<Index>;
  using Entry = EntryIn<Index>;
  static constexpr bool is_narrow = !is_same<Index, i64>;

  Array<Real, Options> array;
  Place origin;  // of the tile
  const void* const* tables;
  bool is_first_tile = false, is_last_tile = false;  // along the first batch tile's loop, for a Halo

  template <class P>
  [[nodiscard]] WAVEFFT_INLINE const typename P::Arguments& arguments() const {
    return array.arguments.parts.template of<P>();
  }

  // Of one of the tile's axes. What is known at compile time is taken from the options. With a position_step,
  // the tile's first axis is the whole long axis: no other axis moves the position, and no earlier pass has
  // found a frequency.
  [[nodiscard]] WAVEFFT_INLINE PlaceIn<Index> stride(int axis) const {
    const Place& given = array.arguments.strides[axis];
    const int step = array.options.position_step;
    if (step != 0) return converted<Index>({array.stride(axis), axis == 0 ? step : 0, 0, given.second});
    return converted<Index>({array.stride(axis), given.position,
                             axis < max_transformed_axes ? 0 : given.frequency, given.second});
  }

  [[nodiscard]] WAVEFFT_INLINE PlaceIn<Index> position_stride() const {
    return converted<Index>(array.arguments.position_stride);
  }
  [[nodiscard]] WAVEFFT_INLINE Index period() const { return static_cast<Index>(array.arguments.period); }

  // What the offsets of its places count from.
  [[nodiscard]] WAVEFFT_INLINE i64 base() const { return is_narrow ? origin.offset : 0; }

  [[nodiscard]] WAVEFFT_INLINE PlaceIn<Index> start(const Line& line) const {
    const auto first = static_cast<Index>(origin.offset - base());
    PlaceIn<Index> place = converted<Index>(origin);
    place.offset = first;
    if (array.options.position_step != 0) place.position = 0;
    WAVEFFT_UNROLL
    for (int axis = 0; axis < tile_axes; ++axis) place = place + stride(axis) * line.along[axis];
    // A shortcut for staging a packed tile, after which the compiler drops the sum above.
    if (line.packed_stride != 0) place.offset = first + static_cast<Index>(line.index) * line.packed_stride;
    if (!line.inside) place.frequency = 0;  // so that it indexes no table beyond its end
    return place;
  }

  // Of an array in the work buffer, which may be aligned only to a scalar.
  template <class Change>
  WAVEFFT_INLINE void change_element_before(const Line& line, const Change& change) const {
    Real* const end =
        in_device_memory(static_cast<Real*>(array.arguments.real)) + base() + start(line).offset;
    Value z{end[-2], end[-1]};
    change(z);
    end[-2] = z.re;
    end[-1] = z.im;
  }

  // Whether every value that it loads has +0 as its imaginary part.
  [[nodiscard]] WAVEFFT_INLINE bool gives_reals() const {
    bool reals = array.is_real();
    each_part(array.options, [&](auto part, const auto& /*options*/)
                                 WAVEFFT_LAMBDA { reals &= is_same<decltype(part), parts::Scale>; });
    return reals;
  }

  // Only starts the loads. Nothing here waits for them, so that a thread has all of its loads in flight.
  template <class Path, class Count>
  WAVEFFT_INLINE void fetch(Path path, const Line& line, Value* v, Count count) const {
    const Run run = run_of(line, count);
    WAVEFFT_EACH(j, count) v[j] = load(path, run, entry_of(run, j));
  }

  template <int capacity, class Count>
  WAVEFFT_INLINE void after_fetch(const Line& line, Value* v, Count count) const {
    const Run run = run_of(line, count);
    multiply_by_factor(run, v, count);
    add_other_terms(run, v, count);
    WAVEFFT_EACH(j, count) {
      const Entry entry = entry_of(run, j);
      each_part(array.options, [&](auto part, const auto& options)
                                   WAVEFFT_LAMBDA { part.loaded(*this, options, run, entry, v[j]); });
    }
    if constexpr (capacity >= 2) {
      if (array.options.template has<parts::Pairing>()) parts::Pairing::separate(run, v);
    }
  }

  template <int capacity, class Count>
  WAVEFFT_INLINE void twiddle_between_passes(const Line& line, Value* v, Count count) const {
    if constexpr (Options::template may_have<parts::Twiddles>) {
      if (array.options.template has<parts::Twiddles>())
        parts::Twiddles::apply<capacity>(*this, run_of(line, count), v, count);
    }
  }

  template <int capacity, class Count>
  WAVEFFT_INLINE void before_store(const Line& line, Value* v, Count count) const {
    const Run run = run_of(line, count);
    if constexpr (capacity >= 2) {
      if (array.options.template has<parts::Pairing>()) parts::Pairing::combine(run, v);
    }
    WAVEFFT_EACH(j, count) {
      const Entry entry = entry_of(run, j);
      each_part_backwards(array.options, [&](auto part, const auto& options) WAVEFFT_LAMBDA {
        part.storing(*this, options, run, entry, v[j]);
      });
    }
    multiply_by_factor(run, v, count);
  }

  template <class Path, class Count>
  WAVEFFT_INLINE void store(Path path, const Line& line, Value* v, Count count) const {
    if (!Path::quick && !line.inside) return;
    const Run run = run_of(line, count);
    if constexpr (Options::template may_have<parts::Accumulate>) {  // a callback's source has no such load
      if (array.options.template has<parts::Accumulate>()) {
        WAVEFFT_EACH(j, count) v[j] = v[j] + load(path, run, entry_of(run, j));
      }
    }
    WAVEFFT_EACH(j, count) {
      const Entry entry = entry_of(run, j);
      if (entry.exists) store(path, entry, v[j]);
    }
  }

  // The middle of a convolution, with this port on its spectrum.
  template <int capacity, class Path, class Count>
  WAVEFFT_INLINE void multiply(Path path, const Line& line, Value* v, Count count) const {
    const Run run = run_of(line, count);
    const auto& product = array.options.template of<parts::Product>();
    const bool has_terms = product.has_terms && origin.second >= 0 && run.inside;
    Real terms[capacity]{};
    if (has_terms) {
      WAVEFFT_EACH(j, count) terms[j] = parts::Product::term(*this, entry_of(run, j), v[j]);
    }
    WAVEFFT_EACH(j, count) {
      const Entry entry = entry_of(run, j);
      v[j] = parts::Product::times(product, entry, v[j], load(path, run, entry));
      if constexpr (Options::template may_have<parts::Folding>) {
        if (array.options.template has<parts::Folding>())
          parts::Folding::loaded(*this, array.options.template of<parts::Folding>(), run, entry, v[j]);
      }
    }
    // No compiler moves a load ahead of a store, so each would wait for the one before it.
    if (has_terms) {
      WAVEFFT_EACH(j, count) parts::Product::leave(*this, entry_of(run, j), terms[j]);
    }
  }

 private:
  // The compiler may learn a line's axis late. As an index, that would put the arguments in scratch memory.
  [[nodiscard]] WAVEFFT_INLINE PlaceIn<Index> stride_along(const Line& line) const {
    if constexpr (!Options::is_fixed) return stride(line.axis) * line.weight;
    PlaceIn<Index> step;
    WAVEFFT_EACH(axis, max_transformed_axes)
    step = step + stride(axis) * (axis == line.axis ? line.weight : 0);
    return step;
  }

  [[nodiscard]] WAVEFFT_INLINE Run run_of(const Line& line, int count) const {
    Run run{start(line), stride_along(line), count,      line.inside, line.clipped, line.spans, false,
            {},          line.axis,          line.weight};
    WAVEFFT_EACH(axis, max_transformed_axes) run.along[axis] = static_cast<int>(line.along[axis]);
    run.column = static_cast<int>(line.along[max_transformed_axes]);
    each_part(array.options,
              [&](auto part, const auto& options) WAVEFFT_LAMBDA { part.trace(*this, options, run); });
    return run;
  }

  [[nodiscard]] WAVEFFT_INLINE Entry entry_of(const Run& run, int j) const {
    const PlaceIn<Index> place = run.start + run.stride * j;
    Entry entry{j, place, place.position, !run.clipped || j < run.count - 1, false, base()};
    // An entry is followed from the transform towards memory, for a load as for a store.
    each_part_backwards(array.options, [&](auto part, const auto& options)
                                           WAVEFFT_LAMBDA { part.locate(*this, options, run, entry); });
    return entry;
  }

  template <class Path>
  [[nodiscard]] WAVEFFT_INLINE Value load(Path path, const Run& run, const Entry& entry) const {
    if (!entry.exists || !(Path::quick || run.inside)) return {0, 0};
    const Array<Real, Options> from = array.from(entry.base);
    if (!array.options.by_scalar) return from.load(path, entry.place.offset);
    return {entry.has_re ? from.load_scalar(entry.place.offset) : 0,
            entry.has_im ? from.load_scalar(entry.place.offset + entry.gap.offset) : 0};
  }

  template <class Path>
  WAVEFFT_INLINE void store(Path path, const Entry& entry, Value z) const {
    const Array<Real, Options> to = array.from(entry.base);
    if (array.options.template has<parts::Unpaired>()) return parts::Unpaired::store(to, entry.place, z);
    if (!array.options.by_scalar) return to.store(path, entry.place.offset, z);
    if (entry.has_re) to.store_scalar(entry.place.offset, z.re);
    // Where the components run towards each other and meet, they are equal, but a callback would notice two
    // stores.
    if (entry.has_im && !(array.calls_back() && entry.has_re && entry.gap.offset == 0))
      to.store_scalar(entry.place.offset + entry.gap.offset, z.im);
  }

  template <class Count>
  WAVEFFT_INLINE void multiply_by_factor(const Run& run, Value* v, Count count) const {
    if constexpr (Options::template may_have<parts::Factor>) {
      if (!array.options.template has<parts::Factor>() || !run.inside) return;
      const auto& factor = array.options.template of<parts::Factor>();
      WAVEFFT_EACH(j, count) v[j] = parts::Factor::times(*this, factor, entry_of(run, j), v[j]);
    }
  }

  // Only for a port that loads: an output's callback has no source for that.
  template <class Count>
  WAVEFFT_INLINE void add_other_terms(const Run& run, Value* v, Count count) const {
    if constexpr (Options::template may_have<parts::Factor>) {
      if (!array.options.template has<parts::Factor>() || !run.inside) return;
      const auto& factor = array.options.template of<parts::Factor>();
      WAVEFFT_NO_UNROLL
      for (int term = 1; term < factor.terms; ++term) {
        const auto step = converted<Index>(Place{factor.term_stride, 0, 0, factor.term_factor_stride} * term);
        array.choose_path(true, [&](auto path) WAVEFFT_LAMBDA {
          WAVEFFT_EACH(j, count) {
            Entry entry = entry_of(run, j);
            entry.place = entry.place + step;
            v[j] = v[j] + parts::Factor::times(*this, factor, entry, load(path, run, entry));
          }
        });
      }
    }
  }
};

}  // namespace wavefft::kernels
