#include "device/hip/gpu_traits.h"

#include <algorithm>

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
  Traits traits = known_traits(architecture).value_or(Traits(build_platform, architecture));
  traits.wave_size = properties.warpSize;
  traits.max_group_threads = properties.maxThreadsPerBlock;
  traits.max_grid_groups = properties.maxGridSize[0];
#if defined(WAVEFFT_GPU_AMD)
  // On RDNA, whose waves have 32 lanes, HIP counts pairs of compute units.
  const int paired = properties.warpSize == 32 ? 2 : 1;
  traits.compute_units = properties.multiProcessorCount * paired;
  traits.max_unit_threads =
      std::max(properties.maxThreadsPerMultiProcessor / paired, traits.max_group_threads);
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
  traits.fused_bytes = fused_bytes_in(properties.l2CacheSize);
#endif
  return traits;
}

Traits borrowed_traits(const std::string& architecture, const Traits& real) {
  std::optional<Traits> traits = known_traits(architecture);
  require(traits && traits->vendor != Vendor::host, Fault::failure, "WAVEFFT_TRAITS is '", architecture,
          "', which is not a known GPU architecture");
  require(traits->max_group_threads <= real.max_group_threads &&
              traits->group_shared_bytes <= real.group_shared_bytes,
          Fault::failure, "WAVEFFT_TRAITS is ", architecture, ", whose work-groups may have ",
          traits->max_group_threads, " threads and ", traits->group_shared_bytes,
          " bytes of shared memory, but this GPU allows ", real.max_group_threads, " and ",
          real.group_shared_bytes);
  static_cast<Platform&>(*traits) = real;
  traits->max_grid_groups = std::min(traits->max_grid_groups, real.max_grid_groups);
  traits->max_grid_threads = std::min(traits->max_grid_threads, real.max_grid_threads);
  return *traits;
}

}  // namespace wavefft
