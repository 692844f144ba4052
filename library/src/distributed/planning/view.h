// Boxes in memory, and the local problems that lead from one to another.
#pragma once

#include <utility>
#include <vector>

#include "distributed/planning/rank_program.h"

namespace wavefft::distributed {

struct View {
  Box box;
  Index strides{};
  Address address;  // of the lower corner
  bool is_real = false;
  Precision precision = Precision::f32;

  [[nodiscard]] int element_bytes() const { return scalar_bytes(precision) * (is_real ? 1 : 2); }
  [[nodiscard]] int64_t bytes() const { return box.volume() * element_bytes(); }
  [[nodiscard]] View part(const Box& inner) const;
  [[nodiscard]] bool is_packed(const Order& order) const;
};

// The transform along `axes`, which is in place if the views start at one address.
LocalStep transform_step(const Distribution& distribution, Axes axes, double scale, const View& from,
                         const View& to);

// A key of the step's device and problem. Steps with the same key can share a plan.
std::string shape_of(const LocalStep& step);

// The copies come from one space and go to one. Those that are alike and evenly spaced become one step.
void add_copy_steps(const std::vector<std::pair<View, View>>& copies, std::vector<LocalStep>& steps);

}  // namespace wavefft::distributed
