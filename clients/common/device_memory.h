// Memory on whichever back end wavefft uses.
#pragma once

#include <cstring>
#include <memory>

#include "common/status.h"

namespace wavefft::client {

inline bool uses_gpu() {
  const char* backend = nullptr;
  require_success(wavefft_get_backend_name(&backend));
  return std::strcmp(backend, "host") != 0;
}

using DeviceMemory = std::unique_ptr<void, decltype(&wavefft_free)>;

inline DeviceMemory allocate_on_device(size_t bytes) {
  void* memory = nullptr;
  require_success(wavefft_malloc(&memory, bytes));
  return {memory, wavefft_free};
}

}  // namespace wavefft::client
