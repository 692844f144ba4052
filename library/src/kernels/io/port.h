// The loader and the storer of an FFT pass: what happens to a line of values between registers and an array.
// Each policy acts on loads as it does on stores, transposed, so a pass can be run in reverse.
#pragma once

#include "kernels/io/array.h"
#include "kernels/io/mapping.h"

namespace wavefft::kernels {

// A line of a tile, in the tile's own coordinates.
struct Line {
  i64 along[tile_axes];  // where it starts
  int axis, weight;      // how it goes on
  int cell;
  int table_index;
  i64 index;
  int packed_stride;  // if not 0, it starts at this multiple of its index
  bool live;          // the thread has such a line in this round
  bool inside;        // its lanes are not beyond the end of the array
  bool clipped;       // its last entry does not exist
  bool spans;         // its entries are evenly spread over the whole of the tile's first axis
};

// Two tables of about sqrt(N) entries serve a length of N.
template <class Value>
WAVEFFT_INLINE Value from_two_tables(const void* const* tables, int shift, i64 index) {
  const u32 fine = static_cast<u32>(index) & ((1U << shift) - 1);
  const auto coarse = static_cast<u32>(index >> shift);
  return read_table<Value>(tables[0], fine) * read_table<Value>(tables[1], coarse);
}

template <class Real, class Options>
struct Port {
  using Value = Complex<Real>;

  Array<Real, Options> array;
  Place origin;
  const void* const* tables;

  [[nodiscard]] WAVEFFT_INLINE Place start(const Line& line) const {
    Place place = origin;
    if (array.options.position_step != 0) place.position = 0;
    WAVEFFT_UNROLL
    for (int axis = 0; axis < tile_axes; ++axis) place = place + stride(axis) * line.along[axis];
    if (line.packed_stride != 0) place.offset = origin.offset + line.index * line.packed_stride;
    if (!line.inside) place.frequency = 0;
    return place;
  }

  // Only starts the loads. Nothing here waits for them, so that a thread has all of its loads in flight.
  template <class Path, class Count>
  WAVEFFT_INLINE void fetch(Path path, const Line& line, Value* v, Count count) const {
    const Run run = trace(line, count);
    WAVEFFT_EACH(j, count) {
      const Entry entry = find(run, j);
      v[j] = entry.exists && (Path::quick || line.inside) ? load(path, entry) : Value{0, 0};
    }
  }

  template <int capacity, class Count>
  WAVEFFT_INLINE void after_fetch(const Line& line, Value* v, Count count) const {
    const Options& options = array.options;
    const Run run = trace(line, count);
    WAVEFFT_EACH(j, count) {
      const Entry entry = find(run, j);
      if (options.scaling != Scaling::none && options.layout != Layout::real) v[j].im *= scale(1);
      if constexpr (may_map) {
        if (is_mapped()) v[j] = turn(line, entry, negate(entry, v[j]));
      }
      if (options.folded) v[j] = unfold(run, j, entry, v[j]);
      if (options.chirp != no_table && entry.exists) v[j] = v[j] * chirp(entry);
    }
    if constexpr (capacity >= 2) {
      if (options.paired) separate(run, v);
    }
  }

  template <int capacity, class Count>
  WAVEFFT_INLINE void twiddle_between_passes(const Line& line, Value* v, Count count) const {
    if (array.options.twiddles == no_table) return;
    const Run run = trace(line, count);
    const i64 step = run.stride.position * run.start.frequency;
    const auto power = [&](int i) WAVEFFT_LAMBDA { return root(step << i); };
    twiddle<capacity, true>(v, count, power, root(run.start.position * run.start.frequency));
  }

  template <int capacity, class Count>
  WAVEFFT_INLINE void before_store(const Line& line, Value* v, Count count) const {
    const Options& options = array.options;
    const Run run = trace(line, count);
    if constexpr (capacity >= 2) {
      if (options.paired) combine(run, v);
    }
    WAVEFFT_EACH(j, count) {
      const Entry entry = find(run, j);
      if (options.chirp != no_table && entry.exists) v[j] = v[j] * chirp(entry);
      if (entry.mirrored) v[j] = conj(v[j]);
      if constexpr (may_map) {
        if (is_mapped()) v[j] = negate(entry, turn(line, entry, v[j]));
      }
      if (options.scaling != Scaling::none) v[j] = {scaled(v[j].re, 0), scaled(v[j].im, 1)};
    }
  }

