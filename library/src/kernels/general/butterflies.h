// A general kernel's steps that have a butterfly, which may be of radix 1. They do what fft/pass.h and
// fft/arithmetic.h do, in the same order. All radices share one line of registers and one copy of everything
// but the butterfly itself, since a copy for each would take minutes to compile.
#pragma once

#include "kernels/fft/arithmetic.h"
#include "kernels/general/direct.h"

namespace wavefft::kernels::general {

template <class Real, int longest_radix>
struct Butterflies {
  using Value = Complex<Real>;

  const Context<Real>& context;
  const Step& step;
  u64 word, offsets;

  template <class Group>
  static WAVEFFT_INLINE void run(const Context<Real>& given, const Group& group) {
    // Both compilers keep registers all through the kernel for entries that were never set. AMD's also does
    // so for entries that outlive a line.
    Value kept[on_amd ? 1 : longest_radix]{};
    WAVEFFT_NO_UNROLL
    for (auto index = static_cast<int>(group.thread); index < given.step().lines; index += group.size) {
      const Context<Real> context = given.afresh();
      const Step& step = context.step();
      const bool is_direct = step.has(Step::loads | Step::stores);
      const u64 word = context.word(is_direct ? 2 * index : index),
                offsets = is_direct ? context.word(2 * index + 1) : 0;
      Value fresh[on_amd ? longest_radix : 1]{};
      if (context.origin.is_full(max_batch_tiles) || context.is_inside(upper_half(word)))
        Butterflies{context, step, word, offsets}.run_line(on_amd ? fresh : kept);
    }
  }

 private:
  static WAVEFFT_INLINE InFours<longest_radix> about(int count) { return {count}; }

  WAVEFFT_INLINE void run_line(Value* v) const {
    const auto& [program, all] = context.arguments;
    const DirectPort in_view{program.in}, out_view{program.out};
    const DirectLine<Real, longest_radix> in{
        context, {{in_view, all.pass.in}, context.origin.in, all.pass.tables}, word};
    const DirectLine<Real, longest_radix> out{
        context, {{out_view, all.pass.out}, context.origin.out, all.pass.tables}, word};

    const auto read_cells = [&]() WAVEFFT_LAMBDA {
      CellCursor<Value> cell(context.cells, cell_in(word), step.cell_stride);
      exactly_each_entry(about(step.inputs), [&](int j) WAVEFFT_LAMBDA { v[j] = cell.next(); });
    };
    const auto load = [&]() WAVEFFT_LAMBDA { in.load(static_cast<int>(offsets), unpadded(step.inputs), v); };
    either(step.has(Step::loads), load, read_cells);
    if (step.has(Step::twiddles_in | Step::twiddles_before | Step::doubles | Step::chirps_before))
      prepare(in, v);

    WAVEFFT_NO_UNROLL
    for (bool is_last = !step.has(Step::convolves);; is_last = true) {
      if (step.radix > 1) transform<2, longest_radix>(step.radix, v);
      if (is_last) break;
      filter(in, v);
    }

    if (step.has(Step::twiddles_after)) multiply_by_twiddles(step.outputs, v);
    if (step.has(Step::chirps_after | Step::twiddles_out)) {
      if (step.has(Step::chirps_after)) multiply_by_factors(step.outputs, unpadded(step.outputs), 0, v);
      if (step.has(Step::twiddles_out)) out.twiddle_between_passes(step.outputs, v);
    }
    const auto write_cells = [&]() WAVEFFT_LAMBDA {
      CellCursor<Value> cell(context.cells, cell_in(word), step.cell_stride);
      exactly_each_entry(about(step.outputs), [&](int j) WAVEFFT_LAMBDA { cell.next() = v[j]; });
    };
    const auto store = [&]() WAVEFFT_LAMBDA { out.store(upper_half(offsets), unpadded(step.outputs), v); };
    either(step.has(Step::stores), store, write_cells);
  }

  WAVEFFT_INLINE void prepare(const DirectLine<Real, longest_radix>& in, Value* v) const {
    if (step.has(Step::twiddles_in)) in.twiddle_between_passes(step.inputs, v);
    if (step.has(Step::twiddles_before)) multiply_by_twiddles(step.inputs, v);
    if (step.has(Step::doubles)) {
      each_entry(about(step.radix), [&](int j) WAVEFFT_LAMBDA {
        v[j] = j >= step.inputs ? Value{0, 0} : j == 0 ? v[j] : v[j] + v[j];
      });
    }
    if (step.has(Step::chirps_before)) multiply_by_factors(step.radix, unpadded(step.inputs), 0, v);
  }

  WAVEFFT_INLINE void filter(const DirectLine<Real, longest_radix>& in, Value* v) const {
    const int pitch = context.arguments.program.filter_pitch;
    const Value sum = v[0];
    multiply_by_factors(step.radix, step.radix, pitch != 0 ? in.start().frequency * pitch : 0, v);
    if (!step.has(Step::brings_in) || number_in(word) != 0) return;
    const auto from_cell = [&]() WAVEFFT_LAMBDA {
      bring_in(context.cells[cell_in(word) + step.spare_cell], sum, v);
    };
    const auto from_matrix = [&]() WAVEFFT_LAMBDA {
      bring_in_from_matrix(in.port, context.line_of(word), sum, v);
    };
    either(pitch == 0, from_cell, from_matrix);
  }

  template <int low, int high>
  static WAVEFFT_INLINE void transform(int radix, Value* v) {
    constexpr int middle = (low + high) / 2;
    if constexpr (low == high) {
      butterfly<low>(v, v);
    } else {
      either(
          radix <= middle, [&]() WAVEFFT_LAMBDA { transform<low, middle>(radix, v); },
          [&]() WAVEFFT_LAMBDA { transform<middle + 1, high>(radix, v); });
    }
  }

  // How many of the line's entries are not Bluestein's padding.
  [[nodiscard]] WAVEFFT_INLINE int unpadded(int entries) const {
    const int last = number_in(word) + (entries - 1) * step.table_weight;
    return step.chirp_length != 0 && last >= step.chirp_length ? entries - 1 : entries;
  }

  WAVEFFT_INLINE void multiply_by_twiddles(int count, Value* v) const {
    const void* const table = context.arguments.all.pass.tables[step.twiddles];
    if constexpr (sizeof(Real) > sizeof(float)) {
      if (step.has(Step::has_all_twiddles)) {
        return multiply_by_table<longest_radix - 1>(v + 1, count - 1, count - 1,
                                                    static_cast<const Value*>(table) + number_in(word),
                                                    step.table_weight);
      }
    }
    Cursor entry{number_in(word), step.table_weight};  // the powers are asked for in order
    twiddle<longest_radix>(v, about(count),
                           [&](int /*i*/) WAVEFFT_LAMBDA { return read_table<Value>(table, entry.next()); });
  }

  WAVEFFT_INLINE void multiply_by_factors(int count, int existing, i64 start, Value* v) const {
    const auto* const table = static_cast<const Value*>(context.arguments.all.pass.tables[step.factors]);
    multiply_by_table<longest_radix>(v, count, existing, table + start + number_in(word), step.table_weight);
  }
};

}  // namespace wavefft::kernels::general
