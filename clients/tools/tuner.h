// Times the tile shapes that the planner could choose for each pass of some problems.
#pragma once

#include <string>
#include <vector>

#include "cases/text.h"
#include "device/device.h"

namespace wavefft::tune {

struct Timing {
  std::string shape;
  double us = 0;  // of the whole problem
  bool right = false;
  Footprint footprint;
};

struct TimedPass {
  std::string problem;  // as a suite line
  std::string task;
  double copy_us = 0;
  std::vector<Timing> timings;  // the first is the cost model's choice
};

// The problem as it is tuned, which is out of place and aligned. It throws for one that cannot be tuned.
client::SuiteEntry as_tuned(client::SuiteEntry entry);

// Shows its progress on standard error. A task that several problems share is timed once.
std::vector<TimedPass> time_shapes(const std::vector<client::SuiteEntry>& suite, size_t most_shapes);

}  // namespace wavefft::tune
