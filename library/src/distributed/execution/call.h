// What an execution over fields is given.
#pragma once

#include <array>
#include <map>

#include "engine/executable.h"

namespace wavefft::distributed {

enum Activity { computing, packing, exchanging, activities };
// Where to store the seconds of each. If any is given, nothing overlaps.
using Timers = std::array<double*, activities>;

// Its `arrays` are those of the first brick.
struct FieldOptions : ExecutionOptions {
  Loans loans = {};
  Timers timers = {};
  std::map<std::pair<Buffer, size_t>, const void*> later_arrays = {};  // by their brick

  [[nodiscard]] const void* array(Buffer role, size_t brick) const {
    if (brick == 0) return arrays[role];
    const auto found = later_arrays.find({role, brick});
    return found != later_arrays.end() ? found->second : nullptr;
  }
};

struct Call {
  void* const* in;
  void* const* out;
  const FieldOptions& options;
};

}  // namespace wavefft::distributed
