// A window with full storage leaves a gap in its axis. Planning numbers only the entries that are kept, as
// compact storage does, so that nothing in a gap is ever moved.
#pragma once

#include "distributed/geometry/distribution.h"

namespace wavefft::distributed {

// The axes along which a side has kept entries on both sides of a gap.
Axes axes_with_gaps(const Distribution& distribution, bool is_input);

// A brick that reaches across a gap stays whole, although its strides alone do not lead across.
Distribution with_kept_entries_only(Distribution distribution);

// Cuts such bricks of a side in two, except along the axes whose gaps a local transform will skip.
Field cut_at_gaps(const Distribution& kept, bool is_input, Axes transformed);

}  // namespace wavefft::distributed
