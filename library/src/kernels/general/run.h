// One work-group's whole part in a general kernel's FFT pass.
#pragma once

#include "kernels/fft/prefetch.h"
#include "kernels/fft/rendezvous.h"
#include "kernels/general/butterflies.h"
#include "kernels/general/common_steps.h"
#include "kernels/general/moves.h"
#include "kernels/general/short_steps.h"

namespace wavefft::kernels::general {

// AMD's compiler would keep it in vector registers.
WAVEFFT_INLINE TileOrigin in_scalar_registers(TileOrigin origin) {
  const auto move = [](i64& value) WAVEFFT_LAMBDA {
    const u64 low = same_in_wave(static_cast<u32>(value)), high = same_in_wave(static_cast<u32>(value >> 32));
    value = static_cast<i64>(high << 32 | low);
  };
  const auto move_all = [&](Place& place) WAVEFFT_LAMBDA {
    move(place.offset), move(place.position), move(place.frequency), move(place.second);
  };
  if (on_amd)
    move_all(origin.in), move_all(origin.out), move(origin.spectrum.offset), move(origin.spectrum.second);
  return origin;
}

// A work-group's turn at a slot, by a ticket. It waits only for earlier tickets, whose holders are running.
template <class Group>
struct Turn {
  const Group& group;
  u32* counters = nullptr;  // of the tickets that are taken, and of those that are done

  WAVEFFT_INLINE void* take(const Arguments& arguments) {
    const Slots& slots = arguments.program.slots;
    char* const slot =
        in_device_memory(static_cast<char*>(const_cast<void*>(arguments.all.pass.tables[slots.table]))) +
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

// `offsets` is the tile's origin, with no more than those. Returns false if it stores for a rendezvous that
// has given up.
template <class Real, int longest_radix, class Group>
WAVEFFT_INLINE bool run_step(const Arguments& arguments, int number, u32 tile, const TileOrigin& offsets,
                             Complex<Real>* cells, const Group& group, bool in_device_memory) {
  const Step& step = arguments.program.steps.items[number];
  TileOrigin origin{
      {offsets.in.offset}, {offsets.out.offset}, {}, {}, {offsets.limits[0], offsets.limits[1], no_limit}};
  if (step.has(Step::needs_places))
    origin = origin_of(arguments, keep_in_loop(static_cast<int>(tile)), group);
  bool has_met = true;
  if (arguments.program.meets != 0 && step.has(Step::stores)) {
    Member<Group> member(arguments.all.rendezvous, arguments.all.order, group);
    member.before_storing();
    has_met = member.has_met;
    origin.out.offset += member.displacement();
  }
  origin = in_scalar_registers(origin);
  const Context<Real> context{arguments, number, origin, cells, !has_met};
  if (!in_device_memory && is_common_step(context)) {
    // The host has one kernel in the place of all.
    constexpr bool stands_in = !on_gpu && longest_radix > long_radix;
    choose_common_radix<Real, 2, stands_in ? long_radix : longest_common_radix(longest_radix)>(context,
                                                                                               group);
  } else if (step.code == static_cast<int>(Code::butterflies)) {
    Butterflies<Real, longest_radix>::run(context, group);
  } else if (step.code == static_cast<int>(Code::moves)) {
    run_moves(context, group);
  } else {
    run_short_step(context, group);
  }
  return has_met;
}

template <class Real, int longest_radix, class Group>
WAVEFFT_INLINE void run_fft(const Arguments& given, const Group& group, bool in_device_memory) {
  const u32 tile = given.all.order.tile_of(group.index);
  const TileOrigin origin = in_scalar_registers(origin_of(given, tile, group));
  Turn<Group> turn{group};
  auto* const cells = static_cast<Complex<Real>*>(in_device_memory ? turn.take(given) : group.shared);
  bool has_met = true;
  WAVEFFT_NO_UNROLL
  for (int step = 0;; ++step) {
    has_met =
        run_step<Real, longest_radix>(read_afresh(given), step, tile, origin, cells, group, in_device_memory);
    const auto& [program, all] = read_afresh(given);
    if (step == 0 && all.order.prefetch.askers != 0)
      prefetch_later_tile<Real>(program.in.format, all, fixed::Count<grid_loops>{}, group);
    if (step == program.steps.size - 1) break;
    in_device_memory ? group.full_barrier() : group.barrier();
    if (step == 0 && program.meets != 0) Member<Group>(all.rendezvous, all.order, group).after_loading();
  }
  if (in_device_memory) turn.end();
  if (has_met) return;
  const auto& [program, all] = read_afresh(given);
  Member<Group> member(all.rendezvous, all.order, group);
  member.has_met = false;
  const OverflowingPort view{program.out};
  member.after_storing(Array<Real, OverflowingPort>{view, all.pass.out}, origin);
}

}  // namespace wavefft::kernels::general
