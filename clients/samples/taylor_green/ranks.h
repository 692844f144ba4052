// The processes that share the simulation. Each uses its device 0, so have the launcher show each rank one
// GPU.
#pragma once

#include <functional>

struct Ranks {
  int rank = 0, count = 1;
  const void* comm = nullptr;  // an MPI_Comm, or null with no MPI
  std::function<double(double)> sum = [](double own) { return own; };
};

// Returns what `simulate` does. If that throws, MPI is not finalised, so the launcher ends the other ranks.
int run_on_ranks(const std::function<int(const Ranks&)>& simulate);
