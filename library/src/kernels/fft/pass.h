// The steps of an FFT pass over one tile, each moving lines between device memory, registers and shared
// memory. No two lines of a step share a cell, so one barrier after it is enough.
#pragma once

#include "kernels/fft/arithmetic.h"
#include "kernels/group.h"
#include "kernels/io/port.h"

namespace wavefft::kernels {

// Adds up what a line's digits give to its coordinates, its index in tables and its cell.
template <class Step>
WAVEFFT_INLINE void follow_walks(Line& line, const Step& step, Digits digits, const void* const* tables) {
  step.walks.each([&](const auto& walk, bool last) WAVEFFT_LAMBDA {
    const i64 digit = last ? digits.rest() : digits.take(walk.extent);
    line.along[walk.axis] += digit * walk.weight;
    line.table_index += static_cast<int>(digit) * walk.table_weight;
    line.cell += static_cast<int>(digit) * walk.cell_stride;
    if (walk.cell_map != no_table) line.cell += read_table<u16>(tables[walk.cell_map], line.live ? digit : 0);
  });
}

// Where a line's last entry is, and whether it exists.
template <class Step>
WAVEFFT_INLINE void find_end(const Step& step, Line& line) {
  if (pairs_frequencies(step.operation)) {
    // The line's index in tables is k. This leads from there to the step's weight less k.
    line.weight -= 2 * line.table_index;
    line.clipped = (step.line.weight % 2 == 0 && line.weight == 0) || (step.wraps && line.table_index == 0);
  } else if (step.chirp_length != 0) {
    const int entries = step.operation == Operation::forward ? int{step.inputs} : int{step.outputs};
    line.clipped = line.table_index + (entries - 1) * step.line.table_weight >= step.chirp_length;
  }
}

// The lines that a thread holds at once.
template <class Real, class Step>
struct Burst {
  Line lines[Step::burst_capacity];
  Complex<Real> values[Step::burst_capacity][Step::capacity + Step::early_twiddles];

  template <class Visit>
  WAVEFFT_INLINE void each_line(const Visit& visit) {
    WAVEFFT_UNROLL
    for (int b = 0; b < Step::burst_capacity; ++b) {
      if (lines[b].live) visit(lines[b], values[b]);
    }
  }
};

struct Nothing {
  WAVEFFT_INLINE void operator()() const {}
};

// What else a kernel does in the course of its tile's steps.
template <class Fetching = Nothing, class Loading = Nothing, class Storing = Nothing>
struct Events {
  Fetching after_fetching{};  // the thread has a line, and has started its first loads
  Loading after_loading{};    // every thread has read its input; not in a pass of only one step
  Storing before_storing{};   // every thread calls it before its first store
};

template <class... Actions>
WAVEFFT_INLINE Events<Actions...> events_of(const Actions&... actions) {
  return {actions...};
}

template <class Real, class Program_, class In, class Out, class Spectrum>
struct FftTile {
  using Program = Program_;
  using Value = Complex<Real>;

  const Program& program;
  Port<Real, In> in;
  Port<Real, Out> out;
  Port<Real, Spectrum> spectrum;
  const TileOrigin& origin;
  const void* const* tables;
  Value* cells;

  template <class Step, class Group, class Events_ = Events<>>
  WAVEFFT_INLINE void run(const Step& step, const Group& group, const Events_& events = {}) const {
    // The lines are dealt out to the threads in rounds, and a thread does a burst of rounds at once, so that
    // their loads overlap. Testing whether a line exists would prevent that overlap. So only the last burst
    // has the test, and it is compiled apart, unless a burst is just one long butterfly.
    constexpr int burst = Step::burst_capacity;
    const int rounds = (step.lines + group.size - 1) / group.size;
    const int rounds_in_loop = burst == 1 ? rounds : step.lines / (group.size * burst) * burst;
    const bool loop_has_partial_round = rounds_in_loop * group.size > step.lines;
    const auto ending = step.ending();  // the step itself, or its transpose if it has a product
    if (step.stores && rounds > burst) events.before_storing();
    const auto in_burst = events_of(events.after_fetching, Nothing{}, [&]() WAVEFFT_LAMBDA {
      if (rounds <= burst) events.before_storing();
    });
    WAVEFFT_NO_UNROLL
    for (int first = 0; first < rounds_in_loop; first += burst) {
      // The compiler would hoist addresses out of this loop, for which a step that touches memory or has a
      // long line has no registers to spare. afresh() stops that.
      const bool crowded = rounds_in_loop > burst && (step.loads || step.stores || step.line.extent > 8);
      run_burst(step, ending, crowded ? group.afresh() : group, first, loop_has_partial_round, in_burst);
    }
    if (rounds_in_loop < rounds) run_burst(step, ending, group, rounds_in_loop, true, in_burst);
  }

