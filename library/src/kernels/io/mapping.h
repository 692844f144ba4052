// An index mapping: where the entry at each position along one axis is stored, if it is stored at all. It
// gives padding and cropping, and the reorderings, symmetric extensions and phase factors that make a cosine
// or sine transform of an FFT.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Mapping : Part {
  static constexpr const char* name = "Mapping";
  static constexpr Rules rules{true, Reuse::forbidden, true};

  // Indices count stored elements.
  struct Options {
    i64 length = 0;             // of the axis in memory, with no gap closed
    bool by_component = false;  // the array is real, and an entry's two parts have indices of their own
    // The index is first + step * position. A component with no step is never stored.
    i64 real_first = 0, real_step = 1, imaginary_first = 0, imaginary_step = 0;
    i64 mirror = 0;              // if not 0, an index beyond the length is reflected, to this less the index,
    bool negates = false;        // and the element changes its sign
    bool overruns = false;       // some indices are outside the axis even then, and those do not exist
    i64 gap_start = 0, gap = 0;  // a window leaves these indices out,
    bool compact = false;        // and those after them close up
    int phase_table = no_table;  // a factor for each position
    int phase_shift = 0;         // not 0 if that is two tables
    int stride = 0;              // of the axis, or 0 if that is an argument

    [[nodiscard]] Values values() const {
      return {length,   by_component, real_first, real_step, imaginary_first, imaginary_step, mirror, negates,
              overruns, gap_start,    gap,        compact,   phase_table,     phase_shift,    stride};
    }
  };

  struct Arguments {
    i64 stride;
  };

  Options rule;  // but for its last three, which come from the next two
  RootsSpec phase_factors;
  i64 stride = 0;

  // Whether an entry may be stored elsewhere than at its position.
  [[nodiscard]] bool moves_entries() const {
    return rule.compact || rule.mirror != 0 || phase_factors.count != 0;
  }

  // Makes each value two entries of a real axis. `gap` leads from the first of them to the second.
  void map_pairs(Place gap) {
    rule.imaginary_first = rule.real_first + rule.real_step * gap.position;
    rule.imaginary_step = rule.real_step;
  }

  template <class Launch>
  void set_up(Options& options, Arguments& arguments, Launch& launch) const {
    constexpr i64 most_in_one_table = 1 << 14;
    options = rule;
    if (phase_factors.count > most_in_one_table) {
      options.phase_table = launch.add_two_tables(phase_factors, options.phase_shift);
    } else if (phase_factors.count != 0) {
      options.phase_table = launch.add_roots(phase_factors);
    }
    if (stride == 1 || stride == 2) options.stride = static_cast<int>(stride);
    arguments.stride = stride;
    launch.options.by_scalar = rule.by_component;
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& port, const Options& options, const RunOf<Port>& run,
                                    const EntryOf<Port>& entry, Value& z) {
    z = rotated(port, options, run, entry, negated(port, options, entry, z));
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void storing(const Port& port, const Options& options, const RunOf<Port>& run,
                                     const EntryOf<Port>& entry, Value& z) {
    z = negated(port, options, entry, rotated(port, options, run, entry, z));
  }

  // The port calls these two in the place of its array's.
  template <class Port, class Path>
  static WAVEFFT_INLINE auto load(const Port& port, const Options& options, Path path,
                                  const EntryOf<Port>& entry) {
    using Value = typename Port::Value;
    const Stored re = find(port, options, entry, 0), im = find(port, options, entry, 1);
    if (!options.by_component) return re.exists ? port.array.load(path, re.offset) : Value{0, 0};
    return Value{re.exists ? port.array.load_scalar(re.offset) : 0,
                 im.exists ? port.array.load_scalar(im.offset) : 0};
  }

  template <class Port, class Path, class Value>
  static WAVEFFT_INLINE void store(const Port& port, const Options& options, Path path,
                                   const EntryOf<Port>& entry, Value z) {
    const Stored re = find(port, options, entry, 0), im = find(port, options, entry, 1);
    if (!options.by_component) {
      if (re.exists) port.array.store(path, re.offset, z);
      return;
    }
    if (re.exists) port.array.store_scalar(re.offset, z.re);
    // Where the components run towards each other and meet, they are equal, but a callback would notice two
    // stores.
    if (im.exists && !(port.array.calls_back() && re.exists && re.offset == im.offset))
      port.array.store_scalar(im.offset, z.im);
  }

  // The real or the imaginary part of an entry.
  struct Stored {
    i64 offset;
    bool exists, negated;
  };

  template <class Port>
  static WAVEFFT_INLINE Stored find(const Port& port, const Options& options, const EntryOf<Port>& entry,
                                    int component) {
    const i64 stride = options.stride != 0 ? options.stride : port.template arguments<Mapping>().stride;
    // Indices of 32 bits are quicker, where the length is known to allow them.
    if constexpr (Port::Options::is_fixed) {
      if constexpr (Port::Options::template constants<Mapping>().length <= 1 << 24)
        return find_with<int>(options, stride, entry, component);
    }
    return find_with<i64>(options, stride, entry, component);
  }

  template <class Index>
  static WAVEFFT_INLINE Stored find_with(const Options& options, i64 stride, const EntryIn<i64>& entry,
                                         int component) {
    const auto narrow = [](i64 value) WAVEFFT_LAMBDA { return static_cast<Index>(value); };
    const Index length = narrow(options.length), gap_start = narrow(options.gap_start),
                gap = narrow(options.gap);
    const Index step = narrow(component == 0 ? options.real_step : options.imaginary_step);
    Index index = narrow(component == 0 ? options.real_first : options.imaginary_first) +
                  step * narrow(entry.place.position);
    const bool reflected = options.mirror != 0 && index >= length;
    if (reflected) index = narrow(options.mirror) - index;
    bool exists = step != 0;
    if (options.overruns) exists &= (index >= 0) & (index < length);
    if (gap != 0) {
      exists &= (index < gap_start) | (index >= gap_start + gap);
      if (options.compact && index >= gap_start) index -= gap;
    }
    return {entry.place.offset - entry.place.position * stride + index * stride, exists,
            reflected && options.negates};
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE Value negated(const Port& port, const Options& options, const EntryOf<Port>& entry,
                                      Value z) {
    if (!options.negates) return z;
    return {find(port, options, entry, 0).negated ? -z.re : z.re,
            find(port, options, entry, 1).negated ? -z.im : z.im};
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
