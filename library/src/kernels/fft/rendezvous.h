// A pass in place that puts the two digits of a split axis in order. Its tiles fall into small sets, each of
// which writes just the addresses that it reads. So a member may store once all members have loaded.
//
// A GPU need not run a whole set at once, so nobody waits for ever. A set whose patience runs out stores each
// tile in its own place, over its own input, and its last member then moves the entries to where they belong.
// docs/internals/rendezvous.md says why that is safe.
#pragma once

#include "kernels/group.h"
#include "kernels/io/array.h"

namespace wavefft::kernels {

constexpr int most_members = 16;

// Gives the output the strides with which a tile is stored over its own input.
WAVEFFT_INLINE void use_own_strides(const Rendezvous& plan, PortArguments& out) {
  WAVEFFT_UNROLL
  for (int axis = 0; axis < tile_axes; ++axis) out.strides[axis].offset = plan.own_strides[axis];
}

// One work-group's part in a rendezvous.
template <class Group>
struct Member {
  const Rendezvous& plan;
  const Group& group;
  u32 members, index;
  u32* counters;  // of the set's members that have loaded, and of those that have stored in their own place
  bool has_met = true;

  WAVEFFT_INLINE Member(const Rendezvous& rendezvous, const TileOrder& order, const Group& work_group)
      : plan(rendezvous), group(work_group), members(order.for_sets.fast.value) {
    const u32 number = order.number_of(group.index), set = order.for_sets.fast.quotient(number);
    index = number - set * members;
    counters = plan.counters + 2 * u64{set};
  }

  WAVEFFT_INLINE void after_loading() const {
    if (group.leads()) take_next(counters);
  }

  WAVEFFT_INLINE void before_storing() { has_met = meet(); }

  // From where its tile belongs to where it is to be stored.
  [[nodiscard]] WAVEFFT_INLINE i64 displacement() const {
    return has_met ? 0 : index * (plan.own_member_stride - plan.member_stride);
  }

  template <class Array>
  WAVEFFT_INLINE void after_storing(const Array& array, const TileOrigin& origin) const {
    if (has_met) return;
    auto* const is_last = static_cast<u32*>(group.shared);
    finish_stores();
    group.full_barrier();
    if (group.leads()) *is_last = signal_and_count(counters + 1) == members - 1 ? 1 : 0;
    group.full_barrier();
    if (*is_last != 0) put_in_order(array, origin);
  }

 private:
  static constexpr u32 given_up = 1U << 31;

  // Every wave polls for itself, since a tile may leave no shared memory to post the answer in. They all get
  // the same one, since `given_up` is set only while the count is short.
  [[nodiscard]] WAVEFFT_INLINE bool meet() const {
    const u32 patience = on_gpu || plan.patience < 16 ? plan.patience : 16;  // a CPU's polls are slow
    for (u32 polls = 0;; ++polls) {
      const u32 seen = same_in_wave(peek(counters));
      if (seen >= members) return seen < given_up;
      if (polls >= patience) replace(counters, seen, seen | given_up);
      if (!pause()) return true;
    }
  }

  // Each thread rotates whole cycles of the transposition, so this needs no memory and no barrier.
  template <class Array>
  WAVEFFT_INLINE void put_in_order(const Array& array, const TileOrigin& origin) const {
    const auto destination = [&](u32 entry)
                                 WAVEFFT_LAMBDA { return entry % plan.cols * plan.rows + entry / plan.cols; };
    for (u32 round = 0;; ++round) {
      auto first = static_cast<u32>(group.item(round).rest());
      i64 offset = origin.out.offset - index * plan.member_stride;
      bool inside = true;
      WAVEFFT_UNROLL
      for (int axis = 0; axis < tile_axes; ++axis) {
        const u32 along = first % plan.extents[axis];
        first /= plan.extents[axis];
        offset += along * plan.own_strides[axis];
        if (axis >= max_transformed_axes) inside &= along < origin.limits[axis - max_transformed_axes];
      }
      if (first >= plan.rows * plan.cols) return;
      u32 entry = destination(first);
      while (entry > first) entry = destination(entry);
      if (!inside || entry != first) continue;  // a cycle is rotated from its least entry
      auto carried = array.load(Path<false>{}, offset + first * plan.entry_stride);
      do {
        entry = destination(entry);
        const auto displaced = array.load(Path<false>{}, offset + entry * plan.entry_stride);
        array.store(Path<false>{}, offset + entry * plan.entry_stride, carried);
        carried = displaced;
      } while (entry != first);
    }
  }
};

}  // namespace wavefft::kernels
