// What the planner knows about a device. Each architecture that it knows is a file in architectures/.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "support/numbers.h"
#include "target/platform.h"
#include "target/weights.h"

namespace wavefft {

constexpr int kibibyte = 1024;
constexpr int64_t mebibyte = int64_t{1} << 20;

// A GPU reports its own counts and limits. The other defaults are for an architecture that has no file.
struct Traits : Platform {
  Traits(const Platform& platform, std::string name) : Platform(platform), architecture(std::move(name)) {}

  std::string architecture;  // such as "gfx942", "sm_90" or "host"
  // If not empty, it stands in for architectures with no file whose names start so. The longest match wins.
  std::string family;

  int wave_size = 1;
  int compute_units = 1;
  int max_group_threads = 1;
  int max_unit_threads = 1;
  int group_shared_bytes = 0;  // the most that one work-group may ask for
  int unit_shared_bytes = 0;
  int shared_granule = 1;  // a work-group's shared memory is rounded up to this
  int unit_registers = 0;  // of 32 bits
  int max_thread_registers = 0;
  // The part of a unit's registers that a tile may fill. Addresses, twiddles and arithmetic need the rest.
  double held_share = 0.5;
  // The registers that a held tile's long burst takes, over those of its values.
  double burst_inflation = 1.5;
  int64_t max_grid_groups = INT32_MAX;
  int64_t max_grid_threads = INT64_MAX;
  // The longest butterflies that the compiler keeps in registers. One that hoards them needs an Instinct
  // card's accumulation registers for a general kernel with more.
  int max_single_radix = 32;
  int max_double_radix = hoards_registers ? 16 : 25;

  // What one compute unit does in a clock. A lane is an arithmetic unit, and does one multiply-add.
  double memory_bytes_per_clock = 12;
  // The part of that which this card's memory delivers. Its caches are as fast as the fastest card's.
  double memory_share = 1;
  double single_lanes = 64;
  double double_lanes = 32;
  bool packs_singles = false;  // whether one instruction serves both parts of a complex float
  int bank_row_bytes = 128;    // one word from each bank of shared memory
  // When threads read 16 bytes each, four neighbours are served together with the four whose indices differ
  // in these bits.
  int wide_read_partner = 4;

  int sector_bytes = 32;      // the least that is written to device memory
  int fetch_bytes = 32;       // the least that is read from it
  int line_bytes = 128;       // of the caches
  int die_units = INT32_MAX;  // how many compute units share a second-level cache
  // Whether these two pay is left to measure effort: a cache beyond the second level, and strides whose
  // multiples crowd the channels of memory. Each is 0 if there is none.
  int64_t outer_cache_bytes = 0;
  int channel_bytes = 0;
  int rendezvous_polls = 2048;  // some milliseconds, after which a set gives up waiting
  // How far ahead a work-group prefetches, where the device can. Much less hides little of the latency, and
  // much more is evicted before it is used.
  int64_t prefetch_bytes = int64_t{3000} * kibibyte;
  int prefetch_run_bytes = 2048;  // the runs that neighbouring tiles of columns ask for together

  bool fusion_wins = false;             // whether fused passes have been measured to beat separate ones
  int64_t fused_bytes = 30 * mebibyte;  // how much of the last-level cache their arrays may fill

  Weights weights;

  // Version 1 of the cache's keys has these three as the runtime reports them. They are here if that differs.
  struct Reported {
    int compute_units, max_unit_threads, unit_registers;
  };
  std::optional<Reported> reported;

  [[nodiscard]] int max_radix(bool is_double) const {
    return is_double ? max_double_radix : max_single_radix;
  }
  // As on a Radeon, where they and not memory set the pace.
  [[nodiscard]] bool has_slow_doubles() const { return 8 * double_lanes <= single_lanes; }
  [[nodiscard]] int dies() const { return 1 + (compute_units - 1) / die_units; }
  // What a work-group that asks for this much takes of its unit's shared memory.
  [[nodiscard]] int shared_taken(int bytes) const {
    return round_up(std::max(1, bytes + reserved_shared_bytes), shared_granule);
  }
};

// What the size of its last-level cache tells of an NVIDIA GPU. Fused passes may fill half of it. A Hopper
// with all 60 MiB also has all its stacks of memory, and the faster kind.
inline void set_last_cache(Traits& traits, int64_t bytes) {
  traits.fused_bytes = std::min(30 * mebibyte, bytes / 2);
  if (bytes >= 60 * mebibyte) traits.memory_share = 1;
}

// What AMD's architectures have in common, with the sizes of CDNA.
Traits amd_traits(std::string name);

// The traits of an architecture, with no such device at hand.
std::optional<Traits> known_traits(const std::string& architecture);
// The same, but for one with no file they are those of its family, if it has one.
std::optional<Traits> nearest_traits(const std::string& architecture);

// Another architecture's traits, for a GPU with the `real` ones. Each limit is the smaller of the two, and
// the speeds are the real GPU's.
Traits borrowed_traits(const std::string& architecture, const Traits& real);

}  // namespace wavefft