  template <class Step, class Group>
  WAVEFFT_INLINE void locate(const Step& step, const Group& group, int first_round, bool partial,
                             Burst<Real, Step>& burst) const {
    WAVEFFT_UNROLL
    for (int b = 0; b < Step::burst_capacity; ++b)
      burst.lines[b] = locate(step, group.item(first_round + b), partial);
  }

  // A full tile takes the array's quick path, with no test of bounds.
  template <class Step>
  WAVEFFT_INLINE void fetch(const Step& step, Burst<Real, Step>& burst) const {
    in.array.choose_path(origin.is_full(program.batch_tiles), [&](auto path) WAVEFFT_LAMBDA {
      burst.each_line([&](const Line& line, Value* x) WAVEFFT_LAMBDA {
        in.fetch(path, reading(step, line), x, step.inputs);
        const Arithmetic<Real, Step> arithmetic{step, tables, line.table_index, false};
        WAVEFFT_EACH(i, Step::early_twiddles) x[Step::capacity + i] = arithmetic.twiddle_in(i);
      });
      if (Step::early_twiddles != 0) end_branch<decltype(path)::quick>();
    });
  }

  // From device memory, or else from the tile.
  template <class Step>
  WAVEFFT_INLINE void read(const Step& step, Burst<Real, Step>& burst) const {
    if (step.loads) return fetch(step, burst);
    burst.each_line([&](const Line& line, Value* x) WAVEFFT_LAMBDA {
      each_input(step, line, [&](int j, bool exists, CellPlace cell) WAVEFFT_LAMBDA {
        x[j] = exists ? cell.in(cells) : Value{0, 0};
      });
    });
  }

  // It leaves the results in the tile, unless the step is to store them.
  template <class Step, class Ending>
  WAVEFFT_INLINE void transform(const Step& step, const Ending& ending, Burst<Real, Step>& burst) const {
    burst.each_line([&](const Line& line, Value* x) WAVEFFT_LAMBDA {
      transform(step, ending, line, x);
      if (!step.stores)
        each_output(ending, line, [&](int j, CellPlace cell) WAVEFFT_LAMBDA { cell.in(cells) = x[j]; });
    });
  }

  // All that a step does to a line while it is in registers.
  template <class Step, class Ending>
  WAVEFFT_INLINE void transform(const Step& step, const Ending& ending, const Line& line, Value* x) const {
    if (step.loads) in.template after_fetch<Step::capacity>(reading(step, line), x, step.inputs);
    if (step.twiddles_in) in.template twiddle_between_passes<Step::capacity>(line, x, step.inputs);
    if (step.operation != Operation::separate) compute(step, line, x);  // after_fetch has done that
    if constexpr (Step::may_have_product) {
      if (step.has_product) multiply_by_spectrum(step, ending, line, x);
    }
    if (step.twiddles_out) out.template twiddle_between_passes<Step::capacity>(line, x, ending.outputs);
    if (step.stores) out.template before_store<Step::capacity>(writing(ending, line), x, ending.outputs);
  }

  template <class Step, class Ending>
  WAVEFFT_INLINE void store(const Ending& ending, Burst<Real, Step>& burst) const {
    out.array.choose_path(origin.is_full(program.batch_tiles), [&](auto path) WAVEFFT_LAMBDA {
      burst.each_line([&](const Line& line, Value* x)
                          WAVEFFT_LAMBDA { out.store(path, writing(ending, line), x, ending.outputs); });
    });
  }

