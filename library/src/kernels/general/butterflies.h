// A general kernel's steps that have a butterfly. They do what fft/pass.h and fft/arithmetic.h do, in the same
// order, but know only direct ports. All radices share one line of registers and one copy of everything but
// the butterfly itself, since a copy for each would take minutes to compile.
#pragma once

#include "kernels/fft/arithmetic.h"
#include "kernels/fixed.h"
#include "kernels/general/ports.h"
#include "kernels/general/program.h"

namespace wavefft::kernels::general {

// A count that is not a constant, but has a bound that is. It is tested only at every fourth entry. The surplus
// entries take harmless values, which are never stored.
template <int bound>
struct InFours {
  int count;
  WAVEFFT_INLINE operator int() const { return count; }
};

template <int first = 0, int bound, class Visit>
WAVEFFT_INLINE void each_entry(InFours<bound> count, const Visit& visit) {
  constexpr int end = first + 4 < bound ? first + 4 : bound;
  WAVEFFT_UNROLL
  for (int j = first; j < end; ++j) visit(j);
  if constexpr (end < bound) {
    if (count > end) each_entry<end>(count, visit);
  }
}

// At an `else`, AMD's compiler would keep a line as it was beside the line as it has become.
template <class Then, class Otherwise>
WAVEFFT_INLINE void either(bool condition, const Then& then, const Otherwise& otherwise) {
  if (condition) then();
  if (forget_in_wave(condition ? 1 : 0) == 0) otherwise();
}

template <class Real, int longest_radix>
struct ButterflyStep {
  using Value = Complex<Real>;
  using Side = Port<Real, DirectPort>;

  Step step;
  Side in, out;
  Value* cells;

  template <class Group>
  static WAVEFFT_INLINE void run(const Arguments& given, int number, const TileOrigin& origin,
                                 const Target& target, Value* cells, const Group& group) {
    const Step& step = given.program.steps.items[number];
    const auto listed = [&](int index) WAVEFFT_LAMBDA { return read_line(given, step, index < step.lines ? index : 0); };
    auto index = static_cast<int>(group.thread);
    WAVEFFT_NO_UNROLL
    for (u64 next = listed(index); index < step.lines;) {
      const Arguments& arguments = read_afresh(given);
      const auto& pass = arguments.all.pass;
      const Line line = decode_line(arguments.program, next, origin);
      index += group.size;
      next = listed(index);
      Value v[longest_radix];
      const DirectPort in{arguments.program.in}, out{arguments.program.out};
      const PortArguments stored = target.port(arguments);
      if (line.inside) {
        ButterflyStep{arguments.program.steps.items[number], {{in, pass.in}, origin.in, pass.tables}, {{out, stored}, target.start, pass.tables}, cells}.run_line(line, v);
      }
    }
  }

 private:
  // Entries in an array, in scalars.
  struct Stretch {
    i64 offset, stride;
  };

  static WAVEFFT_INLINE InFours<longest_radix> about(int count) { return {count}; }

  [[nodiscard]] WAVEFFT_INLINE Place stride_in(const Side& side) const {
    static_assert(max_transformed_axes == 3);
    const Place strides[] = {side.stride(0), side.stride(1), side.stride(2)};
    const auto along_line = [&](i64 Place::*part) WAVEFFT_LAMBDA {
      const i64 first = strides[0].*part, second = strides[1].*part, third = strides[2].*part;
      return (step.axis == 0 ? first : step.axis == 1 ? second : third) * step.weight;
    };
    return {along_line(&Place::offset), along_line(&Place::position), 0, along_line(&Place::overflow)};
  }

  // A line lies in an overflow column wholly or not at all.
  [[nodiscard]] WAVEFFT_INLINE Stretch stretch_in(const Side& side, const Line& line) const {
    Stretch stretch{side.start(line).offset, stride_in(side).offset};
    if (side.array.options.template has<parts::Overflow>() && side.start(line).overflow >= 0)
      stretch = {side.template arguments<parts::Overflow>().start + side.start(line).overflow,
                 stride_in(side).overflow};
    return stretch;
  }

