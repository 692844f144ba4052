// A general kernel's steps whose lines have one entry or two: staging, untangling, separating pairs, and a
// convolution's product. They run the code of fft/pass.h, and so can use any port.
#pragma once

#include "kernels/fft/pass.h"
#include "kernels/fixed.h"
#include "kernels/general/ports.h"
#include "kernels/general/program.h"

namespace wavefft::kernels::general {

enum class Role { loads, stores, multiplies, stays };

// A step for pass.h, with as much as possible a constant.
template <Operation operation_, Role role, int burst>
struct ShortStep {
  static constexpr Operation operation = operation_;
  static constexpr int capacity = operation == Operation::forward ? 1 : 2;
  static constexpr int least_radix = capacity, burst_capacity = burst;
  static constexpr bool loads = role == Role::loads, stores = role == Role::stores;
  static constexpr bool has_product = role == Role::multiplies, may_have_product = has_product;
  static constexpr int factors = no_table, chirp_length = 0, filter_pitch = 0, spare_cell = 0;

  struct ShortWalk {
    fixed::Count<capacity> extent;
    int weight, table_weight, cell_stride, cell_map;
  };

  const Step& step;
  fixed::Count<capacity> inputs{}, outputs{};
  ShortWalk line{{}, step.weight, step.table_weight, 0, step.cell_map};
  int twiddles = step.twiddles;
  bool twiddles_in = capacity == 1 && loads && step.twiddles_in;
  bool twiddles_out = capacity == 1 && stores && step.twiddles_out;

  [[nodiscard]] WAVEFFT_INLINE const ShortStep& ending() const { return *this; }
};

// What pass.h asks of a program.
struct Unswizzled {
  static WAVEFFT_INLINE int swizzle(int cell) { return cell; }
  static WAVEFFT_INLINE CellPlace swizzle(int first, int along) { return {first + along}; }
  fixed::Count<max_batch_tiles> batch_tiles;
};

template <class Real, class Group>
struct ShortSteps {
  const Arguments& given;
  const Step& step;
  const TileOrigin& origin;
  const Target& target;
  Complex<Real>* cells;
  const Group& group;

  WAVEFFT_INLINE void run() const {
    if (step.loads) return choose_port<Role::loads, Operation::tangle>();
    if (step.stores) return choose_port<Role::stores, Operation::untangle>();
    if (step.has_product) return run<AnyPort, Operation::forward, Role::multiplies, 1>();
    step.is(Operation::untangle) ? run<PlainPort, Operation::untangle, Role::stays, 2>()
                                 : run<PlainPort, Operation::tangle, Role::stays, 2>();
  }

 private:
  // Each number is of the lines that a thread holds at once. A callback must see each entry only once.
  template <Role role, Operation tangling>
  WAVEFFT_INLINE void choose_port() const {
    constexpr int burst = role == Role::loads ? 4 : 2;
    const auto code = static_cast<Code>(step.code);
    if (code == Code::packed) return run<PlainPort, Operation::forward, role, 2 * burst, true>();
    if (code == Code::plain && step.radix == 1) return run<PlainPort, Operation::forward, role, burst>();
    if (code == Code::plain) return run<PlainPort, tangling, role, burst>();
    if (code == Code::overflowing) return run<OverflowingPort, tangling, role, burst / 2>();
    if (code == Code::pairing) return run<PairingPort, Operation::separate, role, burst / 2>();
    if (code == Code::folding) return run<FoldingPort, Operation::forward, role, burst>();
    run<AnyPort, Operation::forward, role, on_gpu ? burst / 2 : 1>();
  }

  // Testing whether a line exists would keep the reads of a burst from overlapping. So a thread that has too
  // few lines reads its first one again.
  template <class View, Operation operation, Role role, int burst, bool is_packed = false>
  WAVEFFT_INLINE void run() const {
    const Arguments& arguments = read_afresh(given);
    const Program& program = arguments.program;
    const PortArguments out = target.port(arguments);
    const View in{program.in}, stored{program.out}, spectrum{program.spectrum};
    const struct {
      const PortArguments &in, &out;
      const void* const* tables;
    } ports{arguments.all.pass.in, out, arguments.all.pass.tables};
    const Unswizzled unswizzled{};
    auto tile = tile_of<Real>(unswizzled, in, stored, spectrum, ports, arguments.all.spectrum, origin, group);
    tile.out.origin = target.start;
    tile.cells = cells;
    using Short = ShortStep<operation, role, burst>;
    const Short fixed{step};
    WAVEFFT_NO_UNROLL
    for (auto first = static_cast<int>(group.thread); first < step.lines; first += burst * group.size) {
      const auto exists = [&](int b) WAVEFFT_LAMBDA { return b == 0 || first + b * group.size < step.lines; };
      Burst<Real, Short> held{};
      WAVEFFT_UNROLL
      for (int b = 0; b < burst; ++b)
        held.lines[b] = locate(arguments, fixed, exists(b) ? first + b * group.size : first, is_packed);
      tile.read(fixed, held);
      WAVEFFT_UNROLL
      for (int b = 0; b < burst; ++b) held.lines[b].live = exists(b);
      tile.transform(fixed, fixed.ending(), held);
      if (Short::stores) tile.store(fixed.ending(), held);
    }
  }

  template <class Short>
  [[nodiscard]] WAVEFFT_INLINE Line locate(const Arguments& arguments, const Short& fixed, int index, bool is_packed) const {
    Line line = decode_line(arguments.program, read_line(arguments, step, index), origin);
    line.weight = step.weight;
    if (is_packed) {
      line.index = static_cast<u32>(index * step.packed_stride);
      line.packed_stride = 1;
      line.inside = static_cast<u32>(index) < u64{origin.limits[0]} * step.lines_per_entry;
    }
    find_end(fixed, line);
    return line;
  }
};

}  // namespace wavefft::kernels::general
