// A hipFFT plan over several GPUs or ranks: a plan with fields for each direction and each format to start
// from.
#pragma once

#include "api/hipfft/formats.h"
#include "distributed/execution/field_plan.h"

namespace wavefft {

// Making and executing one are collective. What may fail on one rank alone comes as a function, so that all
// ranks hear of it.
class SpreadPlan {
 public:
  SpreadPlan(const std::function<HipfftRequest()>& request, double scale, const Spread& spread,
             bool allocates);

  [[nodiscard]] const Formats& formats() const { return *formats_; }
  [[nodiscard]] bool has_ranks() const { return spread_.has_ranks(); }
  // For each GPU. One that is named again has its work area at its first entry.
  [[nodiscard]] const std::vector<size_t>& work_bytes() const { return work_bytes_; }
  void lend_work_areas(void* const* areas, size_t most);

  void execute(const std::function<bool()>& goes_forward, void* in, void* out, Stream stream,
               const ExecutionOptions& options) const;
  void execute(const std::function<bool()>& goes_forward, hipLibXtDesc* in, hipLibXtDesc* out, Stream stream,
               const ExecutionOptions& options) const;

 private:
  struct Variant {
    bool forward;
    Format from, to;
    std::shared_ptr<const distributed::FieldPlan> plan;
  };

  void add_variant(Kind kind, Format from, double scale);
  [[nodiscard]] const Variant& variant_for(bool forward, Format from) const;
  // Runs the variant that `choose` gives, which must be the same on all ranks but those where it gives none.
  const Variant* run(const std::function<const Variant*()>& choose, void* const* in, void* const* out,
                     Stream stream, const ExecutionOptions& options) const;

  Spread spread_;
  std::unique_ptr<distributed::Communicator> ranks_;
  std::optional<Formats> formats_;
  std::vector<Variant> variants_;
  std::vector<size_t> work_bytes_;
  std::vector<std::shared_ptr<void>> work_areas_;
  mutable std::mutex executing_;
};

}  // namespace wavefft