  // How many of a line's entries are not Bluestein's padding.
  [[nodiscard]] WAVEFFT_INLINE int unpadded(const Line& line, int entries) const {
    const int last = line.table_index + (entries - 1) * step.table_weight;
    return step.chirp_length != 0 && last >= step.chirp_length ? entries - 1 : entries;
  }

  WAVEFFT_INLINE void run_line(const Line& line, Value* v) const {
    const bool forward = step.is(Operation::forward), backward = step.is(Operation::backward);
    const bool has_twiddles = step.twiddles != no_table;
    const int radix = step.radix, inputs = step.inputs, outputs = step.outputs;
    either(step.loads, [&]() WAVEFFT_LAMBDA { load(line, inputs, v); }, [&]() WAVEFFT_LAMBDA { read_cells(line, inputs, v); });
    if (step.twiddles_in || (backward && has_twiddles)) multiply_by_twiddles(line, inputs, in, step.twiddles_in, v);
    if (backward && inputs < radix) {
      each_entry(about(radix), [&](int j) WAVEFFT_LAMBDA { v[j] = j >= inputs ? Value{0, 0} : j == 0 ? v[j] : v[j] + v[j]; });
    }
    // A chirp goes before a forward butterfly and after a backward one, and a filter goes between two.
    const int butterflies = forward || backward ? 1 : 2;
    const int before_factors = step.factors == no_table ? -1 : forward ? 0 : 1;
    WAVEFFT_NO_UNROLL
    for (int done = 0;; ++done) {
      if (done == before_factors)
        multiply_by_factors(line, backward ? outputs : radix, unpadded(line, forward ? inputs : outputs), v);
      if (done == butterflies) break;
      transform<2, longest_radix>(radix, v);
    }
    if (step.twiddles_out || (forward && has_twiddles))
      multiply_by_twiddles(line, outputs, out, step.twiddles_out, v);
    either(step.stores, [&]() WAVEFFT_LAMBDA { store(line, outputs, v); }, [&]() WAVEFFT_LAMBDA { write_cells(line, outputs, v); });
  }

  template <int low, int high>
  static WAVEFFT_INLINE void transform(int radix, Value* v) {
    constexpr int middle = (low + high) / 2;
    if constexpr (low == high) {
      butterfly<low>(v, v);
    } else {
      either(radix <= middle, [&]() WAVEFFT_LAMBDA { transform<low, middle>(radix, v); }, [&]() WAVEFFT_LAMBDA { transform<middle + 1, high>(radix, v); });
    }
  }

  WAVEFFT_INLINE void read_cells(const Line& line, int inputs, Value* v) const {
    const int stride = keep_in_loop(step.cell_stride), last = line.cell + (inputs - 1) * stride;
    each_entry(about(inputs), [&](int j) WAVEFFT_LAMBDA {
      const int cell = line.cell + j * stride;
      v[j] = cells[j % 4 == 0 || cell < last ? cell : last];
    });
  }

  WAVEFFT_INLINE void write_cells(const Line& line, int outputs, const Value* v) const {
    const int stride = keep_in_loop(step.cell_stride);
    each_entry(about(outputs), [&](int j) WAVEFFT_LAMBDA {
      if (j % 4 == 0 || j < outputs) cells[line.cell + j * stride] = v[j];
    });
  }

  static WAVEFFT_INLINE bool moves_pairs(const Side& side) {
    return side.array.arguments.wide && !side.array.is_real();
  }

  static WAVEFFT_INLINE i64 imaginary_gap(const Side& side) {
    const PortArguments& array = side.array.arguments;
    return side.array.is_real() ? 0 : static_cast<const Real*>(array.imaginary) - static_cast<const Real*>(array.real);
  }

