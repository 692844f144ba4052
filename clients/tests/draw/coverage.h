// Counts the problems in which each feature met each solver, and each solver called each other.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <mutex>
#include <string>

#include "plan/schedule.h"
#include "problem/problem.h"

namespace wavefft::test {

class Coverage {
 public:
  // For any thread.
  void count(const Problem& given, const Schedule& schedule);

  [[nodiscard]] std::string table() const;
  // Fails if a possible pair was missed, or one was met that is not listed as possible.
  [[nodiscard]] testing::AssertionResult is_complete() const;

 private:
  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, int> counts_;  // by the feature or the caller, and the solver
};

}  // namespace wavefft::test
