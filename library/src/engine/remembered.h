// Schedules in the cache. A record has only a schedule's choices, which the planner replays.
#pragma once

#include <optional>
#include <string>

#include "plan/schedule.h"
#include "planner/options.h"
#include "problem/problem.h"

namespace wavefft {

// The key of the planner's own choice. Only this build of the library has that key.
std::string plan_key(const Problem& problem, const Traits& traits, const PlanOptions& options);
// The key of a measured winner. It must stay the same in every later release.
std::string winner_key(const Problem& problem, const Device& device, int64_t spare_work_bytes);

void remember(const std::string& key, const Schedule& schedule);
// Null unless the choices lead to the very launches that were remembered.
std::optional<Schedule> recalled(const std::string& key, const Problem& problem, const Traits& traits,
                                 const PlanOptions& options);

}  // namespace wavefft