  // Calls visit(j, exists, cell) for each entry that a line takes from the tile.
  template <class Step, class Visit>
  WAVEFFT_INLINE void each_input(const Step& step, const Line& line, const Visit& visit) const {
    WAVEFFT_EACH(j, step.inputs) {
      visit(j, !reading(step, line).clipped || j < step.inputs - 1,
            cell_of(step, line, j, step.operation == Operation::untangle));
    }
  }

  // And visit(j, cell) for each that it leaves there.
  template <class Ending, class Visit>
  WAVEFFT_INLINE void each_output(const Ending& ending, const Line& line, const Visit& visit) const {
    WAVEFFT_EACH(j, ending.outputs) {
      if (!writing(ending, line).clipped || j < ending.outputs - 1)
        visit(j, cell_of(ending, line, j, ending.operation == Operation::tangle));
    }
  }

 private:
  template <class Step, class Ending, class Group, class Events_>
  WAVEFFT_INLINE void run_burst(const Step& step, const Ending& ending, const Group& group, int first_round,
                                bool partial, const Events_& events) const {
    Burst<Real, Step> burst;
    locate(step, group, first_round, partial, burst);
    if (burst.lines[0].live) {
      read(step, burst);
      if (step.loads && first_round == 0) events.after_fetching();
      transform(step, ending, burst);
    }
    if (!step.stores) return;
    events.before_storing();
    if (burst.lines[0].live) store(ending, burst);
  }

  // The middle of a convolution: the product, and then the transpose of the butterfly just done.
  template <class Step, class Ending>
  WAVEFFT_INLINE void multiply_by_spectrum(const Step& step, const Ending& ending, const Line& line,
                                           Value* v) const {
    spectrum.array.choose_path(origin.is_full(program.batch_tiles), [&](auto path) WAVEFFT_LAMBDA {
      spectrum.template multiply<Step::capacity>(path, writing(step, line), v, step.outputs);
      end_branch<decltype(path)::quick>();
    });
    compute(ending, line, v);
  }

  // Finds a thread's line. A `partial` round may have fewer lines than threads.
  template <class Step>
  [[nodiscard]] WAVEFFT_INLINE Line locate(const Step& step, Digits digits, bool partial) const {
    Line line{};
    line.axis = step.line.axis;
    line.weight = step.line.weight;
    line.index = digits.rest();
    line.packed_stride = step.packed_stride;
    line.live = !partial || static_cast<int>(line.index) < step.lines;
    line.inside = true;
    // Folding can then tell at compile time which entries are above the middle of the axis.
    line.spans = step.line.axis == 0 && step.line.extent > 1 && step.chirp_length == 0 &&
                 (step.operation == Operation::forward || step.operation == Operation::backward);

    follow_walks(line, step, digits, tables);
    if (step.cell_map != no_table)
      line.cell = line.live ? read_table<u16>(tables[step.cell_map], line.index) : 0;
    // Entries of a batch tile that lie beyond the end of the array compute on zeros, and stay away from
    // memory. A packed step has its one batch tile as its last walk, so the line's index alone tells.
    if (step.packed_stride != 0 && program.batch_tiles != 0)
      line.inside = static_cast<u64>(line.index) < u64{origin.limits[0]} * step.lines_per_entry;
    WAVEFFT_UNROLL
    for (int batch_tile = 0; batch_tile < program.batch_tiles; ++batch_tile) {
      if (step.packed_stride == 0)
        line.inside &=
            static_cast<u32>(line.along[max_transformed_axes + batch_tile]) < origin.limits[batch_tile];
    }
    find_end(step, line);
    return line;
  }

