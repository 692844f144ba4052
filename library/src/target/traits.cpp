#include "target/traits.h"

#include <array>

#include "architectures.inc"

namespace wavefft {

std::optional<Traits> known_traits(const std::string& architecture) {
  for (const auto describe : all_architectures) {
    if (Traits traits = describe(); traits.architecture == architecture) return traits;
  }
  return std::nullopt;
}

}  // namespace wavefft
