#include "device/hip/gpu_traits.h"

#include <algorithm>

#include "support/environment.h"
#include "support/error.h"

namespace wavefft {

std::string compile_target(const hipDeviceProp_t& properties) {
#if defined(WAVEFFT_GPU_AMD)
  return properties.gcnArchName;
#else
  return concat("sm_", properties.major, properties.minor);
#endif
}

Traits gpu_traits(const hipDeviceProp_t& properties) {
  const std::string target = compile_target(properties);
  const std::string architecture = target.substr(0, target.find(':'));
  Traits traits = nearest_traits(architecture).value_or(Traits(build_platform, architecture));
  traits.wave_size = properties.warpSize;
  traits.max_group_threads = properties.maxThreadsPerBlock;
  traits.max_grid_groups = properties.maxGridSize[0];
#if defined(WAVEFFT_GPU_AMD)
  const auto counted = [&](int units_in_one, int registers) {
    return Traits::Reported{
        properties.multiProcessorCount * units_in_one,
        std::max(properties.maxThreadsPerMultiProcessor / units_in_one, traits.max_group_threads), registers};
  };
  const bool is_in_version_1 =
      architecture == "gfx90a" || architecture == "gfx942" || architecture == "gfx1100";
  traits.reported = counted(properties.warpSize == 32 ? 2 : 1,
                            is_in_version_1 ? traits.unit_registers : properties.regsPerBlock);
  // On RDNA, whose waves have 32 lanes, HIP counts pairs of compute units unless it is told not to pair them.
  const bool paired = properties.warpSize == 32 && architecture.rfind("gfx125", 0) != 0 &&
                      variable("GPU_ENABLE_WGP_MODE") != "0";
  const Traits::Reported counts = counted(paired ? 2 : 1, 0);
  traits.compute_units = counts.compute_units;
  traits.max_unit_threads = counts.max_unit_threads;
  traits.group_shared_bytes = static_cast<int>(properties.sharedMemPerBlock);
  traits.unit_shared_bytes = traits.group_shared_bytes;
  if (traits.unit_registers == 0) traits.unit_registers = properties.regsPerBlock;
  traits.max_thread_registers = 256;
  traits.max_grid_threads = UINT32_MAX;
#else
  traits.compute_units = properties.multiProcessorCount;
  traits.max_unit_threads = properties.maxThreadsPerMultiProcessor;
  traits.group_shared_bytes = static_cast<int>(properties.sharedMemPerBlockOptin);
  traits.unit_shared_bytes = static_cast<int>(properties.sharedMemPerMultiprocessor);
  traits.unit_registers = properties.regsPerMultiprocessor;
  traits.max_thread_registers = 255;
  set_last_cache(traits, properties.l2CacheSize);
#endif
  return traits;
}

}  // namespace wavefft
