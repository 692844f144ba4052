// One long axis as two, so that ranks can share it.
//
// With N = N0 N1, sample n is n0 N1 + n1 and frequency k is k0 + N0 k1. The forward transform goes along
// dimension 0, multiplies by the twiddle W^(k0 n1), and goes along dimension 1; the inverse undoes those in
// turn. Since k0 n1 = ((k0 + n1)^2 - k0^2 - n1^2) / 2, the twiddle is a product of three chirps, each of
// which is an ordinary factor in a table of N0 + N1 entries.
//
// A real transform halves dimension 0. The frequencies whose k0 it lacks are the conjugates of their mirror
// images.
#pragma once

#include "distributed/geometry/distribution.h"

namespace wavefft::distributed {

// There is none unless the problem is a Fourier transform of one axis, with no window and a composite length.
std::optional<Distribution> in_four_steps(const Distribution& distribution);

// The table has W^(m^2 / 2) for so many m, and then their conjugates.
inline int64_t chirp_count(const Distribution& four_step) {
  return four_step.dimension(0).length + four_step.dimension(1).length;
}

}  // namespace wavefft::distributed
