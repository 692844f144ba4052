#pragma once

#include <string>
#include <vector>

struct History {
  double dt;
  std::vector<double> dissipation;  // from time 0
  std::vector<double> vorticity;    // on a square, near the peak
  size_t peak = 0;                  // the step with the greatest dissipation
};

// The dissipation rate against time, beside the vorticity's magnitude. Throws std::runtime_error.
void write_picture(const History& history, const std::string& path);
