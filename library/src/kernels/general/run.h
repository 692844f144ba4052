// One work-group's whole part in a general kernel.
#pragma once

#include "kernels/fft/prefetch.h"
#include "kernels/fft/rendezvous.h"
#include "kernels/general/butterflies.h"
#include "kernels/general/short_steps.h"
#include "kernels/transpose/pass.h"

namespace wavefft::kernels::general {

template <class Group>
WAVEFFT_INLINE TileOrigin find_tile(const Arguments& arguments, const Group& group) {
  const auto& pass = arguments.all.pass;
  const int loops = arguments.program.grid_loops;
  const Group numbered = at_its_tile(group, arguments.all.order);
  if (loops <= grid_loops) return kernels::find_tile(pass, loops, numbered);
  const struct {
    const PortArguments &in, &out;
    const GridLoop* grid;
  } longer{pass.in, pass.out,
           in_constant_memory(static_cast<const GridLoop*>(pass.tables[arguments.program.grid_table]))};
  return kernels::find_tile(longer, loops, numbered);
}

// A work-group's turn at a slot, by a ticket. It waits only for earlier tickets, whose holders are running.
template <class Group>
struct Turn {
  const Group& group;
  u32* counters = nullptr;  // of the tickets that are taken, and of those that are done

  WAVEFFT_INLINE void* take(const Arguments& arguments) {
    const Slots& slots = arguments.program.slots;
    char* const slot = in_device_memory(static_cast<char*>(const_cast<void*>(arguments.all.pass.tables[slots.table]))) +
                       u64{group.index % slots.count} * slots.bytes;
    counters = reinterpret_cast<u32*>(slot);
    if (group.leads()) wait_for(counters + 1, take_next(counters));
    group.full_barrier();
    return slot + Slots::counter_bytes;
  }

  WAVEFFT_INLINE void end() const {
    finish_stores();
    group.full_barrier();
    if (group.leads()) signal(counters + 1);
  }
};

template <class Real, int longest_radix, class Group>
WAVEFFT_INLINE void run_fft(const Arguments& arguments, const Group& group, bool in_device_memory) {
  const Program& program = arguments.program;
  const auto& all = arguments.all;
  const TileOrigin origin = find_tile(arguments, group);
  Turn<Group> turn{group};
  auto* const cells = static_cast<Complex<Real>*>(in_device_memory ? turn.take(arguments) : group.shared);
  const auto member = [&]() WAVEFFT_LAMBDA { return Member<Group>(all.rendezvous, all.order, group); };
  bool has_met = true;
  WAVEFFT_NO_UNROLL
  for (int i = 0; i < program.steps.size; ++i) {
    const Step step = program.steps.items[i];
    PortArguments out = all.pass.out;
    Place out_start = origin.out;
    if (program.meets != 0 && step.stores) {
      Member<Group> storing = member();
      storing.before_storing();
      storing.aim(out, out_start);
      has_met = storing.has_met;
    }
    if (step.code == static_cast<u32>(Code::butterflies)) {
      const DirectPort in_view{program.in}, out_view{program.out};
      ButterflyStep<Real, longest_radix>{arguments,
                                         step,
                                         origin,
                                         {{in_view, all.pass.in}, origin.in, all.pass.tables},
                                         {{out_view, out}, out_start, all.pass.tables},
                                         cells}
          .run(group);
    } else {
      ShortSteps<Real, Group>{arguments, step, origin, out, out_start, cells, group}.run();
    }
    if (step.loads) prefetch_later_tile<Real>(program.in.format, all, program.grid_loops, group);
    if (step.stores) break;
    in_device_memory ? group.full_barrier() : group.barrier();
    if (program.meets != 0 && step.loads) member().after_loading();
  }
  if (in_device_memory) turn.end();
  if (has_met) return;
  Member<Group> given_up = member();
  given_up.has_met = false;
  const DirectPort view{program.out};
  given_up.after_storing(Array<Real, DirectPort>{view, all.pass.out}, origin);
}

template <class View, int burst_>
struct AnyTranspose : TransposeShape {
  static constexpr int burst = burst_;
  View in, out;
};

template <class T, class Group>
WAVEFFT_INLINE void run_transpose(const Arguments& arguments, const Group& group) {
  const Program& program = arguments.program;
  const TileOrigin origin = find_tile(arguments, group);
  const auto run = [&](auto transpose)
                       WAVEFFT_LAMBDA { kernels::run_transpose<T>(transpose, arguments.all.pass, origin, group); };
  if (program.in.format == Format::native && program.out.format == Format::native) {
    run(AnyTranspose<PlainPort, sizeof(T) == 16 ? 4 : 8>{program.transpose, {program.in}, {program.out}});
  } else {
    run(AnyTranspose<Widest<>, 4>{program.transpose, {program.in}, {program.out}});
  }
}

}  // namespace wavefft::kernels::general
