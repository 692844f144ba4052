// The structs of program.h as types. Kernel code is written once for both; given these, every choice is made
// by the compiler and every loop unrolls.
#pragma once

#include "kernels/fft/program.h"

namespace wavefft::kernels::fixed {

// A loop's count must be a constant in the function that has the loop. If it became one only by inlining,
// Clang would first unroll the loop in part, and leave its arrays in scratch memory.
template <int n>
struct Count {
  WAVEFFT_INLINE constexpr operator int() const { return n; }
};

template <int...>
struct Numbers {};

template <bool wide>
struct Integer {
  using Type = int;
};

template <>
struct Integer<true> {
  using Type = i64;
};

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

template <i64 length_, bool by_part_, i64 real_first_, i64 real_step_, i64 imaginary_first_,
          i64 imaginary_step_, i64 mirror_, bool negates_, bool overruns_, i64 gap_start_, i64 gap_,
          bool compact_, int phase_factors_, int phase_shift_, int stride_>
struct Mapping {
  static constexpr bool possible = length_ != 0;
  using Index = typename Integer<(length_ > 1 << 24)>::Type;
  static constexpr i64 length = length_, real_first = real_first_, real_step = real_step_;
  static constexpr i64 imaginary_first = imaginary_first_, imaginary_step = imaginary_step_;
  static constexpr i64 mirror = mirror_, gap_start = gap_start_, gap = gap_;
  static constexpr bool by_part = by_part_, negates = negates_, overruns = overruns_, compact = compact_;
  static constexpr int phase_factors = phase_factors_, phase_shift = phase_shift_, stride = stride_;
};

struct NoMapping : Mapping<0, false, 0, 0, 0, 0, 0, false, false, 0, 0, false, no_table, 0, 0> {};

template <int layout_, int format_, bool callback_, bool from_source_, int scaling_, int twiddles_,
          int chirp_, bool folded_, int fold_period_, int fold_length_, bool paired_, bool overflow_,
          int caching_, bool real_ends_, int position_step_, class Mapping, int... strides>
struct Port {
  static constexpr bool is_fixed = true;
  static constexpr auto layout = static_cast<Layout>(layout_);
  static constexpr auto format = static_cast<Format>(format_);
  static constexpr bool callback = callback_, from_source = from_source_;
  static constexpr auto scaling = static_cast<Scaling>(scaling_);
  static constexpr int twiddles = twiddles_, chirp = chirp_;
  static constexpr bool folded = folded_, paired = paired_, overflow = overflow_;
  static constexpr auto caching = static_cast<Caching>(caching_);
  static constexpr bool real_ends = real_ends_;
  static constexpr int fold_period = fold_period_, fold_length = fold_length_, position_step = position_step_;
  Mapping mapping;

  [[nodiscard]] WAVEFFT_INLINE int stride(int axis) const {
    int index = 0;
    int found = 0;
    ((found = index++ == axis ? strides : found), ...);
    return found;
  }
};

template <int extent_, int axis_, int weight_, int table_index_, int cell_stride_, int cell_map_>
struct Walk {
  static constexpr int extent = extent_, axis = axis_, weight = weight_, table_index = table_index_;
  static constexpr int cell_stride = cell_stride_, cell_map = cell_map_;
};

template <int operation_, int inputs_, int outputs_, bool loads_, bool stores_, bool twiddles_in_,
          bool twiddles_out_, bool has_product_, int burst_, int twiddles_, int factors_, int chirp_length_,
          int filter_pitch_, int spare_cell_, int packed_stride_, int cell_map_, class Line, class... Walks>
struct Step {
  static constexpr int least_radix = Line::extent, capacity = Line::extent, burst_capacity = burst_;
  static constexpr auto operation = static_cast<Operation>(operation_);
  static constexpr bool loads = loads_, stores = stores_, twiddles_in = twiddles_in_,
                        twiddles_out = twiddles_out_;
  static constexpr bool has_product = has_product_, may_have_product = has_product_;
  static constexpr int twiddles = twiddles_, factors = factors_, chirp_length = chirp_length_;
  static constexpr int filter_pitch = filter_pitch_, spare_cell = spare_cell_;
  static constexpr int packed_stride = packed_stride_, cell_map = cell_map_;
  static constexpr int lines = (1 * ... * Walks::extent);
  static constexpr int lines_per_entry = lines / List<Walks...>::last_extent();
  Count<inputs_> inputs;
  Count<outputs_> outputs;
  Line line;
  List<Walks...> walks;

  [[nodiscard]] WAVEFFT_INLINE auto ending() const {
    return Step < static_cast<int>(has_product ? transposed(operation) : operation),
           has_product ? outputs_ : inputs_, has_product ? inputs_ : outputs_, loads, stores, twiddles_in,
           twiddles_out, has_product, burst_, twiddles, factors, chirp_length, filter_pitch, spare_cell,
           packed_stride, cell_map, Line, Walks... > {};
  }
};

template <int threads_, int resident_, int batch_tiles_, int grid_loops_, int swizzle_shift, int swizzle_mask,
          class In, class Out, class Spectrum, class... Steps>
struct Fft {
  static constexpr int threads = threads_, resident = resident_;
  static WAVEFFT_INLINE int swizzle(int cell) { return Swizzle{swizzle_shift, swizzle_mask}(cell); }
  Count<batch_tiles_> batch_tiles;
  Count<grid_loops_> grid_loops;
  using Arguments = PassArguments<grid_loops_>;
  In in;
  Out out;
  Spectrum spectrum;
  List<Steps...> steps;
};

// What a transpose needs beyond its micro-tile and work-group sizes. `unused_cols` and `unused_rows` trim the
// tile to a matrix that is narrower or shorter.
template <int unused_cols_, int unused_rows_, int matrices_, int halo_, int pitch_, bool straight_,
          bool mirrored_, int grid_loops_>
struct Staging {
  static constexpr int matrices = matrices_, halo = halo_, pitch = pitch_;
  static constexpr int unused_cols = unused_cols_, unused_rows = unused_rows_;
  static constexpr bool straight = straight_, mirrored = mirrored_;
  Count<grid_loops_> grid_loops;
  using Arguments = PassArguments<grid_loops_>;
};

template <int cols_, int rows_, int threads, class Staging, class In, class Out>
struct Transpose : Staging {
  static constexpr int cols = cols_ - Staging::unused_cols, rows = rows_ - Staging::unused_rows;
  static constexpr int burst = (cols * (rows + Staging::halo) * Staging::matrices + threads - 1) / threads;
  In in;
  Out out;
};

}  // namespace wavefft::kernels::fixed
