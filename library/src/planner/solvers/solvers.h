// The list of solvers. To add one, write its file in this folder and give it a row.
#pragma once

#include <array>

#include "planner/search.h"

namespace wavefft::solvers {

using Function = Candidates(const Job& job, const Search& search);

struct Solver {
  const char* name;
  Function* function;
  bool (Job::*takes)() const;  // whether a job has the form that it needs
  bool is_one_pass = false;
};

Function transpose, in_place, in_turns, energy, matrix, shared_tile, mapped_axis, axis_by_axis, on_chip,
    split, buffered, bluestein, long_rader, fuse;

// Those with fewer passes come first, so that their costs can cut the others' searches short.
inline constexpr std::array all{
    Solver{"transpose", transpose, &Job::is_copy, true},
    Solver{"in_place", in_place, &Job::is_copy},
    Solver{"in_turns", in_turns, &Job::takes_turns},
    Solver{"energy", energy, &Job::wants_energy},
    Solver{"matrix", matrix, &Job::sums_inputs},
    Solver{"shared_tile", shared_tile, &Job::needs_mappings, true},
    Solver{"mapped_axis", mapped_axis, &Job::needs_mappings},
    Solver{"axis_by_axis", axis_by_axis, &Job::needs_mappings},
    Solver{"on_chip", on_chip, &Job::is_plain_fft, true},
    Solver{"split", split, &Job::is_plain_fft},
    Solver{"buffered", buffered, &Job::is_plain_fft},
    Solver{"bluestein", bluestein, &Job::is_plain_fft},
    Solver{"long_rader", long_rader, &Job::is_plain_fft},
    Solver{"fuse", fuse, &Job::is_transform},
};

// Whether a tile has room for a cache line's worth of columns of this length, with Bluestein's padding.
inline bool tile_holds_lines(int64_t length, const Traits& traits) {
  return 2 * length * traits.line_bytes <= traits.group_shared_bytes;
}

// This one is applied last, and to the whole problem alone. It gives the candidate itself or, if that needs
// too much work memory or has too much data, the same job done as several sub-batches.
Candidate in_sub_batches(const Job& job, const Search& search, Candidate whole, int64_t most_work_bytes,
                         int64_t most_data_bytes = INT64_MAX);

}  // namespace wavefft::solvers
