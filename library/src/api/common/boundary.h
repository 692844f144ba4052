// The C boundary: where functions are exported, and the one place where exceptions become statuses.
// Sources of the library get the public headers only through this one.
#pragma once

#undef ROCFFT_EXPORT
#define ROCFFT_EXPORT __attribute__((visibility("default")))

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "plan/plan.h"
#include "problem/validate.h"
#include "rocfft/rocfft.h"
#include "rocfft/rocfft_transpose.h"
#include "support/error.h"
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

inline void require_finite(double value, const char* name) {
  require(std::isfinite(value), Fault::argument, name, " is ", value, ", but must be finite");
}

// The C interfaces take callbacks as host arrays, either of which may be NULL.
inline Callback first_callback(void* const* functions, void* const* data) {
  return functions == nullptr ? Callback{} : Callback{functions[0], data == nullptr ? nullptr : data[0]};
}

// For default strides and distances. If one overflows, a later check refuses the argument that caused it.
constexpr size_t saturated_product(size_t a, size_t b) {
  return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

}  // namespace wavefft
