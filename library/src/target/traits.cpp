#include "target/traits.h"

#include <array>

#include "architectures.inc"
#include "support/error.h"

namespace wavefft {

Traits amd_traits(std::string name) {
  Traits traits(amd_platform(), std::move(name));
  traits.wave_size = 64;
  traits.max_group_threads = 1024;
  traits.max_unit_threads = 2048;
  traits.group_shared_bytes = traits.unit_shared_bytes = 64 * kibibyte;
  traits.shared_granule = 512;
  traits.unit_registers = 128 * kibibyte;
  traits.max_thread_registers = 256;
  traits.max_grid_threads = UINT32_MAX;
  traits.single_lanes = traits.double_lanes = 64;
  traits.fetch_bytes = 128;
  // The weights were fitted to a GPU that prefetches the next tile, and that fetches a quarter of a line.
  traits.weights.solitary_margin = 0.12;
  traits.weights.short_fetch_margin = 0.3;
  // A unit can fetch some ten times its share.
  traits.weights.idle_share = 0.5;
  return traits;
}

std::optional<Traits> known_traits(const std::string& architecture) {
  for (const auto describe : all_architectures) {
    if (Traits traits = describe(); traits.architecture == architecture) return traits;
  }
  return std::nullopt;
}

std::optional<Traits> nearest_traits(const std::string& architecture) {
  if (std::optional<Traits> known = known_traits(architecture)) return known;
  std::optional<Traits> nearest;
  for (const auto describe : all_architectures) {
    const Traits traits = describe();
    if (architecture.rfind(traits.family, 0) == 0 &&
        traits.family.size() > (nearest ? nearest->family.size() : 0))
      nearest = traits;
  }
  if (!nearest) return std::nullopt;
  nearest->architecture = architecture;
  // The members of a family differ in their registers, but none has fewer than this.
  nearest->unit_registers = 64 * kibibyte;
  nearest->max_double_radix = Traits(*nearest, "").max_double_radix;
  return nearest;
}

Traits borrowed_traits(const std::string& architecture, const Traits& real) {
  std::optional<Traits> traits = known_traits(architecture);
  require(traits && traits->vendor != Vendor::host, Fault::failure, "WAVEFFT_TRAITS is '", architecture,
          "', which is not a known GPU architecture");
  traits->reported = {traits->compute_units, traits->max_unit_threads, traits->unit_registers};
  // Residency is counted as on the other GPU, since the plans are to be like its own.
  const int reserved = traits->reserved_shared_bytes;
  static_cast<Platform&>(*traits) = real;
  traits->reserved_shared_bytes = reserved;
  for (int Traits::*limit : {&Traits::compute_units, &Traits::max_group_threads, &Traits::max_unit_threads,
                             &Traits::group_shared_bytes, &Traits::unit_shared_bytes, &Traits::unit_registers,
                             &Traits::max_thread_registers}) {
    (*traits).*limit = std::min((*traits).*limit, real.*limit);
  }
  traits->max_grid_groups = std::min(traits->max_grid_groups, real.max_grid_groups);
  traits->max_grid_threads = std::min(traits->max_grid_threads, real.max_grid_threads);
  for (double Traits::*speed :
       {&Traits::memory_bytes_per_clock, &Traits::memory_share, &Traits::single_lanes, &Traits::double_lanes})
    (*traits).*speed = real.*speed;
  traits->packs_singles = real.packs_singles;
  traits->wide_read_partner = real.wide_read_partner;
  // Runs are still chosen for the other GPU's fetches.
  const double short_fetch_margin = traits->weights.short_fetch_margin;
  traits->weights = real.weights;
  traits->weights.short_fetch_margin = short_fetch_margin;
  return *traits;
}

}  // namespace wavefft
