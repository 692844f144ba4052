// A general kernel's steps that stage, untangle or separate pairs through a simple port. Their lines have one
// or two entries, and so no time to work out where those are.
//
// The list has a word for each entry. Its upper half is twice the offset, and 1 more if that is within the
// overflow column. The first word's number is the coordinates of the batch tiles, and the second's is the
// index in tables.
#pragma once

#include "kernels/fft/arithmetic.h"
#include "kernels/general/context.h"

namespace wavefft::kernels::general {

// What fft/arithmetic.h asks of a step.
struct Untangling {
  Operation operation;
  int twiddles;
};

template <class Real, Operation operation, bool loads>
struct Moves {
  using Value = Complex<Real>;
  static constexpr int entries = operation == Operation::forward ? 1 : 2;
  static constexpr int burst = (sizeof(Real) == 4 && loads ? 8 : 4) / entries;

  const Context<Real>& context;
  const PortArguments& port = loads ? context.arguments.all.pass.in : context.arguments.all.pass.out;
  const Place& origin = loads ? context.origin.in : context.origin.out;
  Elements<Real> elements{loads ? context.arguments.program.in : context.arguments.program.out, port};

  template <class Group>
  WAVEFFT_INLINE void run(const Group& group) const {
    WAVEFFT_NO_UNROLL
    for (auto first = static_cast<int>(group.thread); first < context.step().lines;
         first += burst * group.size) {
      Held lines[burst];
      WAVEFFT_EACH(b, burst) lines[b] = listed(first + b * group.size);
      if constexpr (loads) {
        elements.with_loader([&](const auto& load_at) WAVEFFT_LAMBDA {
          WAVEFFT_EACH(b, burst) fetch(load_at, lines[b]);
        });
        WAVEFFT_EACH(b, burst) put_in_cells(lines[b]);
      } else {
        WAVEFFT_EACH(b, burst) take_from_cells(lines[b]);
        elements.with_storer([&](const auto& store_at) WAVEFFT_LAMBDA {
          WAVEFFT_EACH(b, burst) store(store_at, lines[b]);
        });
      }
    }
  }

 private:
  struct Held {
    u64 words[entries];
    bool is_wanted, is_own_mirror;
    Real* addresses[entries];
    Value v[entries];
  };

  [[nodiscard]] WAVEFFT_INLINE Held listed(int index) const {
    const bool exists = index < context.step().lines;
    Held line{};
    WAVEFFT_EACH(j, entries) line.words[j] = context.word(entries * (exists ? index : 0) + j);
    line.is_wanted =
        exists && (context.origin.is_full(max_batch_tiles) || context.is_inside(coordinates_of(line)));
    const i64 frequency = operation == Operation::separate ? frequency_of(line) : 0;
    line.is_own_mirror = frequency == 0 || 2 * frequency == port.period;
    WAVEFFT_EACH(j, entries)
    line.addresses[j] =
        address_of(line.words[j], j == 0 || line.is_own_mirror ? 0 : port.period - 2 * frequency);
    return line;
  }

  [[nodiscard]] WAVEFFT_INLINE u32 coordinates_of(const Held& line) const {
    return static_cast<u32>(number_in(line.words[0]))
           << context.arguments.program.coordinates[max_transformed_axes].shift;
  }

  [[nodiscard]] WAVEFFT_INLINE i64 frequency_of(const Held& line) const {
    i64 frequency = origin.frequency;
    WAVEFFT_UNROLL
    for (int axis = max_transformed_axes; axis < tile_axes; ++axis)
      frequency +=
          port.strides[axis].frequency * context.arguments.program.coordinates[axis].in(coordinates_of(line));
    return frequency;
  }

  // With Pairing, the second entry is so many frequencies on, at the first one's mirror image.
  [[nodiscard]] WAVEFFT_INLINE Real* address_of(u64 word, i64 frequencies) const {
    const auto& column = port.parts.template of<parts::Overflow>();
    const bool overflows = entries == 2 && (upper_half(word) & 1) != 0;
    const i64 in_array = port.position_stride.offset, in_column = port.position_stride.second;
    return elements.at(overflows ? column.start + origin.second - column.first : origin.offset) +
           (upper_half(word) >> 1) + (overflows ? in_column : in_array) * frequencies;
  }

  WAVEFFT_INLINE void compute(Held& line) const {
    const Untangling step{operation, context.step().twiddles};
    const Arithmetic<Real, Untangling> arithmetic{step, context.arguments.all.pass.tables,
                                                  number_in(line.words[entries - 1]), false};
    if constexpr (operation == Operation::tangle) arithmetic.tangle(line.v);
    if constexpr (operation == Operation::untangle) arithmetic.untangle(line.v);
    if constexpr (operation == Operation::separate) {
      RunIn<i64> run{};
      run.own_mirror = line.is_own_mirror;
      loads ? parts::Pairing::separate(run, line.v) : parts::Pairing::combine(run, line.v);
    }
  }

  template <class Load>
  WAVEFFT_INLINE void fetch(const Load& load_at, Held& line) const {
    if (line.is_wanted) {
      WAVEFFT_EACH(j, entries) line.v[j] = load_at(line.addresses[j]);
    }
  }

  WAVEFFT_INLINE void put_in_cells(Held& line) const {
    const Real sign = elements.is_real() ? 1 : elements.scale().im;
    WAVEFFT_EACH(j, entries) line.v[j].im *= sign;
    compute(line);
    if (line.is_wanted) {
      WAVEFFT_EACH(j, entries) context.cells[cell_in(line.words[j])] = line.v[j];
    }
  }

  WAVEFFT_INLINE void take_from_cells(Held& line) const {
    WAVEFFT_EACH(j, entries) line.v[j] = context.cells[cell_in(line.words[j])];
    compute(line);
  }

  // Where a line has only its first entry, both have one address. So that one is stored last.
  template <class Store>
  WAVEFFT_INLINE void store(const Store& store_at, const Held& line) const {
    if (!line.is_wanted) return;
    WAVEFFT_UNROLL
    for (int j = entries - 1; j >= 0; --j) store_at(line.addresses[j], scaled(line.v[j], elements.scale()));
  }
};

template <class Real, class Group>
WAVEFFT_INLINE void run_moves(const Context<Real>& context, const Group& group) {
  const Step& step = context.step();
  if (step.is(Operation::tangle)) return Moves<Real, Operation::tangle, true>{context}.run(group);
  if (step.is(Operation::untangle)) return Moves<Real, Operation::untangle, false>{context}.run(group);
  if (step.is(Operation::separate)) {
    return step.has(Step::loads) ? Moves<Real, Operation::separate, true>{context}.run(group)
                                 : Moves<Real, Operation::separate, false>{context}.run(group);
  }
  step.has(Step::loads) ? Moves<Real, Operation::forward, true>{context}.run(group)
                        : Moves<Real, Operation::forward, false>{context}.run(group);
}

}  // namespace wavefft::kernels::general
