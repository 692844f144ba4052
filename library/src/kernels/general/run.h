// One work-group's whole part in a general kernel.
#pragma once

#include "kernels/fft/prefetch.h"
#include "kernels/fft/rendezvous.h"
#include "kernels/general/butterflies.h"
#include "kernels/general/short_steps.h"
#include "kernels/transpose/pass.h"

namespace wavefft::kernels::general {

// AMD's compiler would keep it in vector registers.
WAVEFFT_INLINE TileOrigin in_scalar_registers(TileOrigin origin) {
  const auto move = [](i64& value) WAVEFFT_LAMBDA {
    const u64 low = same_in_wave(static_cast<u32>(value)), high = same_in_wave(static_cast<u32>(value >> 32));
    value = static_cast<i64>(high << 32 | low);
  };
  const auto move_all = [&](Place& place) WAVEFFT_LAMBDA {
    move(place.offset), move(place.position), move(place.frequency), move(place.overflow);
  };
  if (on_amd) move_all(origin.in), move_all(origin.out), move(origin.spectrum);
  return origin;
}

template <class Group>
WAVEFFT_INLINE TileOrigin find_tile(const Arguments& arguments, const Group& group) {
  const auto& pass = arguments.all.pass;
  const int loops = arguments.program.grid_loops;
  const Group numbered = at_its_tile(group, arguments.all.order);
  if (loops <= 2) return kernels::find_tile(pass, fixed::Count<2>{}, numbered);
  if (loops <= grid_loops) return kernels::find_tile(pass, fixed::Count<grid_loops>{}, numbered);
  const struct {
    const PortArguments &in, &out;
    const GridLoop* grid;
  } longer{pass.in, pass.out,
           in_constant_memory(static_cast<const GridLoop*>(pass.tables[arguments.program.grid_table]))};
  return kernels::find_tile(longer, fixed::Count<max_grid_loops>{}, numbered);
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

// Returns false if it stores for a rendezvous that has given up.
template <class Real, int longest_radix, class Group>
WAVEFFT_INLINE bool run_step(const Arguments& arguments, int index, const TileOrigin& origin, Complex<Real>* cells,
                             const Group& group) {
  const Program& program = arguments.program;
  const auto& all = arguments.all;
  const Step step = program.steps.items[index];
  Target target{origin.out};
  if (program.meets != 0 && step.stores) {
    Member<Group> member(all.rendezvous, all.order, group);
    member.before_storing();
    target.is_own_place = !member.has_met;
    target.start.offset += member.displacement();
  }
  if (step.code == static_cast<u32>(Code::butterflies)) {
    ButterflyStep<Real, longest_radix>::run(arguments, index, origin, target, cells, group);
  } else {
    ShortSteps<Real, Group>{arguments, step, origin, target, cells, group}.run();
  }
  return !target.is_own_place;
}

template <class Real, int longest_radix, class Group>
WAVEFFT_INLINE void run_fft(const Arguments& given, const Group& group, bool in_device_memory) {
  const TileOrigin origin = in_scalar_registers(find_tile(given, group));
  Turn<Group> turn{group};
  auto* const cells = static_cast<Complex<Real>*>(in_device_memory ? turn.take(given) : group.shared);
  bool has_met = true;
  WAVEFFT_NO_UNROLL
  for (int step = 0;; ++step) {
    has_met = run_step<Real, longest_radix>(read_afresh(given), step, origin, cells, group);
    const auto& [program, all] = read_afresh(given);
    if (step == 0) prefetch_later_tile<Real>(program.in.format, all, fixed::Count<grid_loops>{}, group);
    if (step == program.steps.size - 1) break;
    in_device_memory ? group.full_barrier() : group.barrier();
    if (step == 0 && program.meets != 0) Member<Group>(all.rendezvous, all.order, group).after_loading();
  }
  if (in_device_memory) turn.end();
  if (has_met) return;
  const auto& [program, all] = read_afresh(given);
  Member<Group> member(all.rendezvous, all.order, group);
  member.has_met = false;
  const DirectPort view{program.out};
  member.after_storing(Array<Real, DirectPort>{view, all.pass.out}, origin);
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
