// The general kernel on a GPU. There is one for each precision, and it runs any program, which it reads from
// device memory.
//
// The code of pass.h would be too large with its options unknown, and this kernel must compile in seconds. So
// it has two kinds of step. PlainSteps repeats pass.h compactly, for lines of up to 16 entries and for plain
// ports: complex values of full precision, with at most a scale and twiddles. Any other port is left to a
// ShortStep, which has at most two entries, stages the tile, and goes through pass.h. The planner keeps to
// those rules; see planner/family.cpp.
#pragma once

#include "kernels/fft/run.h"

namespace wavefft::kernels::general {

using Radices = fixed::Numbers<2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 16>;
// AMD's compiler keeps several copies of a line, where its branches meet.
constexpr int longest_radix(bool amd, bool is_double) { return amd && is_double ? 8 : 16; }
constexpr int most_threads = 384, most_amd_threads = 256;
constexpr int staging_burst = 8;

template <int... radices>
constexpr bool has_radix(int radix, fixed::Numbers<radices...> /*list*/) {
  return ((radix == radices) || ...);
}

struct AnyProgram {
  static WAVEFFT_INLINE int swizzle(int cell) { return cell; }
  static WAVEFFT_INLINE CellPlace swizzle(int first, int along) { return {first + along}; }
  fixed::Count<max_batch_tiles> batch_tiles;
};

struct ShortStep : StepSettings {
  static constexpr int least_radix = 1, capacity = 2, burst_capacity = 1;
  static constexpr bool may_have_product = true;

  struct ShortLine : Walk {
    AtMost<capacity> extent;
  };

  AtMost<capacity> inputs, outputs;
  ShortLine line;
  const List<Walk, max_walks>* walks;

  WAVEFFT_INLINE explicit ShortStep(const Step& step)
      : StepSettings(step),
        inputs{step.inputs},
        outputs{step.outputs},
        line{step.line, {step.line.extent}},
        walks(&step.walks) {}

  [[nodiscard]] WAVEFFT_INLINE ShortStep ending() const {
    ShortStep last = *this;
    const int swap = has_product ? outputs - inputs : 0;
    if (has_product) last.operation = transposed(operation);
    last.inputs.value += swap;
    last.outputs.value -= swap;
    return last;
  }
};

struct Located {
  int along[tile_axes];
  int table_index, cell;
};

// As follow_walks() of pass.h, but it divides by multiplying, and indexes no array by a variable.
WAVEFFT_INLINE Located locate(const List<Walk, max_walks>& walks, u32 rest, bool needs_place,
                              const void* const* tables) {
  Located at{};
  WAVEFFT_NO_UNROLL
  for (int i = 0; i < walks.size; ++i) {
    const Walk walk = walks.items[i];
    const auto outer = static_cast<u32>(u64{2 * rest} * walk.reciprocal >> 32);
    const auto digit = static_cast<int>(rest - outer * walk.extent);
    rest = outer;
    at.table_index += digit * walk.table_weight;
    at.cell += digit * walk.cell_stride;
    if (walk.cell_map != no_table) at.cell += read_table<u16>(tables[walk.cell_map], digit);
    if (!needs_place) continue;
    WAVEFFT_UNROLL
    for (int axis = 0; axis < tile_axes; ++axis)
      at.along[axis] += walk.axis == axis ? digit * walk.weight : 0;
  }
  return at;
}

WAVEFFT_INLINE void follow_walks(Line& line, const ShortStep& step, Digits digits,
                                 const void* const* tables) {
  const Located at = locate(*step.walks, digits.rest(), true, tables);
  line.table_index = at.table_index;
  line.cell = at.cell;
  WAVEFFT_UNROLL
  for (int axis = 0; axis < tile_axes; ++axis) line.along[axis] = static_cast<u32>(at.along[axis]);
}

// The steps whose ports are plain.
template <class Real>
struct PlainSteps {
  using Value = Complex<Real>;
  static constexpr int longest = longest_radix(on_amd, sizeof(Real) == 8);
  using Count = AtMost<longest>;

  const FftProgram& program;
  const AllArguments& arguments;
  const TileOrigin& origin;
  Value* cells;

