#pragma once

#include "cases/checker/host_array.h"

namespace wavefft::client {

// What an execution gave.
struct Outcome {
  HostArray result;
  std::vector<double> energies;
  double scale;                      // with any callbacks'
  std::optional<size_t> lost_entry;  // of the batch, which is not judged
};

// Throws unless each entry of the batch is within the error bound. `initial` has the arrays as they were
// before.
void verify_accuracy(const Case& problem, const HostArrays& initial, const Outcome& outcome);

}  // namespace wavefft::client
