// An overflow column. The caller's array is sometimes one column too short for the data between two passes,
// as a real array is for its spectrum. That last column then lies in the work buffer. A Mapping beside it
// must keep the parts of an entry together.
//
// Place::second is an element's offset within that column. It starts negative, and reaches 0 at the last
// column.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Overflow : Part {
  static constexpr const char* name = "Overflow";
  static constexpr Rules rules{false, Reuse::kept, true};

  i64 start = 0;  // of the column, in scalars of the work buffer
  i64 first = 0;  // Place::second of the array's first element

  struct Arguments {
    i64 start;  // now as an offset from the array's pointer, which each execution works out
    i64 first;
  };

  template <class Launch>
  void set_up(Options& /*options*/, Arguments& arguments, Launch& launch) const {
    arguments.first = first;
    launch.binding.overflow_start = start;
  }

  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& /*options*/, const RunOf<Port>& /*run*/,
                                    EntryOf<Port>& entry) {
    if (entry.place.second < 0) return;
    entry.place.offset = entry.place.second;
    if constexpr (Port::is_narrow) {
      entry.base = port.template arguments<Overflow>().start;
    } else {
      entry.place.offset += port.template arguments<Overflow>().start;
    }
  }
};

}  // namespace wavefft::kernels::parts