  WAVEFFT_INLINE void run(const Step& step, int thread, int threads) const {
    const StepSettings settings = step;
    if (settings.cell_map != no_table) return stage(settings, thread, threads);
    const Walk line = step.line;
    const int inputs = step.inputs, outputs = step.outputs;
    WAVEFFT_NO_UNROLL
    for (int index = thread; index < settings.lines; index += threads)
      run_line(settings, line, inputs, outputs, step.walks, index);
  }

 private:
  // A line's entries on one side of its step.
  struct Entries {
    Count count;
    int cell_stride;
  };

  static WAVEFFT_INLINE i64 sum(const PortArguments& port, const Located& at, i64 Place::*part) {
    i64 total = 0;
    WAVEFFT_UNROLL
    for (int axis = 0; axis < tile_axes; ++axis)
      total += port.strides[axis].*part * static_cast<u32>(at.along[axis]);
    return total;
  }

  template <int bound>
  WAVEFFT_INLINE void load(i64 offset, i64 stride, AtMost<bound> count, Value* v) const {
    const Real* re = static_cast<const Real*>(arguments.in.real) + offset;
    if (arguments.in.wide) {
      WAVEFFT_EACH(j, count)
      v[j] = load_pair(reinterpret_cast<const Value*>(re + j * stride), Caching::normal);
    } else {
      const Real* im = static_cast<const Real*>(arguments.in.imaginary) + offset;
      WAVEFFT_EACH(j, count) v[j] = {re[j * stride], im[j * stride]};
    }
    if (arguments.in.parts.of<parts::Scale>().im > 0) return;
    WAVEFFT_UNROLL
    for (int j = 0; j < bound; ++j) v[j] = conj(v[j]);
  }

  template <int bound>
  WAVEFFT_INLINE void store(i64 offset, i64 stride, AtMost<bound> count, const Value* v) const {
    const parts::Scale::Arguments& factors = arguments.out.parts.of<parts::Scale>();
    const Value scale{static_cast<Real>(factors.re), static_cast<Real>(factors.im)};
    Real* re = static_cast<Real*>(arguments.out.real) + offset;
    Real* im = static_cast<Real*>(arguments.out.imaginary) + offset;
    if (arguments.out.wide) {
      WAVEFFT_EACH(j, count)
      store_pair(reinterpret_cast<Value*>(re + j * stride), {v[j].re * scale.re, v[j].im * scale.im},
                 Caching::normal);
    } else {
      WAVEFFT_EACH(j, count) {
        re[j * stride] = v[j].re * scale.re;
        im[j * stride] = v[j].im * scale.im;
      }
    }
  }

  // Between a packed part of an array and the cells that a table lists.
  WAVEFFT_INLINE void stage(const StepSettings& step, int thread, int threads) const {
    const u32 batch_tiles = program.batch_tiles != 0 ? origin.limits[0] : no_limit;
    const int inside =
        batch_tiles == no_limit ? step.lines : static_cast<int>(batch_tiles) * step.lines_per_entry;
    const i64 stride = threads * step.packed_stride;
    WAVEFFT_NO_UNROLL
    for (int first = thread; first < step.lines; first += staging_burst * threads) {
      const auto below = [&](int end) WAVEFFT_LAMBDA {
        return AtMost<staging_burst>{(end - first + threads - 1) / threads};
      };
      const auto in_tile = below(step.lines), in_array = below(inside);
      const auto cell = [&](int j) WAVEFFT_LAMBDA {
        return cells + read_table<u16>(arguments.tables[step.cell_map], first + j * threads);
      };
      Value v[staging_burst]{};
      if (step.loads) {
        load(origin.in.offset + first * step.packed_stride, stride, in_array, v);
        WAVEFFT_EACH(j, in_tile) * cell(j) = v[j];
      } else {
        WAVEFFT_EACH(j, in_tile) v[j] = *cell(j);
        store(origin.out.offset + first * step.packed_stride, stride, in_array, v);
      }
    }
  }

