// The choices about planning that are the caller's, and not the problem's or the device's.
#pragma once

#include "planner/tuning.h"
#include "target/traits.h"

namespace wavefft {

// The values are wavefft_effort's.
enum class Effort { standard, instant, measure, recall };

enum class Fusion {
  where_it_wins,  // on architectures where that has been measured
  allowed,
  forbidden,
};

struct PlanOptions {
  Effort effort = Effort::standard;
  Fusion fusion = Fusion::where_it_wins;
  // A plan keeps its work buffer within the first, if any plan does. A batch that would exceed the second is
  // done as several sub-batches.
  int64_t small_work_bytes = mebibyte;
  int64_t most_work_bytes = 256 * mebibyte;
  const TuningTable* tuning = &built_in_tuning();  // or null

  [[nodiscard]] bool fuses_on(const Traits& traits) const {
    return fusion == Fusion::allowed || (fusion == Fusion::where_it_wins && traits.fusion_wins);
  }
};

}  // namespace wavefft
