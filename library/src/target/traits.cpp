#include "target/traits.h"

#include <array>

#include "architectures.inc"

namespace wavefft {

Traits amd_traits(std::string name) {
  Traits traits(amd_platform(), std::move(name));
  traits.wave_size = 64;
  traits.max_group_threads = 1024;
  traits.max_unit_threads = 2048;
  traits.group_shared_bytes = traits.unit_shared_bytes = 64 * kibibyte;
  traits.unit_registers = 128 * kibibyte;
  traits.max_thread_registers = 256;
  traits.max_grid_threads = UINT32_MAX;
  traits.single_lanes = traits.double_lanes = 64;
  return traits;
}

std::optional<Traits> known_traits(const std::string& architecture) {
  for (const auto describe : all_architectures) {
    if (Traits traits = describe(); traits.architecture == architecture) return traits;
  }
  return std::nullopt;
}

}  // namespace wavefft
