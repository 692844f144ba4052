// Random choices that are the same on every machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>
#include <vector>

#include "support/numbers.h"

namespace wavefft::client {

// The standard's distributions differ between libraries, so they are not used.
class Dice {
 public:
  explicit Dice(uint64_t seed) : bits_(seed) {}

  size_t between(size_t least, size_t most) { return least + bits_() % (most - least + 1); }
  bool one_in(size_t count) { return between(1, count) == 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(0, choices.size() - 1)];
  }
  // From 1 to `most`, with every order of magnitude about as likely.
  size_t any_magnitude(size_t most) {
    const size_t limit = size_t{2} << between(0, static_cast<size_t>(std::log2(most)));
    return between(std::min(most, limit / 2), std::min(most, limit));
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (size_t i = 1; i < items.size(); ++i) std::swap(items[i], items[between(0, i)]);
  }

 private:
  std::mt19937_64 bits_;
};

inline size_t random_length(Dice& dice, size_t most) {
  size_t length = dice.any_magnitude(most);
  switch (dice.between(0, 4)) {
    case 0: return size_t{1} << static_cast<size_t>(std::log2(length));
    case 1:
      while (prime_factors(length).size() > 1) --length;
      return length;
    case 2: return length;
    default:
      for (size_t smooth = 1;;) {
        const auto factor = dice.pick<size_t>({2, 2, 2, 2, 3, 3, 3, 5, 5, 7, 11, 13});
        if (smooth >= length || smooth * factor > most) return smooth;
        smooth *= factor;
      }
  }
}

}  // namespace wavefft::client
