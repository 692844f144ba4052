#pragma once

#include "device/device.h"

namespace wavefft {

// The calling thread's current GPU, or null if the machine has none. Throws if it has one that does not work.
Device* current_gpu();
// On a machine that has one.
Device& gpu_at(int ordinal);

}  // namespace wavefft
