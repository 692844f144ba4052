// Ways to make many cases. A random one is valid, and is the same for a seed on every machine.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "cases/fields.h"

namespace wavefft::client {

using Cases = std::vector<Case>;

// Every case that the patterns spell, where a word may list alternatives, empty ones too:
// "c2c|r2c f32 op 64|8x8 |misalign" is eight cases.
Cases expand(std::initializer_list<std::string> patterns);

// A layout, told by how its axes nest.
struct Arrangement {
  std::vector<size_t> order;  // fastest first; the batch is the axis after the last
  size_t step = 1;            // the fastest axis's stride
  size_t padding = 0;         // elements added to each slower stride
};

// For a case that is not extended. In place, `in` serves both sides, and a real transform's first axis stays
// the fastest, with step 1.
Case arranged(Case problem, Arrangement in, const Arrangement& out);

// An FFT or a transpose of rocFFT's, with up to about `most_points` in all.
Case random_transform(uint64_t seed, size_t most_points);

// Extended cases, for seeds in a row. With callbacks, it leaves out those that cannot have them.
Cases random_extended(uint64_t first_seed, size_t count, size_t most_points,
                      Through through = Through::memory);
// An extended case with few dimensions, one of them long and composite. It usually has windows.
Case random_composite(uint64_t seed, size_t most_points);
bool takes_callbacks(const Case& problem);

// Slabs, pencils and irregular boxes, padded or permuted, with several on a rank or none. If `roomy`, there
// are enough lines to share out.
FieldCase random_field_case(uint64_t seed, int ranks, int devices, bool roomy = false);
// The same for an extended case, of which some have one long axis, and some a narrower exchange format.
FieldCase random_extended_field_case(uint64_t seed, int ranks, int devices);

}  // namespace wavefft::client
