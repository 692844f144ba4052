// Shifted windows, for a tile of columns whose rows start inside sectors. It transforms a few more columns
// than it keeps, and stores that window of each row which starts on a sector. So no two tiles write one
// sector, and memory need not read any to complete it. The first and the last tile also store the row's ends.
#pragma once

#include "kernels/io/part.h"

namespace wavefft::kernels::parts {

struct Halo : Part {
  static constexpr const char* name = "Halo";
  static constexpr Rules rules{false, Reuse::dropped, true};

  struct Options {
    int window = 0;  // in columns, which fill whole sectors
    int column_scalars = 0, sector_scalars = 0;

    [[nodiscard]] Values values() const { return {window, column_scalars, sector_scalars}; }
  };

  Options chosen;

  template <class Launch>
  void set_up(Options& options, Arguments& /*arguments*/, Launch& /*launch*/) const {
    options = chosen;
  }

  // It goes by where the entry would be without the other parts, on which neighbouring tiles agree.
  template <class Port>
  static WAVEFFT_INLINE void locate(const Port& port, const Options& options, const RunOf<Port>& run,
                                    EntryOf<Port>& entry) {
    const auto offset = static_cast<u32>(port.base() + run.start.offset + run.stride.offset * entry.index);
    const u32 to_sector = (run.column * options.column_scalars - offset) % options.sector_scalars;
    const int in_window = run.column - static_cast<int>(to_sector / options.column_scalars);
    entry.exists &=
        (in_window >= 0 || port.is_first_tile) && (in_window < options.window || port.is_last_tile);
  }
};

}  // namespace wavefft::kernels::parts