  WAVEFFT_INLINE void run_line(const StepSettings& step, Walk line, int inputs, int outputs,
                               const List<Walk, max_walks>& walks, int index) const {
    const bool needs_place =
        step.loads || step.stores || step.twiddles_in || step.twiddles_out || step.filter_pitch != 0;
    Located at = locate(walks, index, needs_place, arguments.tables);
    const bool inside = (static_cast<u32>(at.along[max_transformed_axes]) < origin.limits[0]) &
                        (static_cast<u32>(at.along[max_transformed_axes + 1]) < origin.limits[1]);
    Entries in{{inputs}, line.cell_stride}, out{{outputs}, line.cell_stride};
    if (step.operation == Operation::untangle || step.operation == Operation::tangle) {
      pair_up(step.operation == Operation::untangle, line, at, in, out);
    } else if (step.chirp_length != 0) {
      const bool forward = step.operation == Operation::forward;
      const int clipped =
          at.table_index + ((forward ? inputs : outputs) - 1) * line.table_weight >= step.chirp_length ? 1
                                                                                                       : 0;
      in.count.value -= forward ? clipped : 0;
      out.count.value -= forward ? 0 : clipped;
    }

    Value v[longest]{};
    if (!step.loads) {
      WAVEFFT_EACH(j, in.count) v[j] = cells[at.cell + j * in.cell_stride];
    } else if (inside) {
      load(origin.in.offset + sum(arguments.in, at, &Place::offset),
           arguments.in.strides[line.axis].offset * line.weight, in.count, v);
    }
    compute(step, line, at, inside, in.count, out.count, v);
    if (!step.stores) {
      WAVEFFT_EACH(j, out.count) cells[at.cell + j * out.cell_stride] = v[j];
    } else if (inside) {
      store(origin.out.offset + sum(arguments.out, at, &Place::offset),
            arguments.out.strides[line.axis].offset * line.weight, out.count, v);
    }
  }

  // Makes the line frequencies k and n / 2 - k. Where they are tangled, the Nyquist one shares the cell of
  // frequency 0.
  WAVEFFT_INLINE void pair_up(bool untangles, Walk& line, Located& at, Entries& in, Entries& out) const {
    const auto cell_of = [&](int frequency) WAVEFFT_LAMBDA {
      return int{read_table<u16>(arguments.tables[line.cell_map], frequency)};
    };
    const int first = cell_of(at.table_index), apart = cell_of(line.weight - at.table_index) - first;
    at.cell += first;
    line.weight -= 2 * at.table_index;
    const int hermitian_count = line.weight == 0 ? 1 : 2, tangled_apart = at.table_index == 0 ? 0 : apart;
    in = {{untangles ? 2 : hermitian_count}, untangles ? tangled_apart : apart};
    out = {{untangles ? hermitian_count : 2}, untangles ? apart : tangled_apart};
  }

  // Every operation of arithmetic.h is products with factors that alternate with butterflies. Writing it as a
  // loop leaves one copy of the butterflies in the kernel.
  WAVEFFT_INLINE void compute(const StepSettings& step, const Walk& line, const Located& at, bool inside,
                              Count inputs, Count outputs, Value* v) const {
    const Operation operation = step.operation;
    if (operation == Operation::untangle || operation == Operation::tangle) {
      const Arithmetic<Real, StepSettings> arithmetic{step, arguments.tables, at.table_index, inputs < 2};
      return operation == Operation::untangle ? arithmetic.untangle(v) : arithmetic.tangle(v);
    }
    const bool forward = operation == Operation::forward, backward = operation == Operation::backward;
    const int last = forward || backward ? 1 : 2;
    WAVEFFT_NO_UNROLL
    for (int round = 0;; ++round) {
      const bool before = round == 0, after = round == last;
      const Count count{before ? inputs : after ? outputs : line.extent};
      const bool between_passes = before ? step.twiddles_in : after && step.twiddles_out;
      if (between_passes || (step.twiddles != no_table && (before ? backward : forward)))
        multiply_by_twiddles(step, line, at, between_passes, before, inside, count, v);
      const bool chirps = step.chirp_length != 0 && before == forward;
      if (chirps || !(before || after)) multiply_by_factors(step, line, at, inside, count, v);
      if (after) return;
      if (before && backward && inputs < line.extent) {
        WAVEFFT_EACH(j, inputs) v[j] = j == 0 ? v[j] : v[j] + v[j];
      }
      transform(line.extent, v, Radices{});
    }
  }

