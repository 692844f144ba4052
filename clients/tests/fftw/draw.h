// Random plans over every planner call of FFTW's. The library that this is linked to runs them.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wavefft::test {

int wanted_plans();

// Calls `use` with an address at which the library can find these bytes, and keeps what it does to them.
using Lend = std::function<void(void* bytes, size_t count, const std::function<void(void*)>& use)>;

struct Outcome {
  std::string description;
  bool is_planned = false;
  bool wrote_elsewhere = false;
  double epsilon = 0;
  std::vector<double> output;
};

Outcome run_drawn_plan(unsigned number, const Lend& lend);

}  // namespace wavefft::test
