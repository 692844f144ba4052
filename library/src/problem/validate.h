// The checks that every C interface makes of the Problem that it has built. The planner relies on them.
#pragma once

#include <cstdint>

#include "problem/problem.h"
#include "support/error.h"

namespace wavefft {

// No element lies further than this from the start of its buffer, so byte addresses fit in 64 bits.
constexpr int64_t max_index = int64_t{1} << 56;

// Throws an Error that names the offending value, unless the problem is one that can be computed.
void validate(const Problem& problem);
bool is_valid(const Problem& problem);
// The part of that which reads only the lengths.
void validate_size(const Problem& problem);

// A length or a batch, as a Problem holds it.
int64_t checked_count(size_t count, const std::string& name);
// A stride, a distance or an offset, as a Problem holds it. One that is never applied may have any value.
int64_t checked_step(size_t step, bool is_applied, Fault fault, const std::string& name);

// The size of an element within one plane.
constexpr int element_bytes(const Side& side, Precision precision) {
  return scalar_bytes(side.precision.value_or(precision)) * (side.storage == Storage::interleaved ? 2 : 1);
}

constexpr const char* side_name(bool is_input) { return is_input ? "input" : "output"; }

constexpr int plane_count(const Side& side) { return side.storage == Storage::planar ? 2 : 1; }

// What the output of a valid problem takes with no gaps, all planes together.
int64_t packed_output_bytes(const Problem& problem);

}  // namespace wavefft
