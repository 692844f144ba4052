// How long to spend on choosing a schedule, and what is remembered of the choice.
#pragma once

#include <array>
#include <optional>

#include "plan/schedule.h"
#include "problem/problem.h"

namespace wavefft {

// The values are wavefft_effort's.
enum class Effort { standard, instant, measure, recall };
inline constexpr std::array effort_names{"default", "instant", "measure", "recall"};

// The one that was set, or else WAVEFFT_EFFORT's.
Effort effort_in_force(std::optional<Effort> set);

// For a valid problem. It fails if the output or the tables exceed the device's memory.
Schedule schedule_for(const Problem& problem, Device& device, Effort effort);

}  // namespace wavefft
