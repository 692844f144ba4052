// One work-group's whole part in an FFT pass: it finds its tile, and runs the program's steps on it.
#pragma once

#include "kernels/fft/held.h"
#include "kernels/fft/prefetch.h"
#include "kernels/fft/rendezvous.h"

namespace wavefft::kernels {

template <class Real, class Tile, class Group, class Events>
WAVEFFT_INLINE void run_steps(const Tile& tile, const Group& group, const Events& events) {
  if constexpr (Tile::Program::is_held) {
    run_held<Real>(tile, group, events, tile.program.steps);
  } else {
    tile.program.steps.each([&](const auto& step, bool last) WAVEFFT_LAMBDA {
      // A backward step may have a forward twin, whose twiddles the compiler would keep until it spills.
      tile.run(step, step.operation == Operation::backward ? group.afresh() : group, events);
      if (last) return;
      group.barrier();
      if (step.loads) events.after_loading();
    });
  }
}

template <class Real, class Program, class Arguments, class Group, class Events_ = Events<>>
WAVEFFT_INLINE void run_fft(const Program& program, const Arguments& arguments, const PortArguments& spectrum,
                            const Group& group, const Events_& events = {}) {
  const TileOrigin origin = find_tile(arguments, program.grid_loops, group);
  run_steps<Real>(
      tile_of<Real>(program, program.in, program.out, program.spectrum, arguments, spectrum, origin, group),
      group, events);
}

template <class Real, class Program, int loops, class Group, class Fetching = Nothing>
WAVEFFT_INLINE void run_with_rendezvous(const Program& program, const PassArguments<loops>& all,
                                        const Group& group, const Fetching& after_fetching = {}) {
  const auto& arguments = all.pass;
  const TileOrigin origin = find_tile(arguments, program.grid_loops, at_its_tile(group, all.order));
  struct {
    const PortArguments& in;
    PortArguments out;  // a copy, which the member may change
    const void* const* tables;
  } ports{arguments.in, arguments.out, arguments.tables};
  auto tile =
      tile_of<Real>(program, program.in, program.out, program.spectrum, ports, all.spectrum, origin, group);
  Member<Group> member(all.rendezvous, all.order, group);
  const auto before_storing = [&]() WAVEFFT_LAMBDA {
    member.before_storing();
    if (member.has_met) return;
    tile.out.origin.offset += member.displacement();
    use_own_strides(all.rendezvous, ports.out);
  };
  const auto after_loading = [&]() WAVEFFT_LAMBDA { member.after_loading(); };
  run_steps<Real>(tile, group, events_of(after_fetching, after_loading, before_storing));
  member.after_storing(tile.out.array, origin);
}

}  // namespace wavefft::kernels
