// Turns an axis's windows, and its cosine or sine transform, into Mappings on an FFT's two ports.
#pragma once

#include "planner/job.h"

namespace wavefft {

// Maps the first axis. If that has a cosine or sine transform, the job is not reversed, and its sides are
// real.
Job with_mappings(Job job);

// For an axis of this extent, on a side that is read or written.
parts::Mapping::Options rule_of(const Window& window, int64_t extent, bool is_halved, bool is_read);

// Whether a store must add the two halves of a Nyquist frequency.
inline bool joins_nyquist(const Job& job, const Dim& axis) {
  return !job.reversed && axis.out_window.has_nyquist;
}
// Whether its Mapping can leave one of them in an overflow column.
inline bool can_join_in(const Port& port) {
  return port.can_hold_intermediates() && port.storage == Storage::interleaved &&
         !port.has<parts::Factor>() && !port.has<parts::Overflow>();
}
// Whether the real and the imaginary parts of a port can be transformed as two real arrays.
inline bool has_components(const Port& port) {
  return port.storage != Storage::real && !port.has<parts::Callback>() && !port.has<parts::Overflow>() &&
         !port.has_complex_factor();
}

}  // namespace wavefft