  // A line may lack its last entry on only one side of its step. For Bluestein's algorithm that is the side
  // with no padding. For untangling it is the spectrum's side, where k and n / 2 - k may be one frequency.
  // Only mixing lacks it on both.
  template <class Step>
  static WAVEFFT_INLINE Line reading(const Step& step, Line line) {
    line.clipped &=
        step.operation == Operation::forward || step.operation == Operation::tangle || mixes(step.operation);
    return line;
  }

  template <class Step>
  static WAVEFFT_INLINE Line writing(const Step& step, Line line) {
    line.clipped &= step.operation == Operation::backward || step.operation == Operation::untangle ||
                    mixes(step.operation);
    return line;
  }

  // Before untangling, the Nyquist frequency shares the cell of the zero frequency.
  template <class Step>
  [[nodiscard]] WAVEFFT_INLINE CellPlace cell_of(const Step& step, const Line& line, int j,
                                                 bool tangled) const {
    const auto listed = [&](int index) WAVEFFT_LAMBDA {
      return CellPlace{program.swizzle(line.cell + read_table<u16>(tables[step.line.cell_map], index))};
    };
    if (step.operation == Operation::separate) return listed(line.table_index + j * step.line.table_weight);
    if (!pairs_frequencies(step.operation)) return program.swizzle(line.cell, j * step.line.cell_stride);
    const int k = line.table_index, half = step.line.weight;
    return listed(j == 0 || (tangled && k == 0) ? k : half - k);
  }

  template <class Step>
  WAVEFFT_INLINE void compute(const Step& step, const Line& line, Value* v) const {
    WAVEFFT_EACH(j, step.line.extent) {
      if (j >= step.inputs) v[j] = {0, 0};
    }
    const Arithmetic<Real, Step> arithmetic{step, tables, line.table_index, line.clipped};
    if (step.operation == Operation::forward) {
      arithmetic.forward(v, step.loads && !step.twiddles_in && in.gives_reals());
    } else if (step.operation == Operation::backward) {
      arithmetic.backward(v);
    } else if (!pairs_frequencies(step.operation)) {
      // Rader's line at frequency 0 has the sum of the permuted elements, and so brings in the one left out.
      const auto after_product = [&](Value sum) WAVEFFT_LAMBDA {
        if (step.operation != Operation::rader || line.table_index != 0) return;
        if (step.filter_pitch != 0) return bring_in_from_matrix(in, line, sum, v);
        bring_in(cells[program.swizzle(line.cell + step.spare_cell)], sum, v);
      };
      // In a long convolution's middle pass, the frequency that the first pass found is the filter's row.
      arithmetic.convolve(v, step.filter_pitch != 0 ? in.start(line).frequency * step.filter_pitch : 0,
                          after_product);
    } else if constexpr (Step::capacity >= 2) {
      if (step.operation == Operation::untangle) arithmetic.untangle(v);
      if (step.operation == Operation::tangle) arithmetic.tangle(v);
      if (step.operation == Operation::mix) arithmetic.mix(v);
      if (step.operation == Operation::unmix) arithmetic.unmix(v);
    }
  }
};

template <class Real, class Program, class In, class Out, class Spectrum, class Arguments, class Group>
WAVEFFT_INLINE FftTile<Real, Program, In, Out, Spectrum> tile_of(const Program& program, const In& in,
                                                                 const Out& out, const Spectrum& spectrum,
                                                                 const Arguments& arguments,
                                                                 const PortArguments& spectrum_arguments,
                                                                 const TileOrigin& origin,
                                                                 const Group& group) {
  // Along an axis that spans passes, a spectrum's positions start at the frequency that earlier ones found.
  const Place in_spectrum{spectrum_arguments.offset + origin.spectrum.offset, origin.in.frequency,
                          origin.in.frequency, origin.spectrum.second};
  return {program,
          {{in, arguments.in}, origin.in, arguments.tables},
          {{out, arguments.out},
           origin.out,
           arguments.tables,
           origin.indices[0] == 0,
           origin.limits[0] != no_limit},
          {{spectrum, spectrum_arguments}, in_spectrum, arguments.tables},
          origin,
          arguments.tables,
          static_cast<Complex<Real>*>(group.shared)};
}

}  // namespace wavefft::kernels
