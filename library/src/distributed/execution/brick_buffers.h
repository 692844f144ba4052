// The checks of the pointers that an execution over fields is given.
#pragma once

#include <map>

#include "distributed/geometry/field.h"
#include "plan/loans.h"
#include "problem/overlap.h"

namespace wavefft::distributed {

class BrickBuffers {
 public:
  // `work_bytes` is by device.
  BrickBuffers(const Distribution& own, std::map<int, size_t> work_bytes);

  // For one thread at a time. It allocates nothing.
  void check(void* const* in, void* const* out, const Loans& loans);

 private:
  [[nodiscard]] const char* buffers_name(bool is_input) const {
    return is_input || own_.in_place ? "in_buffer" : "out_buffer";
  }
  [[nodiscard]] size_t first_pointer(bool is_input) const {
    return is_input || own_.in_place ? 0 : own_.in.size();
  }

  const Distribution& own_;
  std::map<int, size_t> work_bytes_;
  DisjointArrays arrays_;
  std::vector<const void*> pointers_;  // of the bricks, and then of the work buffers
};

}  // namespace wavefft::distributed
