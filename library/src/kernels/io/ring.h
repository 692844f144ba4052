// A work array between fused passes, which has room for only a few slices of the batch at a time. Slice s
// takes slot s modulo their number, so the array stays in the cache. find_tile() in group.h steps back to the
// ring's start.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Ring : Part {
  static constexpr const char* name = "Ring";
  static constexpr Rules rules{false, Reuse::kept, true};

  struct Arguments {
    i64 slot_stride;
  };

  // The slices are the pass's outermost loop.
  template <class Launch>
  void set_up(Options& /*options*/, Arguments& arguments, Launch& launch) const {
    arguments.slot_stride = launch.outermost_stride;
  }
};

}  // namespace wavefft::kernels::parts
