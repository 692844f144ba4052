#include <cstdlib>

#include "api/common/log.h"
#include "cache/store.h"

using namespace wavefft;

namespace {

void require_setup() { require(is_set_up(), Fault::failure, "rocfft_setup has not been called"); }

}  // namespace

rocfft_status rocfft_cache_serialize(void** buffer, size_t* buffer_len_bytes) {
  return traced(__func__, std::tie("buffer", buffer, "buffer_len_bytes", buffer_len_bytes), [&] {
    *not_null(buffer, "buffer") = nullptr;
    *not_null(buffer_len_bytes, "buffer_len_bytes") = 0;
    require_setup();
    const std::string bytes = serialize_store();
    void* const copy = std::malloc(bytes.size());
    require(copy != nullptr, Fault::memory, "cannot allocate ", bytes.size(), " bytes of host memory");
    bytes.copy(static_cast<char*>(copy), bytes.size());
    *buffer = copy;
    *buffer_len_bytes = bytes.size();
  });
}

rocfft_status rocfft_cache_buffer_free(void* buffer) {
  return traced(__func__, std::tie("buffer", buffer), [&] { std::free(buffer); });
}

rocfft_status rocfft_cache_deserialize(const void* buffer, size_t buffer_len_bytes) {
  return traced(__func__, std::tie("buffer", buffer, "buffer_len_bytes", buffer_len_bytes), [&] {
    not_null(buffer, "buffer");
    require(buffer_len_bytes != 0, Fault::argument, "buffer_len_bytes is 0");
    require_setup();
    merge_into_store({static_cast<const char*>(buffer), buffer_len_bytes});
  });
}