  template <class Path, class Count>
  WAVEFFT_INLINE void store(Path path, const Line& line, const Value* v, Count count) const {
    if (!Path::quick && !line.inside) return;
    const Run run = trace(line, count);
    WAVEFFT_EACH(j, count) {
      const Entry entry = find(run, j);
      if (entry.exists) store(path, entry, v[j]);
    }
  }

  // Between a convolution's transforms: as if the line were stored, multiplied by what is in the array, and
  // loaded again by an inverse, which conjugates.
  template <class Path, class Count>
  WAVEFFT_INLINE void multiply(Path path, const Line& line, Value* v, Count count) const {
    const Run run = trace(line, count);
    WAVEFFT_EACH(j, count) {
      const Entry entry = find(run, j);
      const Value h = entry.exists && (Path::quick || line.inside) ? load(path, entry) : Value{0, 0};
      v[j] = (entry.mirrored ? v[j] : conj(v[j])) * Value{h.re, h.im * scale(1)};
      if (array.options.folded) v[j] = unfold(run, j, entry, v[j]);
    }
  }

 private:
  static constexpr bool may_map = decltype(Options::mapping)::possible;

  // A line as this side sees it.
  struct Run {
    Place start, stride;
    int count;
    bool clipped, spans;
    bool own_mirror;  // its residue is its own negative, so the mirror image of each entry is computed too
  };

  struct Entry {
    i64 offset, position;
    bool exists, mirrored;
  };

  [[nodiscard]] WAVEFFT_INLINE bool is_mapped() const { return array.options.mapping.length != 0; }

  // The position of what is in memory, which for a mirrored entry is its image.
  [[nodiscard]] WAVEFFT_INLINE i64 stored_position(const Entry& entry) const {
    return entry.mirrored ? length() - entry.position : entry.position;
  }

  [[nodiscard]] WAVEFFT_INLINE Stored stored(const Entry& entry, int part) const {
    return find_stored(array.options.mapping, stored_position(entry), part);
  }

  [[nodiscard]] WAVEFFT_INLINE i64 offset(const Entry& entry, Stored part) const {
    const int fixed = array.options.mapping.stride;
    const i64 stride = fixed != 0 ? fixed : array.arguments.mapped_stride;
    return entry.offset - stored_position(entry) * stride + part.index * stride;
  }

  template <class Path>
  [[nodiscard]] WAVEFFT_INLINE Value load(Path path, const Entry& entry) const {
    if constexpr (may_map) {
      if (is_mapped()) return load_mapped(path, entry);
    }
    return array.load(path, entry.offset);
  }

  template <class Path>
  [[nodiscard]] WAVEFFT_INLINE Value load_mapped(Path path, const Entry& entry) const {
    const Stored re = stored(entry, 0), im = stored(entry, 1);
    if (!array.options.mapping.by_part) return re.exists ? array.load(path, offset(entry, re)) : Value{0, 0};
    return {re.exists ? array.load_scalar(offset(entry, re)) : 0,
            im.exists ? array.load_scalar(offset(entry, im)) : 0};
  }

  template <class Path>
  WAVEFFT_INLINE void store(Path path, const Entry& entry, Value z) const {
    if constexpr (may_map) {
      if (is_mapped()) return store_mapped(path, entry, z);
    }
    array.store(path, entry.offset, z);
  }

  template <class Path>
  WAVEFFT_INLINE void store_mapped(Path path, const Entry& entry, Value z) const {
    const Stored re = stored(entry, 0), im = stored(entry, 1);
    if (!array.options.mapping.by_part) {
      if (re.exists) array.store(path, offset(entry, re), z);
      return;
    }
    if (re.exists) array.store_scalar(offset(entry, re), z.re);
    // Where the parts run towards each other and meet, they are equal, but a callback would notice.
    if (im.exists && !(array.options.callback && re.exists && re.index == im.index))
      array.store_scalar(offset(entry, im), z.im);
  }

  [[nodiscard]] WAVEFFT_INLINE Value negate(const Entry& entry, Value z) const {
    if (!array.options.mapping.negates) return z;
    return {stored(entry, 0).negated ? -z.re : z.re, stored(entry, 1).negated ? -z.im : z.im};
  }

  [[nodiscard]] WAVEFFT_INLINE Value turn(const Line& line, const Entry& entry, Value z) const {
    const auto& mapping = array.options.mapping;
    if (mapping.phase_factors == no_table) return z;
    const bool in_table = entry.exists && (array.options.position_step != 0 || line.inside);
    const i64 position = in_table ? stored_position(entry) : 0;
    return z * (mapping.phase_shift == 0
                    ? read_table<Value>(tables[mapping.phase_factors], position)
                    : from_two_tables<Value>(tables + mapping.phase_factors, mapping.phase_shift, position));
  }

