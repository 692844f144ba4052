// Shows that libhipfft, librocfft and libwavefft share one state: each call's error replaces the last one's.
#include <dlfcn.h>
#include <hipfft/hipfft.h>
#include <rocfft/rocfft.h>

#include <string>

int main() {
  const auto last_error = reinterpret_cast<const char* (*)()>(dlsym(RTLD_DEFAULT, "wavefft_last_error"));
  const auto blames = [&](const char* function) { return std::string(last_error()).rfind(function, 0) == 0; };
  const bool is_shared =
      last_error != nullptr && hipfftCreate(nullptr) == HIPFFT_INVALID_VALUE && blames("hipfftCreate") &&
      rocfft_field_create(nullptr) == rocfft_status_invalid_arg_value && blames("rocfft_field_create");
  return is_shared ? 0 : 1;
}
