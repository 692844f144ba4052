#include "device/hip/allocations.h"

#if defined(WAVEFFT_GPU_NVIDIA)
#include <cuda.h>
#endif

#include <array>

#include "device/hip/calls.h"

namespace wavefft {
namespace {

enum Attribute { number, owner, type, is_managed };

#if defined(WAVEFFT_GPU_AMD)
constexpr std::array attributes{HIP_POINTER_ATTRIBUTE_BUFFER_ID, HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, HIP_POINTER_ATTRIBUTE_IS_MANAGED};
constexpr uint64_t host_type = hipMemoryTypeHost;
#else
constexpr std::array attributes{CU_POINTER_ATTRIBUTE_BUFFER_ID, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED};
constexpr uint64_t host_type = CU_MEMORYTYPE_HOST;
#endif

std::optional<uint64_t> attribute_of(const void* memory, Attribute which) noexcept {
  uint64_t value = 0;  // the runtime may write only its lower half
#if defined(WAVEFFT_GPU_AMD)
  const bool known = succeeded(hipPointerGetAttribute(&value, attributes[which], const_cast<void*>(memory)));
#else
  static auto* const ask = driver_function<decltype(cuPointerGetAttribute)>("cuPointerGetAttribute");
  const bool known =
      ask != nullptr && ask(&value, attributes[which], reinterpret_cast<CUdeviceptr>(memory)) == CUDA_SUCCESS;
#endif
  return known ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<int> device_of_allocation(const void* memory) {
  const std::optional<uint64_t> device = attribute_of(memory, Attribute::owner);
  return device ? std::optional(static_cast<int>(*device)) : std::nullopt;
}

// Some runtimes give a type even to memory that they do not know, but none gives it a number.
Memory kind_of_memory(const void* memory) {
  if (memory == nullptr || attribute_of(memory, Attribute::number).value_or(0) == 0) return Memory::pageable;
  if (attribute_of(memory, Attribute::is_managed).value_or(0) != 0) return Memory::managed;
  return attribute_of(memory, Attribute::type) == host_type ? Memory::pinned : Memory::device;
}

uint64_t ResetWatch::arm() {
  generation();
  const std::lock_guard lock(mutex_);
  if (sentinel_ == nullptr) {
    check(hipMalloc(&sentinel_, 1), "allocate a byte on the GPU");
    number_ = attribute_of(sentinel_, Attribute::number);
  }
  return generation_;
}

uint64_t ResetWatch::generation() noexcept {
  const std::lock_guard lock(mutex_);
  if (sentinel_ != nullptr && attribute_of(sentinel_, Attribute::number) != number_) {
    sentinel_ = nullptr;
    ++generation_;
  }
  return generation_;
}

}  // namespace wavefft
