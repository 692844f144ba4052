#pragma once

#include <optional>

#include "plan/schedule.h"
#include "problem/problem.h"

namespace wavefft {

// Times other schedules against the standard one, which wins unless one is clearly faster and gives its
// result. Null if the device has no room for the problem's arrays.
std::optional<Schedule> fastest_schedule(const Problem& problem, const Schedule& standard,
                                         const Traits& traits, Device& device);

}  // namespace wavefft
