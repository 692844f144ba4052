// What follows from a vendor's compiler and driver, whichever of its architectures is in use.
#pragma once

namespace wavefft {

enum class Vendor { host, amd, nvidia };

struct Platform {
  Vendor vendor = Vendor::host;
  const char* backend_name = "";
  // A work-group is one thread of the CPU. Its work does not overlap with another's, and it never runs out of
  // registers.
  bool is_serial = false;
  bool calls_pointers = true;  // whether a kernel can call a function that another module has compiled
  // The compiler takes far more registers than it needs, and spills rather than give them up.
  bool hoards_registers = false;
  int reserved_shared_bytes = 0;  // what each work-group takes beyond the shared memory that it asks for
  // The first-level cache is what work-groups leave of a unit's shared memory.
  bool cache_shares_memory = false;
  bool prefetches = false;  // whether a kernel can have the last-level cache fetch a run, without waiting
};

constexpr Platform host_platform() {
  Platform platform{Vendor::host, "host"};
  platform.is_serial = true;
  return platform;
}

constexpr Platform amd_platform() {
  Platform platform{Vendor::amd, "amd"};
  platform.hoards_registers = true;
  return platform;
}

constexpr Platform nvidia_platform() {
  Platform platform{Vendor::nvidia, "nvidia"};
  platform.calls_pointers = false;
  platform.reserved_shared_bytes = 1024;
  platform.cache_shares_memory = true;
  platform.prefetches = true;
  return platform;
}

}  // namespace wavefft
