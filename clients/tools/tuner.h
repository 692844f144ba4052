// Times what the planner could choose for some problems: the tile shapes of each pass, and whole plans.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cases/text.h"
#include "plan/schedule.h"

namespace wavefft::tune {

// Schedules of one problem that differ in one pass or, if there is none, in their passes.
struct Contest {
  client::SuiteEntry entry;
  std::optional<size_t> pass;
  std::vector<Schedule> schedules;
};

struct Timing {
  std::string shape;
  double us = 0;  // of the whole problem
  bool right = false;
  Footprint footprint;
  Choices choices;
};

// The task of a contest between plans that differ in their passes.
constexpr const char* whole_plan = "plan";

struct TimedPass {
  std::string problem;  // as a suite line
  std::string task;
  double copy_us = 0;
  std::vector<Timing> timings;  // the first is the cost model's choice
};

// The problem as its shapes are tuned, which is out of place and aligned. It throws for one that cannot be.
client::SuiteEntry as_tuned(client::SuiteEntry entry);

// What is timed for a problem. Either count may be 0.
std::vector<Contest> contests_of(const client::SuiteEntry& entry, const Traits& traits, size_t most_shapes,
                                 size_t most_plans);

// Gives its results to `keep` a few at a time, and shows its progress on standard error. A task that several
// problems share is timed once.
void time_choices(const std::vector<client::SuiteEntry>& suite, size_t most_shapes, size_t most_plans,
                  const std::function<void(const std::vector<TimedPass>&)>& keep);

}  // namespace wavefft::tune
