// Chooses how to compute a Problem. That is a pure function of the problem, the traits and the options, so it
// needs no device.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "plan/schedule.h"
#include "planner/options.h"
#include "problem/problem.h"

namespace wavefft {

// The schedule of least estimated cost. Throws Fault::unsupported if no solver takes the problem.
Schedule best_schedule(const Problem& problem, const Traits& traits, const PlanOptions& options = {});

// The schedule that had these choices, with no search. Null if they do not lead to one.
std::optional<Schedule> replayed_schedule(const Problem& problem, const Traits& traits,
                                          const Choices& choices, const PlanOptions& options = {});

// The rest give what is worth timing, the cheapest first.

// Up to `most` different schedules, with no regard to the tuning table.
std::vector<Schedule> candidate_schedules(const Problem& problem, const Traits& traits, size_t most);
// Up to `most` that differ in their passes. Beyond those: the fused ones, one whose sub-batches fit an outer
// cache, and one that pads its work arrays.
std::vector<Schedule> other_structures(const Problem& problem, const Traits& traits, size_t most,
                                       const PlanOptions& options = {});
// Up to `most` that differ from one only in the shape of the choice with this index. A fused pass has none.
std::vector<Schedule> other_tiles(const Problem& problem, const Traits& traits, const Choices& choices,
                                  size_t index, size_t most, const PlanOptions& options = {});
// For each pass of the best schedule that is neither tuned nor fused, up to `most` schedules that differ only
// in that pass's tile shape. The first is the cost model's own choice.
std::vector<std::vector<Schedule>> tile_variants(const Problem& problem, const Traits& traits, size_t most);

// The estimated time of a schedule, with any weights. It is null if there is no such schedule.
using CostFunction = std::function<double(const Weights&)>;
CostFunction schedule_cost(const Problem& problem, const Traits& traits, const Choices& choices);
// The same for some of tile_variants(), by the task and the shapes of the pass in which they differ.
std::vector<CostFunction> variant_costs(const Problem& problem, const Traits& traits, const std::string& task,
                                        const std::vector<std::string>& shapes);

}  // namespace wavefft
