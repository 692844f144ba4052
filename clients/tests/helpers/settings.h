// How much the tests try, as the command line says.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace wavefft::client {

// On a GPU, nearly every case compiles a kernel, so there the default is a sample.
enum class Scope { quick, standard, full };

struct Settings {
  Scope scope = Scope::standard;
  uint64_t seed = 1;
  size_t random_problems = 0;
  size_t sample = 1;
  bool halves_samples = false;

  [[nodiscard]] size_t scaled(size_t quick_count) const {
    return halves_samples ? (quick_count * sample + 1) / 2 : quick_count * sample;
  }
};

const Settings& settings();

// All the cases, or in the quick scope `quick_count` of them, chosen by the seed.
template <class Item>
std::vector<Item> sampled(std::vector<Item> cases, size_t quick_count) {
  quick_count = settings().scaled(quick_count);
  if (settings().scope != Scope::quick || cases.size() <= quick_count) return cases;
  std::shuffle(cases.begin(), cases.end(), std::mt19937_64(settings().seed));
  cases.resize(quick_count);
  return cases;
}

}  // namespace wavefft::client
