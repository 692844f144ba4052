// The C boundary: where functions are exported, and the one place where exceptions become statuses.
// Sources of the library get the public headers only through this one.
#pragma once

#undef ROCFFT_EXPORT
#define ROCFFT_EXPORT __attribute__((visibility("default")))

#include <cstddef>
#include <cstdint>

#include "problem/error.h"
#include "rocfft/rocfft.h"
#include "rocfft/rocfft_transpose.h"
#include "wavefft/wavefft.h"

namespace wavefft {

// Call it in a handler: it keeps the exception's message for wavefft_last_error().
Fault record_exception(const char* function) noexcept;

template <class Status>
Status status_of(Fault fault);
template <>
rocfft_status status_of(Fault fault);
template <>
rocfft_transpose_status status_of(Fault fault);

template <class Status = rocfft_status, class Body>
Status guarded(const char* function, Body body) noexcept {
  try {
    body();
    return Status{};  // 0 is success in every interface
  } catch (...) {
    return status_of<Status>(record_exception(function));
  }
}

template <class T>
T* not_null(T* pointer, const char* name, Fault fault = Fault::argument) {
  require(pointer != nullptr, fault, name, " is NULL");
  return pointer;
}

// A length or a batch, as a Problem holds it.
int64_t checked_count(size_t count, const std::string& name);
// A stride, a distance or an offset, as a Problem holds it. One that is never applied may have any value.
int64_t checked_step(size_t step, bool is_applied, Fault fault, const std::string& name);

// A default that overflows comes from lengths or strides that are refused in their own name.
constexpr size_t saturated_product(size_t a, size_t b) {
  return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

}  // namespace wavefft
