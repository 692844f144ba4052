#include "planner/family.h"

#include <algorithm>

#include "planner/cost/registers.h"
#include "planner/tile/fft_launch.h"
#include "planner/tile/general_launch.h"
#include "support/lifetime.h"

namespace wavefft {

int KernelFamily::most_threads(const Job& job, const Traits& traits) {
  const auto calls_pointer = [](const Port& port) {
    return port.has<parts::Callback>() && !port.get<parts::Callback>().from_source;
  };
  const bool calls = calls_pointer(job.in) || calls_pointer(job.out);
  return std::min(traits.max_group_threads, calls ? kernels::most_calling_threads : INT32_MAX);
}

int KernelFamily::longest_radix(bool is_double, const Traits& traits) const {
  return traits.max_radix(is_double);
}

int KernelFamily::held_bytes(const Traits& traits) {
  const int bytes = static_cast<int>(traits.held_share * traits.unit_registers * 4);
  return bytes > traits.unit_shared_bytes ? bytes : 0;
}

// A fragment is at least a word.
int KernelFamily::capacity(const Job& job, const Traits& traits) {
  const int held =
      job.is_fused() ? 0 : std::min(held_bytes(traits), traits.group_shared_bytes * (job.value_bytes() / 4));
  return std::max(held, traits.group_shared_bytes) / job.value_bytes();
}

void KernelFamily::try_stagings(const Job& /*job*/, TileShape shape,
                                const std::function<Scattering(const TileShape&)>& attempt) const {
  const Scattering scattered = attempt(shape);
  for (const auto& [in, out] : {std::pair{true, false}, {false, true}, {true, true}}) {
    shape.staged_in = in;
    shape.staged_out = out;
    if ((scattered.in || !in) && (scattered.out || !out)) attempt(shape);
  }
}

std::optional<StepLoad> KernelFamily::load_of(const Job& job, const Tile& tile, const TileStep& step,
                                              int threads, const Traits& traits) const {
  const int burst = burst_of(tile, step, job, threads),
            registers = registers_of(job, tile, step, threads, traits);
  if (might_spill(job, step, registers, threads, traits)) return std::nullopt;
  const int divisions = tile.lists_cells(step, threads) ? 0 : step.divisions(threads);
  return StepLoad{burst, traits.weights.per_division * divisions, registers};
}

Launch KernelFamily::launch(const Job& job, const TileShape& shape, const SharedLayout& layout, int resident,
                            const Traits& traits) const {
  return fft_launch(job, shape, layout, resident, traits);
}

namespace {

// For a transform that runs once, on the general kernels, while another plan is being made.
class HastyKernel final : public KernelFamily {
 public:
  HastyKernel() {
    plans_quickly = true;
    group_sizes = {256};
    column_counts = {8};
  }

  [[nodiscard]] int longest_radix(bool is_double, const Traits& traits) const override {
    return std::min(KernelFamily::longest_radix(is_double, traits), kernels::general::short_radix);
  }
};

// The CPU runs the general kernels' code, on one thread for each tile.
class HostKernel final : public KernelFamily {
 public:
  HostKernel() {
    plans_quickly = true;
    line_instructions = 100;
  }

  // It has every radix, but is quickest with these.
  [[nodiscard]] bool has_radix(int radix) const override {
    return (radix <= kernels::general::short_radix && radix != 14) ||
           kernels::smallest_factor(radix) == radix;
  }

  // One thread gains nothing from staging.
  void try_stagings(const Job& /*job*/, TileShape shape,
                    const std::function<Scattering(const TileShape&)>& attempt) const override {
    attempt(shape);
  }

  // Only a specialised kernel's program can be fused.
  [[nodiscard]] Launch launch(const Job& job, const TileShape& shape, const SharedLayout& layout,
                              int resident, const Traits& traits) const override {
    if (job.is_fused()) return KernelFamily::launch(job, shape, layout, resident, traits);
    Launch launch = general_fft_launch(job, shape, layout, traits);
    launch.shape = shape_text(shape);
    return launch;
  }
};

}  // namespace

const KernelFamily& family_for(const Traits& traits, const PlanOptions& options) {
  if (traits.is_serial) return everlasting<HostKernel>();
  return options.hurries ? everlasting<HastyKernel>() : everlasting<KernelFamily>();
}

}  // namespace wavefft
