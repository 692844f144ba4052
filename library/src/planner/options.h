// The choices about planning that are the caller's, and not the problem's or the device's.
#pragma once

#include "planner/tuning.h"
#include "target/traits.h"

namespace wavefft {

// The values are wavefft_effort's.
enum class Effort { standard, instant, measure, recall, compile };

enum class Fusion {
  where_it_wins,  // on architectures where that has been measured
  allowed,
  forbidden,
};

// A plan with a large work buffer must be this many times as fast as one without.
constexpr double work_buffer_handicap = 1.15;

struct PlanOptions {
  Effort effort = Effort::standard;
  Fusion fusion = Fusion::where_it_wins;
  // A work buffer within the first costs nothing. A batch whose buffer would exceed the second is done as
  // several sub-batches. Speed alone is no reason to exceed the third.
  int64_t small_work_bytes = mebibyte;
  int64_t most_work_bytes = 256 * mebibyte;
  int64_t spare_work_bytes = INT64_MAX;
  const TuningTable* tuning = &built_in_tuning();  // or null
  bool hurries = false;                            // the search's own time matters more than the plan's

  [[nodiscard]] bool fuses_on(const Traits& traits) const {
    return fusion == Fusion::allowed || (fusion == Fusion::where_it_wins && traits.fusion_wins);
  }
};

}  // namespace wavefft
