#include "api/common/boundary.h"
#include "device/device.h"

using namespace wavefft;

rocfft_status wavefft_get_backend_name(const char** name) {
  return guarded(__func__, [&] {
    *not_null(name, "name") = nullptr;
    *name = current_device().traits().backend_name;
  });
}

rocfft_status wavefft_get_device_name(const char** name) {
  return guarded(__func__, [&] {
    *not_null(name, "name") = nullptr;
    *name = current_device().name().c_str();
  });
}

rocfft_status wavefft_select_device(int device) {
  return guarded(__func__, [&] {
    if (device == wavefft_device_host) return select_host();
    select_device(device == wavefft_device_current ? std::nullopt : std::optional(device));
  });
}

rocfft_status wavefft_malloc(void** buffer, size_t bytes) {
  return guarded(__func__, [&] {
    *not_null(buffer, "buffer") = nullptr;
    if (bytes != 0) *buffer = current_device().allocate(bytes);
  });
}

rocfft_status wavefft_free(void* buffer) {
  return guarded(__func__, [&] {
    if (buffer != nullptr) current_device().release(buffer);
  });
}

rocfft_status wavefft_memcpy(void* destination, const void* source, size_t bytes) {
  return guarded(__func__, [&] {
    if (bytes != 0)
      current_device().copy(not_null(destination, "destination"), not_null(source, "source"), bytes);
  });
}

rocfft_status wavefft_synchronize(void* stream) {
  return guarded(__func__, [&] { current_device().synchronize(stream); });
}
