// From a Problem to something that runs. Every interface, the distributed layer and the tools come in here.
//
// It takes two calls, since some callers need a work size and no kernels, and others compile many problems at
// once.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "engine/executable.h"
#include "plan/schedule.h"
#include "planner/options.h"

namespace wavefft {

inline constexpr std::array effort_names{"default", "instant", "measure", "recall", "compile"};

// What a caller has set.
struct GivenOptions {
  std::optional<Effort> effort = std::nullopt;
  std::optional<size_t> work_budget = std::nullopt;
};

// The environment decides the rest.
PlanOptions options_in_force(const GivenOptions& given = {});

struct ScheduledProblem {
  Problem problem;
  Device* device;
  Schedule schedule;
  Effort effort = Effort::compile;
  bool is_familiar = false;  // it has been planned before, in this process or in one that shared the cache
  bool is_measured = false;
};

// Checks the problem, and chooses its schedule by searching, recalling or timing, as the effort says.
ScheduledProblem scheduled(const Problem& problem, Device& device, const PlanOptions& options);

// Loads kernels and tables. A plan whose own kernels are not at hand starts on the general ones, if it can
// and its effort lets it. The others' are compiled, all together.
std::vector<std::unique_ptr<const Executable>> built(const std::vector<ScheduledProblem>& problems);
std::unique_ptr<const Executable> built(const ScheduledProblem& problem);

}  // namespace wavefft
