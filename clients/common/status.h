// The library's statuses as exceptions, with its own messages.
#pragma once

#include <stdexcept>

#include "rocfft/rocfft_transpose.h"
#include "wavefft/wavefft.h"

namespace wavefft::client {

inline void require_success(rocfft_status status) {
  if (status != rocfft_status_success) throw std::runtime_error(wavefft_last_error());
}

inline void require_success(rocfft_transpose_status status) {
  if (status != rocfft_transpose_status_success) throw std::runtime_error(wavefft_last_error());
}

}  // namespace wavefft::client
