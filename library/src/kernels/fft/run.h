// One work-group's whole part in an FFT pass: it finds its tile, and runs the program's steps on it.
#pragma once

#include "kernels/fft/held.h"
#include "kernels/fft/rendezvous.h"

namespace wavefft::kernels {

// Has the cache fetch the input of a work-group that will start soon. Memory then stays busy while a compute
// unit with few work-groups computes, and that work-group waits less.
template <class Real, int most_loops, class Count, class Group>
WAVEFFT_INLINE void prefetch_later_tile(Format format, const PassArguments<most_loops>& all, Count loops,
                                        Group group) {
  const Prefetch& plan = all.order.prefetch;
  if (!group.leads() || plan.whole_tiles == 0) return;
  group.index = all.order.tile_of(group.index + plan.ahead);
  if (group.index >= plan.whole_tiles) return;
  const i64 offset = find_tile(all.pass, loops, group).in.offset;
  const i64 scalar_bytes = format == Format::native ? sizeof(Real) : sizeof(Half);
  prefetch(static_cast<const char*>(all.pass.in.real) + offset * scalar_bytes, plan.bytes);
}

// `events.after_loading` is called once every thread has read its input, unless the pass has only one step,
// and `events.before_storing` before any thread stores.
template <class Real, class Tile, class Group, class Events>
WAVEFFT_INLINE void run_steps(const Tile& tile, const Group& group, Events& events) {
  if constexpr (Tile::Program::is_held) {
    run_held<Real>(tile, group, events, tile.program.steps);
  } else {
    tile.program.steps.each([&](const auto& step, bool last) WAVEFFT_LAMBDA {
      if (last) events.before_storing();
      // A backward step may have a forward twin, whose twiddles the compiler would keep until it spills.
      tile.run(step, step.operation == Operation::backward ? group.afresh() : group);
      if (last) return;
      group.barrier();
      if (step.loads) events.after_loading();
    });
  }
}

struct Nothing {
  WAVEFFT_INLINE void operator()() const {}
};

template <class Real, class Program, class Arguments, class Group, class AfterLoading = Nothing>
WAVEFFT_INLINE void run_fft(const Program& program, const Arguments& arguments, const PortArguments& spectrum,
                            const Group& group, const AfterLoading& after_loading = {}) {
  const TileOrigin origin = find_tile(arguments, program.grid_loops, group);
  const struct {
    const AfterLoading& after_loading;
    Nothing before_storing;
  } events{after_loading, {}};
  run_steps<Real>(
      tile_of<Real>(program, program.in, program.out, program.spectrum, arguments, spectrum, origin, group),
      group, events);
}

template <class Real, class Program, int loops, class Group>
WAVEFFT_INLINE void run_with_rendezvous(const Program& program, const PassArguments<loops>& all,
                                        const Group& group) {
  const auto& arguments = all.pass;
  const TileOrigin origin = find_tile(arguments, program.grid_loops, at_its_tile(group, all.order));
  struct {
    const PortArguments& in;
    PortArguments out;  // a copy, which the member may change
    const void* const* tables;
  } ports{arguments.in, arguments.out, arguments.tables};
  auto tile =
      tile_of<Real>(program, program.in, program.out, program.spectrum, ports, all.spectrum, origin, group);
  const Divisor& members = all.order.for_sets.fast;
  const u32 number = all.order.for_dies(all.order.first_group + group.index), set = members.quotient(number);
  Member<Group> member{all.rendezvous,
                       group,
                       members.value,
                       number - set * members.value,
                       all.rendezvous.counters + 2 * u64{set},
                       ports.out,
                       tile.out.origin};
  run_steps<Real>(tile, group, member);
  member.after_storing(tile.out.array, origin);
}

}  // namespace wavefft::kernels
