// What the functions of hipFFT's headers have in common.
#pragma once

#include "api/hipfft/handle.h"

namespace wavefft {

template <>
hipfftResult status_of(Fault fault);

template <class Arguments, class Body>
hipfftResult hipfft_call(const char* function, const Arguments& arguments, Body body) noexcept {
  return traced<hipfftResult>(function, arguments, body);
}

template <class Arguments>
hipfftResult make_plan(const char* function, hipfftHandle plan, const Arguments& arguments,
                       size_t* work_size) {
  return hipfft_call(function, std::tie("plan", plan, "problem", arguments),
                     [&] { hipfftHandle_t::any(plan).plan([&] { return arguments.checked(); }, work_size); });
}

template <class Arguments>
hipfftResult estimate(const char* function, hipfftHandle plan, const Arguments& arguments,
                      size_t* work_size) {
  open_logs_for_good();
  return hipfft_call(function, std::tie("plan", plan, "problem", arguments), [&] {
    const hipfftHandle_t blank;
    (plan != nullptr ? *plan : blank).estimate(arguments.checked(), work_size);
  });
}

}  // namespace wavefft
