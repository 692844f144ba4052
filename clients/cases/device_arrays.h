// A case's arrays and signals, for the kernels that fill and compare them on the device.
#pragma once

#include "cases/plan.h"
#include "common/device_memory.h"
#include "common/device_reduce.h"

namespace wavefft::client {

inline bool fits_device_array(const Case& problem) { return problem.dimensions.size() <= 4; }

// The elements of an array. Both sides of a transpose have the input's coordinates.
DeviceArray device_array(const Case& problem, Role role, const Planes& planes);

// An input whose transform is known at any size, and that transform. For FFTs that are not extended.
struct KnownTones {
  Pattern input, output;
};
KnownTones known_tones(const Case& problem);

// It is Hermitian for a real inverse that is not extended.
Pattern random_input(const Case& problem);

}  // namespace wavefft::client
