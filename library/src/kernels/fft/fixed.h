// The twins of the structs in program.h, as types whose members are constants; see kernels/fixed.h.
#pragma once

#include "kernels/fft/program.h"
#include "kernels/fixed.h"

namespace wavefft::kernels::fixed {

template <class... Items>
struct List {
  static constexpr int last_extent() {
    int extent = 1;
    ((extent = Items::extent), ...);
    return extent;
  }

  template <class Visit>
  WAVEFFT_INLINE void each([[maybe_unused]] const Visit& visit) const {
    [[maybe_unused]] int left = sizeof...(Items);
    (visit(Items{}, --left == 0), ...);
  }
};

template <int extent_, int axis_, int weight_, int table_weight_, int cell_stride_, int cell_map_>
struct Walk {
  static constexpr int extent = extent_, axis = axis_, weight = weight_, table_weight = table_weight_;
  static constexpr int cell_stride = cell_stride_, cell_map = cell_map_;
};

template <int operation_, int inputs_, int outputs_, bool loads_, bool stores_, bool twiddles_in_,
          bool twiddles_out_, bool has_product_, bool wraps_, bool has_all_twiddles_, int burst_,
          int twiddles_, int factors_, int chirp_length_, int filter_pitch_, int spare_cell_,
          int packed_stride_, int cell_map_, class Line, class... Walks>
struct Step {
  static constexpr int least_radix = Line::extent, capacity = Line::extent, burst_capacity = burst_;
  static constexpr auto operation = static_cast<Operation>(operation_);
  static constexpr bool loads = loads_, stores = stores_, twiddles_in = twiddles_in_,
                        twiddles_out = twiddles_out_;
  static constexpr bool has_product = has_product_, may_have_product = has_product_;
  static constexpr bool wraps = wraps_, has_all_twiddles = has_all_twiddles_;
  static constexpr int twiddles = twiddles_, factors = factors_, chirp_length = chirp_length_;
  static constexpr int filter_pitch = filter_pitch_, spare_cell = spare_cell_;
  static constexpr int packed_stride = packed_stride_, cell_map = cell_map_;
  // So many are loaded together with the data, and held after a line's values.
  static constexpr int early_twiddles = !hoists_loads && loads_ && burst_ == 1 &&
                                                operation == Operation::forward && twiddles_ != no_table &&
                                                !has_all_twiddles_
                                            ? twiddle_powers(outputs_)
                                            : 0;
  static constexpr int lines = (1 * ... * Walks::extent);
  static constexpr int lines_per_entry = lines / List<Walks...>::last_extent();
  Count<inputs_> inputs;
  Count<outputs_> outputs;
  Line line;
  List<Walks...> walks;

  [[nodiscard]] WAVEFFT_INLINE auto ending() const {
    return Step < static_cast<int>(has_product ? transposed(operation) : operation),
           has_product ? outputs_ : inputs_, has_product ? inputs_ : outputs_, loads, stores, twiddles_in,
           twiddles_out, has_product, wraps, has_all_twiddles, burst_, twiddles, factors, chirp_length,
           filter_pitch, spare_cell, packed_stride, cell_map, Line, Walks... > {};
  }
};

template <int threads_, int resident_, int batch_tiles_, int grid_loops_, int fragments_, bool meets_,
          bool prefetches_first_, int swizzle_shift, int swizzle_mask, class In, class Out, class Spectrum,
          class... Steps>
struct Fft {
  static constexpr int threads = threads_, resident = resident_, fragments = fragments_;
  static constexpr bool is_held = fragments_ > 1, meets = meets_, prefetches_first = prefetches_first_,
                        swizzles = swizzle_mask != 0;
  template <class... Cells>
  static WAVEFFT_INLINE auto swizzle(Cells... cells) {
    return Swizzle{swizzle_shift, swizzle_mask}(cells...);
  }
  Count<batch_tiles_> batch_tiles;
  Count<grid_loops_> grid_loops;
  using Arguments = PassArguments<grid_loops_>;
  In in;
  Out out;
  Spectrum spectrum;
  List<Steps...> steps;
};

}  // namespace wavefft::kernels::fixed
