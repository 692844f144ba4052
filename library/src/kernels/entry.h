// The kernels. A plan names an instance of one, and hipRTC or NVRTC compiles it.
#pragma once

#include "kernels/fft/fixed.h"
#include "kernels/fft/fused.h"
#include "kernels/fft/run.h"
#include "kernels/general/run.h"
#include "kernels/general/transposes.h"
#include "kernels/passed.h"
#include "kernels/sums.h"
#include "kernels/tables.h"
#include "kernels/transpose/pass.h"

#if defined(WAVEFFT_GPU_CODE) || defined(WAVEFFT_SIMULATOR)

namespace wavefft::kernels {

template <class Real, class Program, class Words>
__global__ void WAVEFFT_BOUNDS(Program::threads, Program::resident) fft_kernel(const Words words) {
  const auto arguments = words.template as<typename Program::Arguments>();
  await_earlier_kernels();
  const auto& pass = arguments.pass;
  load_together(pass.in.real, pass.out.real, pass.tables[0], pass.grid[0].in.offset,
                pass.grid[Program{}.grid_loops - 1].in.offset, arguments.order.for_sets.slow.shift);
  const WorkGroup<Program::threads> group;
  const auto prefetch_if = [&](bool is_time) WAVEFFT_LAMBDA {
    if (is_time) prefetch_later_tile<Real>(Program{}.in.format, arguments, Program{}.grid_loops, group);
  };
  prefetch_if(Program::prefetches_first);
  const auto after_fetching = [&]() WAVEFFT_LAMBDA { prefetch_if(!Program::prefetches_first); };
  if constexpr (Program::meets) {
    run_with_rendezvous<Real>(Program{}, arguments, group, after_fetching);
  } else {
    run_fft<Real>(Program{}, arguments.pass, arguments.spectrum, at_its_tile(group, arguments.order),
                  events_of(after_fetching));
  }
}

template <class Real, int threads, int resident, int tile_bytes, class... Programs>
__global__ void WAVEFFT_BOUNDS(threads, resident)
    fused_kernel(const FusedArguments<sizeof...(Programs)> arguments) {
  await_earlier_kernels();
  const auto run = [&](u32 pass, const WorkGroup<threads>& group, const auto& on_loaded) WAVEFFT_LAMBDA {
    u32 i = 0;
    ((pass == i ? run_fft<Real>(Programs{}, arguments.passes[i], arguments.spectrum, group,
                                events_of(Nothing{}, on_loaded))
                : void(),
      ++i),
     ...);
  };
  run_fused(arguments.pipeline, sizeof...(Programs), tile_bytes, WorkGroup<threads>{}, run);
}

// The tile has micro_tile_col_size * wg_col_size columns, and micro_tile_row_size * wg_row_size rows.
template <typename T, int micro_tile_col_size, int micro_tile_row_size, int wg_col_size, int wg_row_size,
          class Staging, class Loader, class Storer, class Words>
__global__ void __launch_bounds__(wg_col_size* wg_row_size) transpose_kernel(const Words words) {
  const auto arguments = words.template as<typename Staging::Arguments>();
  constexpr int threads = wg_col_size * wg_row_size;
  using Program = fixed::Transpose<micro_tile_col_size * wg_col_size, micro_tile_row_size * wg_row_size,
                                   threads, Staging, Loader, Storer>;
  await_earlier_kernels();
  const auto group = at_its_tile(WorkGroup<threads>{}, arguments.order);
  run_transpose<T>(Program{}, arguments.pass, find_tile(arguments.pass, Program{}.grid_loops, group), group);
}

// The rest are the general kernels.

// The one with the longest radices is slow to compile, and so serves tiles in either kind of memory.
template <class Real, int longest_radix, bool in_device_memory>
__global__ void __launch_bounds__(general::most_threads(on_amd, sizeof(Real) == 8, longest_radix))
    general_fft_kernel(const WAVEFFT_NOT_COPIED general::Arguments arguments) {
  await_earlier_kernels();
  general::run_fft<Real, longest_radix>(
      not_copied(arguments), AnyWorkGroup{arguments.program.threads},
      in_device_memory && (longest_radix < max_radix || arguments.program.slots.count != 0));
}

template <class T>
__global__ void __launch_bounds__(general::most_transposing_threads)
    general_transpose_kernel(const WAVEFFT_NOT_COPIED general::Arguments arguments) {
  await_earlier_kernels();
  general::run_transpose<T>(not_copied(arguments), AnyWorkGroup{arguments.program.threads});
}

template <class Real>
__global__ void __launch_bounds__(table_threads) table_kernel(const TableArguments arguments) {
  await_earlier_kernels();
  fill_table<Real>(arguments, WorkGroup<table_threads>{});
}

template <class Term>
__global__ void __launch_bounds__(sum_threads) sum_kernel(const PassArguments<sum_loops> arguments) {
  await_earlier_kernels();
  sum_chunk<Term>(arguments, WorkGroup<sum_threads>{});
}

}  // namespace wavefft::kernels

#endif
