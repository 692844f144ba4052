// Times the tile shapes that the planner could choose for each pass of some problems.
#pragma once

#include <string>
#include <vector>

#include "common/transform.h"
#include "device/device.h"
#include "problem/problem.h"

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

// A problem to tune for. It is out of place, and has no negative strides.
struct Subject {
  std::string line;
  Problem problem;
  size_t plane_bytes;  // enough for any plane of any of its arrays
  size_t moved_bytes;  // half of what it reads and writes
};

Subject subject_of(client::Transform transform);
Subject subject_of(const std::string& extended_line);

// Shows its progress on standard error. A task that several problems share is timed once.
std::vector<TimedPass> time_shapes(const std::vector<Subject>& suite, size_t most_shapes);

}  // namespace wavefft::tune
