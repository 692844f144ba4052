// Checks the pointers that an execution over fields is given, and keeps them.
#pragma once

#include <map>

#include "distributed/execution/call.h"
#include "distributed/planning/rank_program.h"
#include "problem/overlap.h"

namespace wavefft::distributed {

class BrickBuffers {
 public:
  // `work_bytes` is by device.
  BrickBuffers(const Distribution& own, const Field& spectrum, std::map<int, size_t> work_bytes);

  // It allocates nothing.
  void take(const Call& call);
  // For an address that is not in work memory. Only a planar side has a second plane.
  [[nodiscard]] char* pointer(const Address& address, int plane = 0) const;
  [[nodiscard]] double* energies() const { return reinterpret_cast<double*>(pointer({Buffer::energies})); }

 private:
  struct Needed {
    Buffer role;
    size_t brick, slot;
    std::string name;
    const SideArray* array;
  };

  [[nodiscard]] bool is_in_buffer(bool is_input) const { return is_input || own_.problem.in_place; }
  [[nodiscard]] size_t& first_slot(Buffer role) { return first_slots_.at(static_cast<size_t>(role)); }
  void add_side(bool is_input);
  void add_side_array(const SideArray& array, const Field& field, Layout Brick::*layout);

  const Distribution& own_;
  std::map<int, size_t> work_bytes_;
  std::vector<SideArray> side_arrays_ = side_arrays(own_.problem);
  std::vector<Needed> needed_;
  DisjointArrays arrays_;
  std::vector<const void*> pointers_;  // a slot for each plane of each brick of each buffer
  std::array<size_t, static_cast<size_t>(Buffer::energies) + 1> first_slots_{};
};

}  // namespace wavefft::distributed
