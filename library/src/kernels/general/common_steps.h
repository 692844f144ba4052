// A general kernel's commonest steps: a butterfly and its own twiddles, between cells or whole elements of an
// array. Each common radix has a loop of its own, with far fewer branches than butterflies.h has.
#pragma once

#include "kernels/fixed.h"
#include "kernels/general/context.h"
#include "kernels/general/entries.h"

namespace wavefft::kernels::general {

template <class Real, int radix, class Group>
WAVEFFT_INLINE void run_common_step(const Context<Real>& context, const Group& group) {
  using Value = Complex<Real>;
  const Step& step = context.step();
  const auto& [program, all] = context.arguments;
  const Elements<Real> in{program.in, all.pass.in}, out{program.out, all.pass.out};
  const bool is_direct = step.has(Step::loads | Step::stores);
  WAVEFFT_NO_UNROLL
  for (auto index = static_cast<int>(group.thread); index < step.lines; index += group.size) {
    const u64 word = context.word(is_direct ? 2 * index : index),
              offsets = is_direct ? context.word(2 * index + 1) : 0;
    if (!context.origin.is_full(max_batch_tiles) && !context.is_inside(upper_half(word))) continue;
    Value v[radix], powers[6]{};
    const auto load = [&]() WAVEFFT_LAMBDA {
      ArrayCursor<Real> entry(in.at(context.origin.in.offset + static_cast<int>(offsets)), step.in_stride);
      WAVEFFT_EACH(j, radix) v[j] = in.load_whole(entry.next());
      if (!step.has(Step::conjugates)) return;
      WAVEFFT_EACH(j, radix) v[j].im *= in.scale().im;
    };
    const auto read_cells = [&]() WAVEFFT_LAMBDA {
      CellCursor<Value> cell(context.cells, cell_in(word), step.cell_stride);
      WAVEFFT_EACH(j, radix) v[j] = cell.next();
    };
    step.has(Step::loads) ? load()
                          : read_cells();  // with `either`, AMD would keep every radix's line at once

    if (step.has(Step::twiddles_before | Step::twiddles_after)) {
      Cursor entry{number_in(word), step.table_weight};
      WAVEFFT_UNROLL
      for (int i = 0; (1 << i) < radix; ++i)
        powers[i] = read_table<Value>(all.pass.tables[step.twiddles], entry.next());
    }
    const auto power = [&](int i) WAVEFFT_LAMBDA { return powers[i]; };
    if (step.has(Step::twiddles_before)) twiddle<radix>(v, fixed::Count<radix>{}, power);
    butterfly<radix>(v, v);
    if (step.has(Step::twiddles_after)) twiddle<radix>(v, fixed::Count<radix>{}, power);

    const auto store = [&]() WAVEFFT_LAMBDA {
      ArrayCursor<Real> entry(out.at(context.origin.out.offset + upper_half(offsets)), step.out_stride);
      WAVEFFT_EACH(j, radix) out.store_whole(entry.next(), scaled(v[j], out.scale()));
    };
    const auto write_cells = [&]() WAVEFFT_LAMBDA {
      CellCursor<Value> cell(context.cells, cell_in(word), step.cell_stride);
      WAVEFFT_EACH(j, radix) cell.next() = v[j];
    };
    either(step.has(Step::stores), store, write_cells);
  }
}

template <class Real, int low, int high, class Group>
WAVEFFT_INLINE void choose_common_radix(const Context<Real>& context, const Group& group) {
  constexpr int middle = (low + high) / 2;
  if constexpr (low == high) {
    if constexpr (is_common_radix(low)) run_common_step<Real, low>(context.afresh(), group);
  } else if (context.step().radix <= middle) {
    choose_common_radix<Real, low, middle>(context, group);
  } else {
    choose_common_radix<Real, middle + 1, high>(context, group);
  }
}

// Whether elements are whole is not known until the plan is executed.
template <class Real>
WAVEFFT_INLINE bool is_common_step(const Context<Real>& context) {
  const Step& step = context.step();
  const auto& pass = context.arguments.all.pass;
  return step.has(Step::is_common) && (!step.has(Step::loads) || pass.in.wide) &&
         (!step.has(Step::stores) || (pass.out.wide && !context.stores_in_own_place));
}

}  // namespace wavefft::kernels::general
