// Ways to make many transforms.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "transform.h"

namespace wavefft::client {

// Every line that the patterns spell, where a word may list alternatives, empty ones too:
// "c2c|r2c f32 op 64|8x8 |misalign" is eight transforms.
std::vector<std::string> spelled_lines(std::initializer_list<std::string> patterns);
std::vector<Transform> expand(std::initializer_list<std::string> patterns);

// A layout, told by how its axes nest.
struct Arrangement {
  std::vector<size_t> order;  // fastest first; the batch is the axis after the last
  size_t step = 1;            // the fastest axis's stride
  size_t padding = 0;         // elements added to each slower stride
};

// In place, `in` serves both sides, and a real transform's first axis stays the fastest, with step 1.
Transform arranged(Transform transform, Arrangement in, const Arrangement& out);

// Any valid FFT or transpose, the same for a seed on every machine. It has up to about `most_elements`.
Transform random_transform(uint64_t seed, size_t most_elements);

}  // namespace wavefft::client
