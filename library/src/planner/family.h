// A kernel family is a way to run passes. It says which tiles it can run, what their steps cost beyond their
// arithmetic, and how they are launched. This base class is the specialised kernels, each of which is
// compiled for one pass; family.cpp also has the host's. The general kernels are no family, since they
// run whatever was chosen for the specialised ones.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "planner/options.h"
#include "planner/tile/layout.h"

namespace wavefft {

// Whether a wave's loads, and its stores, touch so few neighbouring bytes that staging them might pay.
struct Scattering {
  bool in = false, out = false;
};

// What a step takes of each thread.
struct StepLoad {
  int burst;            // lines that it holds at once
  double instructions;  // to find each line
  int registers;
};

class KernelFamily {
 public:
  virtual ~KernelFamily() = default;

  // Whether the time that planning takes matters more than finding the best tile.
  bool plans_quickly = false;
  // Batch tiles are tried that give about this many threads a line each, or a strided axis this many columns.
  std::vector<int64_t> group_sizes{32, 64, 96, 128, 160, 192, 256, 512}, column_counts{2, 4, 8, 16, 32, 64};
  // Instructions beyond the arithmetic: a count for each line, which is added to the model's.
  double line_instructions = 0;

  [[nodiscard]] static int most_threads(const Job& job, const Traits& traits);
  [[nodiscard]] virtual int longest_radix(bool is_double, const Traits& traits) const;
  [[nodiscard]] virtual bool has_radix(int /*radix*/) const { return true; }
  // The largest tile that threads may hold in their registers, or 0 if that gains nothing.
  [[nodiscard]] static int held_bytes(const Traits& traits);
  // The most values of a job that a tile can have, in registers or in shared memory.
  [[nodiscard]] static int capacity(const Job& job, const Traits& traits);
  // Calls `attempt` with the shape, staged in each way that is worth trying.
  virtual void try_stagings(const Job& job, TileShape shape,
                            const std::function<Scattering(const TileShape&)>& attempt) const;
  // Null if the step might spill registers.
  [[nodiscard]] virtual std::optional<StepLoad> load_of(const Job& job, const Tile& tile,
                                                        const TileStep& step, int threads,
                                                        const Traits& traits) const;
  // `resident` is how many work-groups should fit on a compute unit.
  [[nodiscard]] virtual Launch launch(const Job& job, const TileShape& shape, const SharedLayout& layout,
                                      int resident, const Traits& traits) const;
};

const KernelFamily& family_for(const Traits& traits, const PlanOptions& options);

}  // namespace wavefft
