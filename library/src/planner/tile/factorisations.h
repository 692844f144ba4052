// The ways to transform one axis on chip, ranked by their arithmetic alone.
#pragma once

#include <vector>

#include "planner/family.h"

namespace wavefft {

// Arithmetic instructions, counting a fused multiply-add as one.
double butterfly_instructions(int radix);
double twiddle_instructions(int count);

// Up to `most` factorisations for an axis of a job, of which none needs more than `most_points` on chip.
std::vector<Factorisation> factorisations_for(const Job& job, size_t axis, const Traits& traits,
                                              const KernelFamily& family, int most_points, size_t most);

}  // namespace wavefft
