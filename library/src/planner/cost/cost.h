// The part of the cost model that all kernels share. Costs are estimated times, in the device's clocks.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "planner/job.h"
#include "target/traits.h"

namespace wavefft {

// What one work-group asks of a compute unit. The first five are clocks for which it keeps something busy.
struct Demand {
  double memory = 0;
  double cache = 0;    // the last-level one
  double sectors = 0;  // the path to the last-level cache
  double issue = 0;
  double shared = 0;    // the port of shared memory and the first-level cache
  double latency = 0;   // clocks that it would take even if nothing were busy
  double line_use = 1;  // the part of each cache line that a wave reads at once
  double table_bytes = 0;
  double table_sectors = 0;  // added to `sectors`, as far as tables miss the first-level cache
  int threads = 1;
  int registers = 0;
  int shared_bytes = 0;
  double margin = 0;  // the part that is added to its time, for what the model does not know well
  int members = 0;    // of its rendezvous, if it has one
};

// The most registers that each thread can have, if a compute unit is to hold that many work-groups.
int register_limit(const Traits& traits, int threads, int groups = 1);
int resident_groups(const Traits& traits, const Demand& demand);

// How often kernels::Digits must divide anew for each of a thread's items, shifts aside.
struct DivisionCount {
  int stride;  // at first the number of threads, and 0 once a digit mixes the thread with the round
  int divisions = 0;

  // Any digit but the last.
  DivisionCount& take(int extent);
};

// Of the average work-group, when passes with these demands and numbers of tiles run side by side.
Demand fused_demand(const Weights& weights, const std::vector<std::pair<Demand, int64_t>>& passes);

double launch_cost(const Traits& traits, const Demand& demand, int64_t groups);

// No pass over the job's data can cost less.
double pass_floor(const Traits& traits, const Job& job);

// A box of an array, by the extent and the stride in scalars of each of its axes.
struct Span {
  int64_t extent, stride;
};

// The bytes that lie together at the start of a box, when it is walked in the order given.
int64_t contiguous_bytes(const Port& port, const std::vector<Span>& spans);

enum class Access { read, write, rewrite };

// The clocks for which a tile keeps memory busy on one side. `others` are the strides between tiles, the
// fastest first. Its runs start at multiples of `least_alignment` bytes, whatever the strides.
double memory_clocks(const Traits& traits, const Port& port, Access access, std::vector<Span> tile,
                     const std::vector<int64_t>& others, int64_t least_alignment = 1);

}  // namespace wavefft
