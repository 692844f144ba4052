// What the planner knows about a device.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace wavefft {

enum class Vendor { host, amd, nvidia };

constexpr const char* backend_name(Vendor vendor) {
  return vendor == Vendor::amd ? "amd" : vendor == Vendor::nvidia ? "nvidia" : "host";
}

struct Traits {
  std::string architecture;  // "gfx942", "sm_90" or "host"
  Vendor vendor = Vendor::host;
  int wave_size = 1;
  int compute_units = 1;
  int max_group_threads = 1;
  int max_unit_threads = 1;
  int group_shared_bytes = 0;  // the most that one work-group may ask for
  int unit_shared_bytes = 0;
  int unit_registers = 0;  // of 32 bits
  int max_thread_registers = 0;
  int64_t max_grid_groups = INT32_MAX;
  int64_t max_grid_threads = INT64_MAX;
  // Throughput of one compute unit in one clock. The defaults are for a device that is not listed.
  double memory_bytes_per_clock = 12;
  double single_lanes = 64;
  double double_lanes = 32;
  // The longest butterflies that the device's compiler keeps in registers.
  int max_single_radix = 32;
  int max_double_radix = 25;
  // Whether to fuse passes through the last-level cache, and how much of it their arrays may fill.
  bool fuses = false;
  int64_t fused_bytes = int64_t{30} << 20;
  bool may_fuse = false;  // where that is measured to win
  bool instant = false;   // plans are for the general kernel
  // A plan keeps within the first if any plan does. A batch that would exceed the second is done in pieces.
  int64_t small_work_bytes = int64_t{1} << 20;
  int64_t most_work_bytes = int64_t{256} << 20;
};

// For plans that need no compile for a new length. On the host, all plans are such.
Traits instant_traits(Traits traits);

// The traits of "host", "gfx90a", "gfx942", "gfx1100" or "sm_90", with no such device at hand.
std::optional<Traits> known_traits(const std::string& architecture);

}  // namespace wavefft