  // In the place of an entry that does not exist, it loads the last one that does.
  WAVEFFT_INLINE void load(const Line& line, int inputs, Value* v) const {
    const Stretch stretch = stretch_in(in, line);
    const int existing = unpadded(line, inputs);
    const Real* re = in_device_memory(static_cast<const Real*>(in.array.arguments.real)) + stretch.offset;
    const auto fetch = [&](const auto& load_at) WAVEFFT_LAMBDA {
      each_entry(about(inputs), [&](int j) WAVEFFT_LAMBDA {
        if (j != 0 && j < existing) re += stretch.stride;
        v[j] = load_at();
      });
    };
    const auto whole = [&]() WAVEFFT_LAMBDA { return load_pair(reinterpret_cast<const Value*>(re), Caching::normal); };
    const auto in_parts = [&]() WAVEFFT_LAMBDA { return Value{re[0], re[imaginary_gap(in)]}; };
    either(moves_pairs(in), [&]() WAVEFFT_LAMBDA { fetch(whole); }, [&]() WAVEFFT_LAMBDA { fetch(in_parts); });
    const bool is_real = in.array.is_real();
    const auto sign = static_cast<Real>(in.template arguments<parts::Scale>().im);
    if (is_real || sign != 1) {
      each_entry(about(inputs), [&](int j) WAVEFFT_LAMBDA { v[j].im = is_real ? 0 : v[j].im * sign; });
    }
  }

  WAVEFFT_INLINE void store(const Line& line, int outputs, Value* v) const {
    if (out.array.options.template has<parts::Scale>()) {
      const parts::Scale::Arguments& by = out.template arguments<parts::Scale>();
      const Value factors{static_cast<Real>(by.re), static_cast<Real>(by.im)};
      each_entry(about(outputs), [&](int j) WAVEFFT_LAMBDA { v[j] = scaled(v[j], factors); });
    }
    const Stretch stretch = stretch_in(out, line);
    const int existing = unpadded(line, outputs);
    Real* re = in_device_memory(static_cast<Real*>(out.array.arguments.real)) + stretch.offset;
    const auto put = [&](const auto& store_at) WAVEFFT_LAMBDA {
      each_entry(about(outputs), [&](int j) WAVEFFT_LAMBDA {
        if (j < existing) store_at(v[j]);
        re += stretch.stride;
      });
    };
    const auto whole = [&](Value z) WAVEFFT_LAMBDA { store_pair(reinterpret_cast<Value*>(re), z, Caching::normal); };
    const auto in_parts = [&](Value z) WAVEFFT_LAMBDA {
      re[0] = z.re;
      if (!out.array.is_real()) re[imaginary_gap(out)] = z.im;
    };
    either(moves_pairs(out), [&]() WAVEFFT_LAMBDA { put(whole); }, [&]() WAVEFFT_LAMBDA { put(in_parts); });
  }

  WAVEFFT_INLINE void multiply_by_twiddles(const Line& line, int count, const Side& side, bool between_passes,
                                           Value* v) const {
    constexpr int most_bits = 6;
    Value powers[most_bits]{}, first{};
    if (between_passes) {
      const Place start = side.start(line);
      const i64 exponent_step = stride_in(side).position * start.frequency;
      first = parts::Twiddles::root(side, start.position * start.frequency);
      WAVEFFT_UNROLL
      for (int i = 0; (1 << i) < longest_radix; ++i)
        powers[i] = parts::Twiddles::root(side, (1 << i) < count ? exponent_step << i : 0);
    } else {
      const int weight = keep_in_loop(step.table_weight);
      WAVEFFT_UNROLL
      for (int i = 0; (1 << i) < longest_radix; ++i) {
        if ((1 << i) < count)
          powers[i] = read_table<Value>(side.tables[step.twiddles], static_cast<u32>(line.table_index + i * weight));
      }
    }
    const auto power = [&](int i) WAVEFFT_LAMBDA { return powers[i]; };
    twiddle<longest_radix>(v, about(count), power, between_passes, first);
  }

  // By a chirp or by a filter. Entries from `existing` on become zero.
  WAVEFFT_INLINE void multiply_by_factors(const Line& line, int count, int existing, Value* v) const {
    const Value* factors = static_cast<const Value*>(in.tables[step.factors]) + line.table_index;
    if (step.filter_pitch != 0) factors += in.start(line).frequency * step.filter_pitch;
    const u32 weight = keep_in_loop(step.table_weight);
    const Value sum = v[0];
    each_entry(about(count), [&](int j) WAVEFFT_LAMBDA {
      const Value product = v[j] * read_table<Value>(factors, j < existing ? j * weight : 0);
      v[j] = j < existing ? product : Value{0, 0};
    });
    if (step.is(Operation::rader) && line.table_index == 0) bring_in(cells[line.cell + step.spare_cell], sum, v);
  }
};

}  // namespace wavefft::kernels::general
