// Features drawn against solvers. A policy can be right in one pass and wrong once its axis is split, but
// little is split at sizes that are quick to check. So these problems are planned for devices with tiny tiles
// and tiny bounds on work memory, on which every solver nests in the others at a few thousand points.
#pragma once

#include "cases/checker/check.h"
#include "plan/schedule.h"
#include "planner/options.h"
#include "problem/problem.h"

namespace wavefft::test {

// Where the problems are to run.
struct Venue {
  std::vector<Traits> devices;  // each draw shrinks one of these
  std::vector<client::Through> callbacks;
  bool shrinks = true;  // or else the problems are larger, and the devices are as they are
};

struct Draw {
  uint64_t seed = 0;
  client::Case extended;
  Problem problem;  // the same, for the planner
  Traits traits{{}, ""};
  PlanOptions options;
  bool takes_the_best = true;        // or else any schedule that measuring would try
  std::optional<Schedule> schedule;  // if it was planned ahead
};

// On little data, the true weights would seldom choose one.
Weights favouring_rendezvous();

// The same on every machine. WAVEFFT_TEST_DRAWS overrides the count, and WAVEFFT_TEST_SEED is the first seed.
std::vector<Draw> draws_for(const Venue& venue, size_t count);
// Plans them on every core, keeps their schedules, and returns the kernels that they need.
std::vector<KernelSpec> plan_ahead(std::vector<Draw>& draws);

// Runs them on the current device, where the general kernels must give the same bits as the specialised ones.
// It prints how often each feature met each solver and, if there are
// `least_for_coverage` draws or more, fails unless every possible pair was met.
testing::AssertionResult check_draws(const std::vector<Draw>& draws, size_t least_for_coverage = 2000);

}  // namespace wavefft::test
