#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "support/ranges.h"

namespace wavefft::client {

struct Task {
  size_t size;   // orders the tasks
  size_t bytes;  // of memory that it takes, roughly
  std::function<testing::AssertionResult()> run;
};

// Runs them on every core, and reports the smallest that fail.
testing::AssertionResult run_all(std::vector<Task> tasks);

}  // namespace wavefft::client
