// The cost model of an FFT pass: what its steps ask of a compute unit.
#pragma once

#include <optional>
#include <vector>

#include "planner/cost/cost.h"
#include "planner/family.h"

namespace wavefft {

class TileEstimate {
 public:
  TileEstimate(const Job& job, const Tile& tile, const SharedLayout& layout, const Traits& traits,
               const KernelFamily& family);

  // Work-group sizes that leave few threads idle in some step.
  [[nodiscard]] std::vector<int> thread_counts() const;
  // Null if such a work-group would not fit the device, or would spill registers.
  [[nodiscard]] std::optional<Demand> demand(int threads) const;
  [[nodiscard]] Scattering scattering() const { return scattering_; }

 private:
  // For one line of a step.
  struct Work {
    double arithmetic = 0;
    double other = 0;   // instructions
    double shared = 0;  // clocks of the shared port, for a whole wave
    int table_reads = 0;
    int second_reads = 0;             // of a factor, or of what it adds to; each line waits for its own
    bool reads_second_array = false;  // from memory, since it is too large for the cache
  };

  Work arithmetic_work(const TileStep& step);
  void add_twiddling(Work& work, int entries) const;
  void add_product(Work& work, const TileStep& step);
  bool add_memory_work(Work& work, const TileStep& step, bool input);
  void add_second_read(Work& work, const Port& array, Place Dim::*side, kernels::i64 Place::*field,
                       int entries, double times);
  // The clocks that shared memory takes for that many values, with no bank conflicts.
  [[nodiscard]] double bank_rows(int values) const;

  const Job& job_;
  const Tile& tile_;
  const Traits& traits_;
  const Weights& weights_;
  const KernelFamily& family_;
  bool is_small_;  // the whole job is in the last-level cache
  std::vector<Work> work_;
  Demand common_;
  Scattering scattering_;
};

}  // namespace wavefft
