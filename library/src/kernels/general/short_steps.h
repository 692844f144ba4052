// A general kernel's steps that neither butterflies.h nor moves.h can do. Their lines have one entry or two.
// They run the code of fft/pass.h, and so can use any port, and multiply by a spectrum.
#pragma once

#include "kernels/fft/pass.h"
#include "kernels/fixed.h"
#include "kernels/general/context.h"

namespace wavefft::kernels::general {

enum class Role { loads, stores, multiplies, stays };

// A step for pass.h, with as much as possible a constant.
template <Operation operation_, Role role>
struct ShortStep {
  static constexpr Operation operation = operation_;
  static constexpr int capacity = operation == Operation::forward ? 1 : 2;
  static constexpr int least_radix = capacity, burst_capacity = 1, early_twiddles = 0;
  static constexpr bool loads = role == Role::loads, stores = role == Role::stores;
  static constexpr bool has_product = role == Role::multiplies, may_have_product = has_product;
  static constexpr int factors = no_table, chirp_length = 0, filter_pitch = 0, spare_cell = 0;
  static constexpr bool has_all_twiddles = false;

  struct ShortWalk {
    fixed::Count<capacity> extent;
    int weight, table_weight, cell_stride, cell_map;
  };

  const Step& step;
  fixed::Count<capacity> inputs{}, outputs{};
  ShortWalk line{{}, step.weight, step.table_weight, 0, step.cell_map};
  int twiddles = step.twiddles;
  bool wraps = mixes(operation) && step.has(Step::wraps);
  bool twiddles_in = capacity == 1 && loads && step.has(Step::twiddles_in);
  bool twiddles_out = capacity == 1 && stores && step.has(Step::twiddles_out);
};

// What pass.h asks of a program.
struct Unswizzled {
  static WAVEFFT_INLINE int swizzle(int cell) { return cell; }
  static WAVEFFT_INLINE CellPlace swizzle(int first, int along) { return {first + along}; }
  fixed::Count<max_batch_tiles> batch_tiles;
};

template <class View, Operation operation, Role role, class Real, class Group>
WAVEFFT_INLINE void run_short_step(const Context<Real>& given, const Group& group) {
  using Short = ShortStep<operation, role>;
  WAVEFFT_NO_UNROLL
  for (auto index = static_cast<int>(group.thread); index < given.step().lines; index += group.size) {
    const Context<Real> context = given.afresh();
    const auto& [program, all] = context.arguments;
    const View in{program.in}, out{program.out}, spectrum{program.spectrum};
    PortArguments output = all.pass.out;
    if (context.stores_in_own_place) use_own_strides(all.rendezvous, output);
    const struct {
      const PortArguments &in, &out;
      const void* const* tables;
    } ports{all.pass.in, output, all.pass.tables};
    const Unswizzled unswizzled{};
    auto tile = tile_of<Real>(unswizzled, in, out, spectrum, ports, all.spectrum, context.origin, group);
    tile.cells = context.cells;
    const Short step{context.step()};
    const u64 word = context.word(index);
    if (!context.is_inside(upper_half(word))) continue;
    Burst<Real, Short> held{{context.line_of(word)}, {}};
    held.lines[0].weight = step.line.weight;
    find_end(step, held.lines[0]);
    tile.read(step, held);
    tile.transform(step, step, held);
    if (Short::stores) tile.store(step, held);
  }
}

template <class Real, class Group>
WAVEFFT_INLINE void run_short_step(const Context<Real>& context, const Group& group) {
  const Step& step = context.step();
  if (step.is(Operation::untangle))
    return run_short_step<PlainPort, Operation::untangle, Role::stays>(context, group);
  if (step.is(Operation::tangle))
    return run_short_step<PlainPort, Operation::tangle, Role::stays>(context, group);
  if (step.is(Operation::mix)) return run_short_step<PlainPort, Operation::mix, Role::stays>(context, group);
  if (step.is(Operation::unmix))
    return run_short_step<PlainPort, Operation::unmix, Role::stays>(context, group);
  if (step.is(Operation::separate)) {
    return step.has(Step::loads)
               ? run_short_step<PairingPort, Operation::separate, Role::loads>(context, group)
               : run_short_step<PairingPort, Operation::separate, Role::stores>(context, group);
  }
  if (step.has(Step::has_product))
    return run_short_step<AnyPort, Operation::forward, Role::multiplies>(context, group);
  step.has(Step::loads) ? run_short_step<AnyPort, Operation::forward, Role::loads>(context, group)
                        : run_short_step<AnyPort, Operation::forward, Role::stores>(context, group);
}

}  // namespace wavefft::kernels::general
