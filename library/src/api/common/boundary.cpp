#include "api/common/boundary.h"

#include <array>
#include <cstdio>
#include <new>

#include "support/environment.h"

namespace wavefft {
namespace {

// An array has no destructor, so static destructors may still fail after the thread's own have run.
thread_local std::array<char, 4096> last_error;

Fault record(const char* function, const char* message, Fault fault) {
  std::snprintf(last_error.data(), last_error.size(), "%s: %s", function, message);
  if (is_verbose()) std::fprintf(stderr, "wavefft: %s\n", last_error.data());
  return fault;
}

}  // namespace

Fault record_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return record(function, error.what(), error.fault());
  } catch (const std::bad_alloc&) {
    return record(function, "out of host memory", Fault::memory);
  } catch (const std::exception& error) {
    return record(function, error.what(), Fault::failure);
  } catch (...) {
    return record(function, "an unknown exception was thrown", Fault::failure);
  }
}

template <>
rocfft_status status_of(Fault fault) {
  switch (fault) {
    case Fault::argument: return rocfft_status_invalid_arg_value;
    case Fault::dimensions: return rocfft_status_invalid_dimensions;
    case Fault::array_type: return rocfft_status_invalid_array_type;
    case Fault::strides: return rocfft_status_invalid_strides;
    case Fault::distance: return rocfft_status_invalid_distance;
    case Fault::offset: return rocfft_status_invalid_offset;
    case Fault::work_buffer: return rocfft_status_invalid_work_buffer;
    default: return rocfft_status_failure;
  }
}

template <>
rocfft_transpose_status status_of(Fault fault) {
  return fault == Fault::unsupported ? rocfft_transpose_status_not_implemented
                                     : rocfft_transpose_status_failure;
}

}  // namespace wavefft

const char* wavefft_last_error() { return wavefft::last_error.data(); }
