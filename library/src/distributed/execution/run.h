// One execution of a rank program: it overlaps each piece's travel with the computing of its neighbours.
#pragma once

#include <array>
#include <exception>
#include <map>
#include <vector>

#include "distributed/mpi/communicator.h"
#include "distributed/planning/local_plans.h"

namespace wavefft::distributed {

enum Activity { computing, packing, exchanging, activities };
// Where to store the seconds of each. If any is given, nothing overlaps.
using Timers = std::array<double*, activities>;

// What an execution uses on one device.
struct DeviceContext {
  Device* device = nullptr;
  Stream stream = nullptr, copy_stream = nullptr;
  std::array<char*, all_areas> areas{};
};

struct Run {
  const LocalPlans& plans;
  Communicator& communicator;
  void* const* in;
  void* const* out;
  Timers timers;
  const std::map<int, DeviceContext>& contexts;
};

// Returns when all is done. After a local failure it still sends and receives, so that no other rank hangs,
// and then gives that failure.
std::exception_ptr execute_program(const RankProgram& program, const Run& run);

}  // namespace wavefft::distributed
