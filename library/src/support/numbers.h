// Small arithmetic on lengths.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/ranges.h"

namespace wavefft {

template <class Int>
constexpr Int ceil_div(Int a, Int b) {
  return (a + b - 1) / b;
}

template <class Int>
constexpr Int round_up(Int a, Int multiple) {
  return ceil_div(a, multiple) * multiple;
}

constexpr int ceil_log2(int64_t n) {
  int bits = 0;
  while ((int64_t{1} << bits) < n) ++bits;
  return bits;
}

template <class Int>
Int product(const std::vector<Int>& factors) {
  Int all = 1;
  for (const Int factor : factors) all *= factor;
  return all;
}

// With repeats, the smallest first.
inline std::vector<int64_t> prime_factors(int64_t n) {
  std::vector<int64_t> primes;
  for (int64_t p = 2; p * p <= n; ++p) {
    for (; n % p == 0; n /= p) primes.push_back(p);
  }
  if (n > 1) primes.push_back(n);
  return primes;
}

constexpr int64_t largest_prime_factor(int64_t n) {
  for (int64_t p = 2; p * p <= n; ++p) {
    while (n > p && n % p == 0) n /= p;
  }
  return n;
}

// In order.
inline std::vector<int64_t> divisors_up_to(int64_t n, int64_t most) {
  std::vector<int64_t> divisors{1};
  for (const int64_t prime : prime_factors(n)) {
    for (size_t i = 0, known = divisors.size(); i < known; ++i) {
      if (divisors[i] * prime <= most) divisors.push_back(divisors[i] * prime);
    }
    sort_unique(divisors);
  }
  return divisors;
}

// The numbers from `least` to `most` that have no prime factor above 7, in order.
inline std::vector<int64_t> smooth_numbers(int64_t least, int64_t most) {
  std::vector<int64_t> found;
  for (int64_t a = 1; a <= most; a *= 7) {
    for (int64_t b = a; b <= most; b *= 5) {
      for (int64_t c = b; c <= most; c *= 3) {
        for (int64_t d = c; d <= most; d *= 2) {
          if (d >= least) found.push_back(d);
        }
      }
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

// Keeps the `most` items of least `cost`, in that order.
template <class T>
void keep_cheapest(std::vector<T>& items, size_t most) {
  sort_by(items, &T::cost);
  if (items.size() > most) items.erase(items.begin() + static_cast<std::ptrdiff_t>(most), items.end());
}

}  // namespace wavefft
