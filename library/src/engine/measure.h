#pragma once

#include <optional>

#include "plan/schedule.h"
#include "planner/options.h"
#include "problem/problem.h"

namespace wavefft {

// Times other schedules against the standard one, which wins unless one is clearly faster and gives its
// result. Null if the device has no room for the problem's arrays.
std::optional<Schedule> fastest_schedule(const Problem& problem, const Schedule& standard, Device& device,
                                         const PlanOptions& options);

}  // namespace wavefft
