// Schedules in the cache. A record has only a schedule's choices, which the planner replays.
#pragma once

#include <optional>
#include <string>

#include "plan/schedule.h"
#include "planner/options.h"
#include "problem/problem.h"

namespace wavefft {

// Of the planner's own choice, which serves this build of the library alone.
std::string plan_key(const Problem& problem, const Traits& traits, const PlanOptions& options);
// Of a measured winner, which every later release must find.
std::string winner_key(const Problem& problem, const Device& device);

void remember(const std::string& key, const Schedule& schedule);
// Null unless the choices lead to the very launches that were remembered.
std::optional<Schedule> recalled(const std::string& key, const Problem& problem, const Traits& traits,
                                 const PlanOptions& options);

}  // namespace wavefft
