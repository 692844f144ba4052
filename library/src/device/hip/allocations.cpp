#include "device/hip/allocations.h"

#if defined(WAVEFFT_GPU_NVIDIA)
#include <cuda.h>
#endif

#include "device/hip/calls.h"

namespace wavefft {
namespace {

enum class Attribute { number, device };

std::optional<uint64_t> attribute_of(const void* memory, Attribute which) noexcept {
  uint64_t value = 0;  // the runtime may write only its lower half
#if defined(WAVEFFT_GPU_AMD)
  const bool known = succeeded(hipPointerGetAttribute(
      &value,
      which == Attribute::number ? HIP_POINTER_ATTRIBUTE_BUFFER_ID : HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
      const_cast<void*>(memory)));
#else
  static auto* const ask = driver_function<decltype(cuPointerGetAttribute)>("cuPointerGetAttribute");
  const bool known = ask != nullptr && ask(&value,
                                           which == Attribute::number ? CU_POINTER_ATTRIBUTE_BUFFER_ID
                                                                      : CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
                                           reinterpret_cast<CUdeviceptr>(memory)) == CUDA_SUCCESS;
#endif
  return known ? std::optional(value) : std::nullopt;
}

}  // namespace

std::optional<int> device_of_allocation(const void* memory) {
  const std::optional<uint64_t> device = attribute_of(memory, Attribute::device);
  return device ? std::optional(static_cast<int>(*device)) : std::nullopt;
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
