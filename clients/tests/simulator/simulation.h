// What the tests of plans for a GPU's traits share.
#pragma once

#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "common/recording_device.h"
#include "simulated_device.h"
#include "support/environment.h"

namespace wavefft::test {

inline bool is_quick() { return variable("WAVEFFT_TEST_SCOPE") == "quick"; }

// A simulated GPU that is the current device for as long as it lives.
struct Simulation {
  SimulatedDevice device;
  UsingDevice scope{device};
};

// With less shared memory, small problems hold their tiles in registers, as large ones do.
inline Traits holding(Traits traits, int shared_bytes) {
  traits.group_shared_bytes = traits.unit_shared_bytes = shared_bytes;
  return traits;
}

// With no tiles in registers either, they take several passes.
inline Traits with_shared_bytes(Traits traits, int bytes) {
  traits.held_share = 0;
  return holding(traits, bytes);
}

// A device so small that it fuses the passes of small problems.
inline Traits fusing(Traits traits, int shared_bytes, int fused_bytes) {
  traits = with_shared_bytes(traits, shared_bytes);
  traits.unit_shared_bytes *= 8;
  traits.compute_units = 1;
  traits.memory_bytes_per_clock = 0.5;
  traits.fusion_wins = true;
  traits.fused_bytes = fused_bytes;
  return traits;
}

// A test for each of some architectures.
class ForArchitecture : public testing::TestWithParam<const char*> {
 public:
  static Traits traits() { return known_traits(GetParam()).value(); }
  static std::string name(const testing::TestParamInfo<const char*>& info) { return info.param; }
};

}  // namespace wavefft::test
