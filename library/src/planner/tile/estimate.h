// The cost model of an FFT pass: what its steps ask of a compute unit.
#pragma once

#include <optional>
#include <vector>

#include "planner/cost.h"
#include "planner/tile/layout.h"

namespace wavefft {

// How many lines a thread holds at once in a step.
int burst_of(const Tile& tile, const TileStep& step, const Job& job, int threads);

class TileEstimate {
 public:
  TileEstimate(const Job& job, const Tile& tile, const SharedLayout& layout, const Traits& traits);

  // Work-group sizes that leave few threads idle in some step.
  [[nodiscard]] std::vector<int> thread_counts() const;
  // Null if such a work-group would not fit the device, or would spill registers.
  [[nodiscard]] std::optional<Demand> demand(int threads) const;
  // Whether neighbouring threads touch so few neighbouring bytes that staging might pay.
  [[nodiscard]] bool scattered_in() const { return scattered_in_; }
  [[nodiscard]] bool scattered_out() const { return scattered_out_; }

 private:
  // For one line of a step.
  struct Work {
    double arithmetic = 0;
    double other = 0;   // instructions
    double shared = 0;  // clocks of the shared port, for a whole wave
    int table_reads = 0;
  };

  Work arithmetic_work(const TileStep& step);
  static void add_twiddling(Work& work, int entries);
  void add_product(Work& work, const TileStep& step);
  bool add_memory_work(Work& work, const TileStep& step, bool input);
  [[nodiscard]] int registers(const TileStep& step, int burst) const;
  [[nodiscard]] double general_overhead(const TileStep& step) const;
  [[nodiscard]] bool amd_might_spill(const TileStep& step, int needed, int threads) const;

  const Job& job_;
  const Tile& tile_;
  const Traits& traits_;
  std::vector<Work> work_;
  Demand common_;
  bool scattered_in_ = false;
  bool scattered_out_ = false;
};

}  // namespace wavefft
