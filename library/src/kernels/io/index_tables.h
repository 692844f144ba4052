// Index mappings along axes that are whole in the tile, each as a table with a word for every coordinate. So
// windowed, cosine and sine axes can share a pass. They keep the two parts of a value together.
#pragma once

#include "kernels/io/mapping.h"

namespace wavefft::kernels::parts {

struct IndexTables : Part {
  static constexpr const char* name = "IndexTables";
  static constexpr Rules rules{false, Reuse::forbidden, true};

  // A word has the stored index above these bits.
  enum Mark { missing = 1, negated = 2, halved = 4, image = 8 };
  static constexpr int mark_bits = 4;

  struct Axis {
    int count = 0;  // of its coordinates, or 0 if it has no table
    Mapping::Options rule;
    bool has_images = false;  // a reflected coordinate repeats the element of another

    [[nodiscard]] WAVEFFT_INLINE int word(int coordinate) const {
      const Mapping::Stored<i64> found = Mapping::find<i64>(rule, coordinate);
      if (!found.exists) return missing;
      return static_cast<int>(found.index) << mark_bits | (found.reflected && rule.negates ? negated : 0) |
             (found.is_nyquist ? halved : 0) | (found.reflected && has_images ? image : 0);
    }
  };

  Axis axes[max_transformed_axes];
  int quarter_turns = 0;  // every value is multiplied by this power of i

  struct Options {
    int tables[max_transformed_axes]{};
    int marks = 0;  // those that any word has
    int quarter_turns = 0;

    [[nodiscard]] Values values() const { return {tables[0], tables[1], tables[2], marks, quarter_turns}; }
  };

  // How many of a tile's entries are in memory, as a part of all.
  [[nodiscard]] double share() const {
    double stored = 1;
    for (const Axis& axis : axes) {
      if (axis.count != 0) stored *= static_cast<double>(axis.rule.length - axis.rule.gap) / axis.count;
    }
    return stored;
  }

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& launch) const {
    for (int i = 0; i < max_transformed_axes; ++i) {
      const auto word = [&](int coordinate) {
        options.marks |= axes[i].word(coordinate) & ((1 << mark_bits) - 1);
        return axes[i].word(coordinate);
      };
      options.tables[i] = axes[i].count == 0 ? no_table : launch.add_words(axes[i].count, word);
    }
    options.quarter_turns = quarter_turns;
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& options, const RunOf<Port>& run,
                                    EntryOf<Port>& entry) {
    const bool is_in_tile = !run.clipped || entry.index < run.count - 1;
    WAVEFFT_EACH(axis, max_transformed_axes) {
      if (options.tables[axis] == no_table) continue;
      const int coordinate =
          run.along[axis] + (axis == run.axis && is_in_tile ? run.weight * entry.index : 0);
      const int word = read_table<int>(port.tables[options.tables[axis]], coordinate);
      const int marks = word & options.marks;
      entry.place = entry.place + port.stride(axis) * ((word >> mark_bits) - coordinate);
      entry.exists &= (marks & missing) == 0;
      entry.is_image |= (marks & image) != 0;
      if ((marks & negated) != 0) entry.weight = -entry.weight;
      if ((marks & halved) != 0) entry.weight /= 2;
    }
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void loaded(const Port& /*port*/, const Options& options, const RunOf<Port>& /*run*/,
                                    const EntryOf<Port>& entry, Value& z) {
    if ((options.marks & (negated | halved)) != 0) z = z * decltype(z.re){entry.weight};
    if (options.quarter_turns % 2 != 0) z = {-z.im, z.re};
    if (options.quarter_turns >= 2) z = {-z.re, -z.im};
  }

  template <class Port, class Value>
  static WAVEFFT_INLINE void storing(const Port& port, const Options& options, const RunOf<Port>& run,
                                     const EntryOf<Port>& entry, Value& z) {
    loaded(port, options, run, entry, z);
  }
};

}  // namespace wavefft::kernels::parts
