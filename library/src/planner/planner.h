// Chooses how to compute a Problem: a pure function of the problem, the traits and the tuning table.
#pragma once

#include <optional>
#include <vector>

#include "plan/schedule.h"
#include "planner/tuning.h"
#include "problem/problem.h"
#include "runtime/traits.h"

namespace wavefft {

// The schedule of least estimated cost. Throws Fault::unsupported if no solver takes the problem.
Schedule best_schedule(const Problem& problem, const Traits& traits,
                       const TuningTable& tuning = built_in_tuning());

// Up to `most` different schedules, the cheapest first.
std::vector<Schedule> candidate_schedules(const Problem& problem, const Traits& traits, size_t most);

// The schedule that had these choices, with no search. Null if they do not lead to one.
std::optional<Schedule> replayed_schedule(const Problem& problem, const Traits& traits,
                                          const Choices& choices);

// What is worth timing: up to `most` schedules that differ in their passes, and those that fuse them.
std::vector<Schedule> other_structures(const Problem& problem, const Traits& traits, size_t most);
// Up to `most` that differ from one only in the shape of the choice with this index. A fused pass has none.
std::vector<Schedule> other_tiles(const Problem& problem, const Traits& traits, const Choices& choices,
                                  size_t index, size_t most);

// For each pass of the best schedule, up to `most` schedules that differ only in that pass's tile shape. The
// first is the cost model's own choice.
std::vector<std::vector<Schedule>> tile_variants(const Problem& problem, Traits traits, size_t most);

}  // namespace wavefft