  WAVEFFT_INLINE void multiply_by_twiddles(const StepSettings& step, const Walk& line, const Located& at,
                                           bool between_passes, bool before, bool inside, Count count,
                                           Value* v) const {
    constexpr int bits = 4;
    Value powers[bits]{}, first{1, 0};
    if (between_passes) {
      const PortArguments& port = before ? arguments.in : arguments.out;
      const int table =
          before ? program.in.of<parts::Twiddles>().tables : program.out.of<parts::Twiddles>().tables;
      const int shift = port.parts.of<parts::Twiddles>().shift;
      const i64 frequency =
          inside ? (before ? origin.in.frequency : origin.out.frequency) + sum(port, at, &Place::frequency)
                 : 0;
      const i64 position =
          (before ? origin.in.position : origin.out.position) + sum(port, at, &Place::position);
      const i64 exponent = port.strides[line.axis].position * line.weight * frequency;
      first = from_two_tables<Value>(arguments.tables + table, shift, position * frequency);
      WAVEFFT_UNROLL
      for (int i = 0; i < bits; ++i) {
        if ((1 << i) < count)
          powers[i] = from_two_tables<Value>(arguments.tables + table, shift, exponent << i);
      }
    } else {
      const void* const table = arguments.tables[step.twiddles];
      WAVEFFT_UNROLL
      for (int i = 0; i < bits; ++i) {
        if ((1 << i) < count) powers[i] = read_table<Value>(table, at.table_index + i * line.table_weight);
      }
    }
    twiddle<longest, true>(
        v, count, [&](int i) WAVEFFT_LAMBDA { return powers[i]; }, first);
  }

  // Multiplies by Bluestein's chirp or by a filter, and for Rader's algorithm brings in the left-out element.
  WAVEFFT_INLINE void multiply_by_factors(const StepSettings& step, const Walk& line, const Located& at,
                                          bool inside, Count count, Value* v) const {
    const Value* factors = static_cast<const Value*>(arguments.tables[step.factors]) + at.table_index;
    if (step.filter_pitch != 0 && inside)
      factors += (origin.in.frequency + sum(arguments.in, at, &Place::frequency)) * step.filter_pitch;
    const Value sum = v[0];
    WAVEFFT_EACH(j, count) v[j] = v[j] * read_table<Value>(factors, j * line.table_weight);
    if (step.operation != Operation::rader || at.table_index != 0) return;
    Value& left_out = cells[at.cell + step.spare_cell];
    v[0] = v[0] + left_out;
    left_out = left_out + sum;
  }

  template <int... radices>
  static WAVEFFT_INLINE void transform(int radix, Value* v, fixed::Numbers<radices...> /*list*/) {
    static_cast<void>(((radix == radices && radices <= longest &&
                        (butterfly<(radices <= longest ? radices : 1)>(v), true)) ||
                       ...));
  }
};

#if defined(WAVEFFT_GPU_CODE) || defined(WAVEFFT_SIMULATOR)
struct Group {
  int size;
  u32 index = blockIdx.x;
  void* shared = dynamic_shared_memory();
  u32 rewound = 0;
  u32 thread = threadIdx.x;

  [[nodiscard]] WAVEFFT_INLINE bool leads() const { return thread == 0; }
  [[nodiscard]] WAVEFFT_INLINE Digits item(u32 round) const { return {thread + round * size, 0, 0}; }
  [[nodiscard]] WAVEFFT_INLINE Group afresh() const { return *this; }
};

template <class Real>
WAVEFFT_INLINE void run(const PassArguments<max_grid_loops>& all) {
  const AllArguments& arguments = all.pass;
  const auto& program = *static_cast<const FftProgram*>(arguments.tables[program_table]);
  const Group group{program.threads};
  const int loops = program.grid_loops;
  prefetch_later_tile<Real>(program.in.format, all, loops, group);
  const TileOrigin origin = find_tile(arguments, loops, at_its_tile(group, all.order));
  WAVEFFT_NO_UNROLL
  for (int i = 0; i < program.steps.size; ++i) {
    if (i != 0) __syncthreads();
    const Step& step = program.steps.items[i];
    if (step.plain) {
      PlainSteps<Real>{program, arguments, origin, static_cast<Complex<Real>*>(group.shared)}.run(
          step, group.thread, group.size);
    } else {
      tile_of<Real>(AnyProgram{}, program.in, program.out, program.spectrum, arguments, all.spectrum, origin,
                    group)
          .run(ShortStep(step), group);
    }
  }
}
#endif

}  // namespace wavefft::kernels::general