  [[nodiscard]] WAVEFFT_INLINE Real scale(int part) const {
    return static_cast<Real>(array.arguments.scale[part]);
  }

  [[nodiscard]] WAVEFFT_INLINE Real scaled(Real value, int part) const {
    if (array.options.scaling == Scaling::plain) return value * scale(part);
    return static_cast<Real>(value * array.arguments.scale[part] * 2);
  }

  [[nodiscard]] WAVEFFT_INLINE i64 length() const {
    return array.options.fold_length != 0 ? array.options.fold_length : array.arguments.length;
  }

  [[nodiscard]] WAVEFFT_INLINE Place stride(int axis) const {
    const Place& given = array.arguments.strides[axis];
    const int step = array.options.position_step;
    if (step != 0) return {array.stride(axis), axis == 0 ? step : 0, 0, given.overflow};
    return {array.stride(axis), given.position, axis < max_transformed_axes ? 0 : given.frequency,
            given.overflow};
  }

  [[nodiscard]] WAVEFFT_INLINE Run trace(const Line& line, int count) const {
    Run run{start(line),
            stride(line.axis) * line.weight,
            count,
            line.clipped,
            line.spans && array.options.chirp == no_table,
            false};
    if (array.options.fold_period != 0) {
      run.own_mirror = static_cast<u32>(run.start.position) % array.options.fold_period == 0;
    } else if (array.options.folded || array.options.paired) {
      run.own_mirror = run.start.frequency == 0 || 2 * run.start.frequency == array.arguments.period;
    }
    return run;
  }

  [[nodiscard]] WAVEFFT_INLINE Entry find(const Run& run, int j) const {
    Place place = run.start + run.stride * j;
    Entry entry{0, place.position, !run.clipped || j < run.count - 1, false};
    if (array.options.paired && j == 1) {
      place =
          run.start + array.arguments.position_stride * (array.arguments.period - 2 * run.start.frequency);
      entry.exists = !run.own_mirror;
    }
    if (array.options.chirp != no_table && place.position >= array.arguments.window) entry.exists = false;
    if (array.options.folded && above_middle(run, j, place.position)) {
      const Place unit = array.options.fold_length != 0 ? stride(0) : array.arguments.position_stride;
      place = run.start + unit * (length() - 2 * run.start.position) + run.stride * -j;
      entry.mirrored = true;
      if (run.own_mirror) entry.exists = false;
    }
    entry.offset = array.options.overflow && place.overflow >= 0
                       ? array.arguments.overflow_start + place.overflow
                       : place.offset;
    return entry;
  }

  [[nodiscard]] WAVEFFT_INLINE bool above_middle(const Run& run, int j, i64 position) const {
    if (run.spans && 2 * j + 2 <= run.count) return false;
    return (run.spans && 2 * j > run.count) || position > length() / 2;
  }

  // Only the real part of the final result is kept, so an element may stand for its mirror image too, with
  // twice its weight. That way each is loaded once.
  [[nodiscard]] WAVEFFT_INLINE Value unfold(const Run& run, int j, const Entry& entry, Value z) const {
    const bool may_be_an_end = !run.spans || j == 0 || j == run.count / 2;
    if (may_be_an_end && (entry.position == 0 || 2 * entry.position == length())) {
      return {z.re, array.options.real_ends ? 0 : z.im};
    }
    return entry.mirrored ? conj(z) : z * Real(run.own_mirror ? 2 : 1);
  }

  WAVEFFT_INLINE void separate(const Run& run, Value* v) const {
    const Value a = v[0];
    const Value b = conj(run.own_mirror ? a : v[1]);
    v[0] = (a + b) * Real(0.5);
    v[1] = times_minus_i(a - b) * Real(0.5);
  }

  // The transpose of `separate`, with each line standing for its mirror image too.
  WAVEFFT_INLINE void combine(const Run& run, Value* v) const {
    if (run.own_mirror) v[0].im = v[1].im = 0;
    const Value a = v[0];
    const Value b = times_minus_i(v[1]);
    v[0] = a + b;
    v[1] = conj(a - b);
  }

  [[nodiscard]] WAVEFFT_INLINE Value chirp(const Entry& entry) const {
    return read_table<Value>(tables[array.options.chirp], entry.position);
  }

  [[nodiscard]] WAVEFFT_INLINE Value root(i64 exponent) const {
    return from_two_tables<Value>(tables + array.options.twiddles, array.arguments.twiddle_shift, exponent);
  }
};

}  // namespace wavefft::kernels
