// An index mapping: where the entry at each position along one axis is stored, if it is stored at all. It
// gives padding and cropping, and the reorderings, symmetric extensions and phase factors that make a cosine
// or sine transform of an FFT. The axis may span several passes; index_tables.h is for a tile's other axes.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

// What becomes of the highest frequency of an even length, when a longer transform has that spectrum. It is
// the last entry before a window's gap, and its twin of the other sign is the last one in the gap.
enum class Nyquist {
  plain,
  split,   // both load it, and each takes half
  joined,  // the twin is stored after all the others, for a later pass to add
  real,    // of a halved axis, whose twin is its conjugate
};

struct Mapping : Part {
  static constexpr const char* name = "Mapping";
  static constexpr Rules rules{true, Reuse::forbidden, true};

  // Indices count stored elements.
  struct Options {
    i64 length = 0;  // of the axis in memory, with no gap closed
    // The index is first + step * position. A component with no step is never stored.
    i64 real_first = 0, imaginary_first = 0;
    i64 mirror = 0;              // if not 0, an index beyond the length is reflected, to this less the index
    i64 gap_start = 0, gap = 0;  // a window leaves these indices out
    short real_step = 1, imaginary_step = 0;
    int nyquist = 0;             // a Nyquist
    int phase_table = no_table;  // a factor for each position
    int phase_shift = 0;         // not 0 if that is two tables
    int stride = 0;              // of the axis, or 0 if that is an argument
    bool by_component = false;   // the array is real, and an entry's two parts have indices of their own
    bool negates = false;        // a reflected element changes its sign
    bool overruns = false;       // some indices are outside the axis even so, and those do not exist
    bool compact = false;        // the indices after the gap close up

    [[nodiscard]] Values values() const {
      return {length,  real_first,  imaginary_first, mirror, gap_start,    gap,     real_step, imaginary_step,
              nyquist, phase_table, phase_shift,     stride, by_component, negates, overruns,  compact};
    }
    [[nodiscard]] WAVEFFT_INLINE bool is(Nyquist kind) const { return nyquist == static_cast<int>(kind); }
  };

  Options rule;  // but for its tables and its stride
  RootsSpec phase_factors;

  // Whether an entry may be stored elsewhere than at its position.
  [[nodiscard]] bool moves_entries() const {
    return rule.compact || rule.mirror != 0 || phase_factors.count != 0;
  }

  // Makes each value two entries of a real axis. `gap` leads from the first of them to the second.
  void pair_up(Place gap) {
    rule.imaginary_first = rule.real_first + rule.real_step * gap.position;
    rule.imaginary_step = rule.real_step;
  }

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& launch) const {
    constexpr i64 most_in_one_table = 1 << 14;
    options = rule;
    if (phase_factors.count > most_in_one_table) {
      options.phase_table = launch.add_two_tables(phase_factors, options.phase_shift);
    } else if (phase_factors.count != 0) {
      options.phase_table = launch.add_roots(phase_factors);
    }
    const i64 stride = launch.arguments.position_stride.offset;
    if (stride == 1 || stride == 2) options.stride = static_cast<int>(stride);
    launch.options.by_scalar = rule.by_component;
  }

  // The real or the imaginary part of an entry.
  template <class Index>
  struct Stored {
    Index index;
    bool exists, reflected, is_nyquist;
  };

  template <class Index>
  static WAVEFFT_INLINE Stored<Index> find(const Options& options, Index position, int component = 0) {
    const auto narrow = [](i64 value) WAVEFFT_LAMBDA { return static_cast<Index>(value); };
    const Index length = narrow(options.length), gap_start = narrow(options.gap_start),
                gap = narrow(options.gap);
    const Index step = component == 0 ? options.real_step : options.imaginary_step;
    Index index = narrow(component == 0 ? options.real_first : options.imaginary_first) + step * position;
    const bool reflected = options.mirror != 0 && index >= length;
    if (reflected) index = narrow(options.mirror) - index;
    bool exists = step != 0;
    if (options.overruns) exists &= (index >= 0) & (index < length);
    const bool has_twin = options.is(Nyquist::split) || options.is(Nyquist::joined);
    if (has_twin && index == gap_start + gap - 1) {
      const Index end = options.compact ? length - gap : length;
      return {options.is(Nyquist::split) ? gap_start - 1 : end, true, false, true};
    }
    const bool is_nyquist = !options.is(Nyquist::plain) && index == gap_start - 1;
    if (gap != 0) {
      exists &= (index < gap_start) | (index >= gap_start + gap);
      if (options.compact && index >= gap_start) index -= gap;
    }
    return {index, exists, reflected, is_nyquist};
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& options, const RunOf<Port>& /*run*/,
                                    EntryOf<Port>& entry) {
    // Indices of 32 bits are quicker, where the length is known to allow them.
    if constexpr (Port::Options::is_fixed) {
      if constexpr (Port::Options::template constants<Mapping>().length <= 1 << 24)
        return locate_with<int>(port, options, entry);
    }
    locate_with<i64>(port, options, entry);
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& port, const Options& options, const RunOf<Port>& run,
                                    const EntryOf<Port>& entry, Value& z) {
    if (!options.is(Nyquist::plain) && entry.is_nyquist) z = z * decltype(z.re)(0.5);
    z = rotated(port, options, run, entry, negated(entry, z));
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void storing(const Port& port, const Options& options, const RunOf<Port>& run,
                                     const EntryOf<Port>& entry, Value& z) {
    z = negated(entry, rotated(port, options, run, entry, z));
    if (options.is(Nyquist::real) && entry.is_nyquist) z = {z.re + z.re, 0};
  }

  template <class Index, class Port>
  static WAVEFFT_INLINE void locate_with(const Port& port, const Options& options, EntryOf<Port>& entry) {
    const auto position = static_cast<Index>(entry.place.position);
    const Stored<Index> re = find(options, position, 0), im = find(options, position, 1);
    PlaceOf<Port> stride = port.position_stride();
    if (options.stride != 0) stride.offset = options.stride;
    stride.position = stride.frequency = 0;
    entry.place = entry.place + stride * -entry.place.position + stride * re.index;
    entry.is_nyquist = re.is_nyquist;
    if (!options.by_component) {
      entry.exists &= re.exists;
      return;
    }
    entry.gap = stride * im.index + stride * -i64{re.index};
    entry.has_re = re.exists;
    entry.has_im = im.exists;
    entry.negates_re = options.negates && re.reflected;
    entry.negates_im = options.negates && im.reflected;
  }

  template <class Index, class Value>
  static WAVEFFT_INLINE Value negated(const EntryIn<Index>& entry, Value z) {
    return {entry.negates_re ? -z.re : z.re, entry.negates_im ? -z.im : z.im};
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE Value rotated(const Port& port, const Options& options, const RunOf<Port>& run,
                                      const EntryOf<Port>& entry, Value z) {
    if (options.phase_table == no_table) return z;
    const bool in_table = entry.exists && (port.array.options.position_step != 0 || run.inside);
    const i64 position = in_table ? entry.place.position : 0;
    return z * (options.phase_shift == 0 ? read_table<Value>(port.tables[options.phase_table], position)
                                         : from_two_tables<Value>(port.tables + options.phase_table,
                                                                  options.phase_shift, position));
  }
};

}  // namespace wavefft::kernels::parts
