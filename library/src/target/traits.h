// What the planner knows about a device. Each architecture that it knows is a file in architectures/.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "target/platform.h"
#include "target/weights.h"

namespace wavefft {

constexpr int kibibyte = 1024;
constexpr int64_t mebibyte = int64_t{1} << 20;

// A GPU reports its own counts and limits. The other defaults are for an architecture that has no file.
struct Traits : Platform {
  Traits(const Platform& platform, std::string name) : Platform(platform), architecture(std::move(name)) {}

  std::string architecture;  // such as "gfx942", "sm_90" or "host"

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
  // The longest butterflies that the compiler keeps in registers.
  int max_single_radix = 32;
  int max_double_radix = 25;

  // What one compute unit does in a clock. A lane is an arithmetic unit, and does one multiply-add.
  double memory_bytes_per_clock = 12;
  double single_lanes = 64;
  double double_lanes = 32;
  int bank_row_bytes = 128;  // one word from each bank of shared memory

  int sector_bytes = 32;  // the least that is fetched from device memory
  int line_bytes = 128;   // of the caches
  // How far ahead a work-group prefetches, where the device can. Much less hides little of the latency, and
  // much more is evicted before it is used.
  int64_t prefetch_bytes = int64_t{2500} * kibibyte;

  bool fusion_wins = false;             // whether fused passes have been measured to beat separate ones
  int64_t fused_bytes = 30 * mebibyte;  // how much of the last-level cache their arrays may fill

  Weights weights;
};

// What AMD's architectures have in common, with the sizes of CDNA.
Traits amd_traits(std::string name);

// The traits of an architecture, with no such device at hand.
std::optional<Traits> known_traits(const std::string& architecture);

}  // namespace wavefft
