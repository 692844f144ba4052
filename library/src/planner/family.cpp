#include "planner/family.h"

#include <algorithm>

#include "kernels/fft/general.h"
#include "planner/cost/registers.h"
#include "planner/tile/fft_launch.h"
#include "support/lifetime.h"

namespace wavefft {

int KernelFamily::most_threads(const Job& job, const Traits& traits) const {
  const auto calls_pointer = [](const Port& port) {
    return port.has<parts::Callback>() && !port.get<parts::Callback>().from_source;
  };
  const bool calls = calls_pointer(job.in) || calls_pointer(job.out);
  return std::min(traits.max_group_threads, calls ? kernels::most_calling_threads : INT32_MAX);
}

int KernelFamily::longest_radix(bool is_double, const Traits& traits) const {
  return is_double ? traits.max_double_radix : traits.max_single_radix;
}

int KernelFamily::held_bytes(const Traits& traits) const {
  const int bytes = static_cast<int>(traits.held_share * traits.unit_registers * 4);
  return is_specialised && bytes > traits.unit_shared_bytes ? bytes : 0;
}

// A fragment is at least a word.
int KernelFamily::capacity(const Job& job, const Traits& traits) const {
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
  return fft_launch(job, shape, layout, resident, /*general=*/false, traits);
}

namespace {

namespace general = kernels::general;

// One kernel for each precision, which reads its program at run time; see kernels/fft/general.h. Its costs
// were counted, not fitted.
class GeneralKernel final : public KernelFamily {
 public:
  GeneralKernel() {
    is_specialised = false;
    plans_quickly = true;
    group_sizes = {128};
    column_counts = {4, 8, 16};
    indexing_instructions = 130;
    start_factor = 20;
  }

  [[nodiscard]] int most_threads(const Job& /*job*/, const Traits& traits) const override {
    return std::min(traits.max_group_threads,
                    traits.hoards_registers ? general::most_amd_threads : general::most_threads);
  }

  [[nodiscard]] int longest_radix(bool is_double, const Traits& traits) const override {
    return std::min(KernelFamily::longest_radix(is_double, traits),
                    general::longest_radix(traits.hoards_registers, is_double));
  }

  [[nodiscard]] bool has_radix(int radix) const override {
    return general::has_radix(radix, general::Radices{});
  }

  // Its butterflies can use only plain ports, so any other port must be staged.
  void try_stagings(const Job& job, TileShape shape,
                    const std::function<Scattering(const TileShape&)>& attempt) const override {
    const Tile tile(job, shape);
    const auto is_plain = [&](const Port& port) { return wavefft::is_plain(port, uses_half_length(job)); };
    const auto product = find_if(tile.steps(), [](const TileStep& step) { return step.has_product; });
    const bool plain_out =
        !job.spectrum && is_plain(job.out) && tile.fold_period() == 0 && job.out.storage != Storage::real;
    shape.staged_in =
        tile.steps().front().line.extent > 2 && (!is_plain(job.in) || (job.spectrum && !is_plain(job.out)));
    shape.staged_out = (job.spectrum ? *product : tile.steps().back()).line.extent > 2 && !plain_out;
    const Scattering scattered = attempt(shape);
    if ((!scattered.in || shape.staged_in) && (!scattered.out || shape.staged_out)) return;
    shape.staged_in |= scattered.in;
    shape.staged_out |= scattered.out;
    attempt(shape);
  }

  [[nodiscard]] std::optional<StepLoad> load_of(const Job& job, const Tile& tile, const TileStep& step,
                                                int /*threads*/, const Traits& /*traits*/) const override {
    const int registers = job.is_double ? 168 : 96;
    if (step.stages() && tile.packed_stride(step) != 0)
      return StepLoad{general::staging_burst, 10, registers};
    return StepLoad{1, (step.loads || step.stores ? 190 : 130) + 10.0 * step.line.extent, registers};
  }

  // Only the tile that was chosen is worth laying out well.
  [[nodiscard]] Launch launch(const Job& job, const TileShape& shape, const SharedLayout& /*layout*/,
                              int /*resident*/, const Traits& traits) const override {
    const SharedLayout layout = best_layout(Tile(job, shape), traits, /*may_swizzle=*/false);
    return fft_launch(job, shape, layout, 1, /*general=*/true, traits);
  }
};

// The CPU interprets a pass's program, on one thread for each tile.
class HostKernel final : public KernelFamily {
 public:
  HostKernel() {
    plans_quickly = true;
    line_instructions = 100;
  }

  // It has every radix, but is quickest with the general kernel's.
  [[nodiscard]] bool has_radix(int radix) const override {
    return general::has_radix(radix, general::Radices{}) || kernels::smallest_factor(radix) == radix;
  }

  // One thread gains nothing from staging.
  void try_stagings(const Job& /*job*/, TileShape shape,
                    const std::function<Scattering(const TileShape&)>& attempt) const override {
    attempt(shape);
  }
};

}  // namespace

const KernelFamily& family_for(const Traits& traits, const PlanOptions& options) {
  if (traits.is_serial) return everlasting<HostKernel>();
  return options.effort == Effort::instant ? everlasting<GeneralKernel>() : everlasting<KernelFamily>();
}

}  // namespace wavefft
