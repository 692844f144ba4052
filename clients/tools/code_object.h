#pragma once

#include <cstdint>
#include <string>

#include "cache/kernel_cache.h"
#include "device/device.h"

namespace wavefft::client {

// What a compiled kernel needs of the hardware.
struct Resources {
  int64_t registers = 0;     // of one thread; on AMD, the vector ones
  int64_t accumulators = 0;  // those among them that are CDNA's accumulation registers
  int64_t scalar_registers = 0;
  int64_t private_bytes = 0;  // of one thread: spills, and arrays indexed at run time
  bool dynamic_stack = false;
  int64_t static_shared_bytes = 0;
  int64_t launch_bound = 0;  // the most threads that a work-group may have; 0 if it is not stated
  int64_t instructions = 0;  // in a cubin, where all have one size
};

// Reads an AMD code object, or a cubin of one kernel. Throws if something is missing from it.
Resources read_resources(const CompiledKernel& kernel);

// The rules that a kernel breaks, in words, or nothing.
std::string broken_rules(const Resources& resources, const KernelSpec& spec, const Traits& traits,
                         bool calls_pointers);

}  // namespace wavefft::client
