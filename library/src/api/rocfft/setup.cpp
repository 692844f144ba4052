#include <cstring>

#include "api/common/log.h"
#include "device/device.h"
#include "rocfft/rocfft-version.h"

using namespace wavefft;

rocfft_status rocfft_setup() {
  return guarded(__func__, [] {
    current_device();
    open_logs();
    write_log(Log::trace, "rocfft_setup");
  });
}

rocfft_status rocfft_cleanup() {
  return traced(__func__, std::tie(), [] {
    release_pending();
    close_logs();
  });
}

rocfft_status rocfft_get_version_string(char* buf, size_t len) {
  const void* const address = buf;  // not yet text
  return traced(__func__, std::tie("buf", address, "len", len), [&] {
    const std::string version = concat(rocfft_version_major, '.', rocfft_version_minor, '.',
                                       rocfft_version_patch, '.', rocfft_version_tweak);
    not_null(buf, "buf", Fault::failure);
    require(len > version.size(), Fault::argument, "len is ", len, ", but the version takes ",
            version.size() + 1, " bytes");
    std::memcpy(buf, version.c_str(), version.size() + 1);
  });
}
