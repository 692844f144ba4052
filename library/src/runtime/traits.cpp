#include "runtime/traits.h"

#include <algorithm>
#include <array>

#include "kernels/general.h"

namespace wavefft {

Traits instant_traits(Traits traits) {
  if (traits.vendor == Vendor::host) return traits;
  traits.instant = true;
  traits.fuses = false;
  using namespace kernels::general;
  traits.max_group_threads =
      std::min(traits.max_group_threads, traits.vendor == Vendor::amd ? most_amd_threads : most_threads);
  traits.max_single_radix = longest_radix(traits.vendor == Vendor::amd, false);
  traits.max_double_radix = longest_radix(traits.vendor == Vendor::amd, true);
  return traits;
}

std::optional<Traits> known_traits(const std::string& architecture) {
  constexpr int kib = 1024;
  constexpr int64_t groups = INT32_MAX;
  constexpr int64_t amd_threads = UINT32_MAX;
  // clang-format off
  const std::array<Traits, 5> known{{
    //                          wave units   threads    shared memory        registers          grid           per clock
    {"host",    Vendor::host,     1,   1,    1,    1, 256 * kib, 256 * kib,         0,   0, groups, INT64_MAX,    4.0,   4,  4},
    {"gfx90a",  Vendor::amd,     64, 110, 1024, 2048,  64 * kib,  64 * kib, 128 * kib, 256, groups, amd_threads,  7.0,  64, 64},
    {"gfx942",  Vendor::amd,     64, 304, 1024, 2048,  64 * kib,  64 * kib, 128 * kib, 256, groups, amd_threads,  6.5,  64, 64},
    {"gfx1100", Vendor::amd,     32,  96, 1024, 1024,  64 * kib,  64 * kib,  96 * kib, 256, groups, amd_threads,  3.5,  64,  2},
    {"sm_90",   Vendor::nvidia,  32, 132, 1024, 2048, 227 * kib, 228 * kib,  64 * kib, 255, groups, INT64_MAX,   16.0, 128, 64, 64, 32, true, 25 * kib * kib},
  }};
  // clang-format on
  for (const Traits& traits : known) {
    if (traits.architecture == architecture) return traits;
  }
  return std::nullopt;
}

}  // namespace wavefft
