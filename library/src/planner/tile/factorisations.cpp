#include "planner/tile/factorisations.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <tuple>

#include "support/forks.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

constexpr auto instruction_counts = [] {
  std::array<double, kernels::max_radix + 1> counts{0, 0, 4};
  for (int n = 3; n <= kernels::max_radix; ++n) {
    const int a = kernels::first_factor(n);
    const int b = n / a;
    const bool coprime = b % kernels::smallest_factor(a) != 0;
    counts[n] =
        b == 1 ? (n - 1) * (n + 4) : b * counts[a] + a * counts[b] + (coprime ? 0 : 2 * (a - 1) * (b - 1));
  }
  return counts;
}();

class Factoriser {
 public:
  Factoriser(const Job& job, const KernelFamily& family, int largest_radix, int most_points, size_t most)
      : words_(job.value_bytes() / 4),
        largest_radix_(largest_radix),
        family_(family),
        most_points_(most_points),
        most_(most) {}

  [[nodiscard]] bool is_direct(int n) const { return largest_prime_factor(n) <= largest_radix_; }

  // Butterflies only. The lengths of convolutions recur from one plan to the next, so these are remembered.
  [[nodiscard]] const std::vector<Factorisation>& direct(int n, size_t most) const {
    struct Known {
      std::mutex mutex;
      std::map<std::tuple<int, size_t, int, int, const KernelFamily*>, std::vector<Factorisation>> lists;
    };
    auto& known = of_this_process<Known>();
    const std::lock_guard lock(known.mutex);
    const std::tuple key{n, most, words_, largest_radix_, &family_};
    const auto found = known.lists.find(key);
    return found != known.lists.end() ? found->second
                                      : known.lists.emplace(key, find_direct(n, most)).first->second;
  }

  // n by butterflies, apart from a factor that is done by a convolution of `points` points.
  void add_convolved(std::vector<Factorisation>& found, int n, Convolution kind, int factor,
                     int points) const {
    if (int64_t{points} * (n / factor) > most_points_) return;
    const auto variety = ceil_div<size_t>(most_, 4);
    const std::vector<Factorisation>& outers = direct(n / factor, variety);
    for (const Factorisation& inner : direct(points, variety)) {
      const bool can_pad = inner.radices.size() > 1 && points / inner.radices[0] <= factor;
      if (kind == Convolution::bluestein && !can_pad) continue;
      for (Factorisation factorisation : outers) {
        factorisation.convolution = kind;
        factorisation.convolved = factor;
        factorisation.convolution_radices = inner.radices;
        factorisation.cost +=
            (2 * inner.cost - step_overhead) * points / factor + (kind == Convolution::rader ? 25 : 10);
        found.push_back(factorisation);
      }
    }
  }

  void add_bluestein(std::vector<Factorisation>& found, int n, int factor, int least_points) const {
    std::vector<Factorisation> sized;
    const int64_t most_points =
        std::min<int64_t>(int64_t{1} << ceil_log2(least_points), least_points * 3 / 2);
    for (const int64_t points : smooth_numbers(least_points, most_points))
      add_convolved(sized, n, Convolution::bluestein, factor, static_cast<int>(points));
    keep_cheapest(sized, most_);
    append(found, sized);
  }

 private:
  struct Radix {
    int value;
    double cost;
  };
  using Radices = std::vector<Radix>::const_iterator;

  // For each point: its trip through shared memory, and its share of the barrier.
  static constexpr double step_overhead = 9;

  [[nodiscard]] double step_cost(int radix) const {
    constexpr double indexing = 16;
    constexpr double roomy_words = 56;
    const double crowding = std::max(0.0, radix * words_ - roomy_words) / 8;
    return (butterfly_instructions(radix) + twiddle_instructions(radix) + indexing) / radix + step_overhead +
           crowding;
  }

  [[nodiscard]] std::vector<Factorisation> find_direct(int n, size_t most) const {
    if (n == 1) return {Factorisation{}};
    std::vector<Factorisation> sets;
    Factorisation partial;
    double bound = 1e30;
    std::vector<Radix> radices;
    for (int radix = std::min(n, largest_radix_); radix > 1; --radix) {
      if (n % radix == 0 && family_.has_radix(radix)) radices.push_back({radix, step_cost(radix)});
    }
    factor(n, radices.begin(), radices.end(), partial, bound, ceil_div<size_t>(most, 2), sets);
    // The order decides how far apart a thread's loads and stores are, which the full model will judge.
    std::vector<Factorisation> ordered;
    for (Factorisation factorisation : sets) {
      std::vector<int>& order = factorisation.radices;
      ordered.push_back(factorisation);
      if (order.front() == order.back()) continue;
      if (order.size() > 2 && order[1] != order.back()) {
        std::swap(order[1], order.back());
        ordered.push_back(factorisation);
        std::swap(order[1], order.back());
      }
      std::reverse(order.begin(), order.end());
      ordered.push_back(factorisation);
    }
    return ordered;
  }

  // Keeps the `wanted` best ways to write n as radices in falling order, but none that is far dearer than the
  // best.
  void factor(int n, Radices largest, Radices end, Factorisation& partial, double& bound, size_t wanted,
              std::vector<Factorisation>& found) const {
    if (n == 1) {
      bound = std::min(bound, partial.cost + 2 * step_overhead + 8);
      if (found.size() == wanted && partial.cost >= found.back().cost) return;
      found.push_back(partial);
      keep_cheapest(found, wanted);
      return;
    }
    const double spent = partial.cost;
    for (; largest != end; ++largest) {
      const int radix = largest->value;
      partial.cost = spent + largest->cost;
      if (partial.cost + (radix < n ? cheap_step_ : 0) > bound || n % radix != 0) continue;
      if (found.size() == wanted && partial.cost + (radix < n ? step_overhead : 0) >= found.back().cost)
        continue;
      partial.radices.push_back(radix);
      factor(n / radix, largest, end, partial, bound, wanted, found);
      partial.radices.pop_back();
    }
    partial.cost = spent;
  }

  int words_;
  int largest_radix_;
  const KernelFamily& family_;
  int most_points_;
  size_t most_;
  double cheap_step_ = step_cost(4);
};

}  // namespace

double butterfly_instructions(int radix) { return instruction_counts.at(radix); }

double twiddle_instructions(int count) { return 4.0 * (2 * (count - 1) - ceil_log2(count)); }

std::vector<Factorisation> factorisations_for(const Job& job, size_t axis, const Traits& traits,
                                              const KernelFamily& family, int most_points, size_t most) {
  const auto n = static_cast<int>(complex_length(job, axis));
  if (n == 1) return {Factorisation{{1}}};
  const int longest_radix = family.longest_radix(job.is_double, traits);
  const Factoriser finder(job, family, longest_radix, most_points, most);
  std::vector<Factorisation> found;
  if (job.filter) {
    finder.add_convolved(found, n, Convolution::filter, n, n);
  } else if (finder.is_direct(n)) {
    found = finder.direct(n, most);
  }
  const int largest_cheap_prime = std::min(19, longest_radix);
  const auto prime = static_cast<int>(largest_prime_factor(n));
  if (prime > largest_cheap_prime) {
    if (finder.is_direct(n / prime) && finder.is_direct(prime - 1))
      finder.add_convolved(found, n, Convolution::rader, prime, prime - 1);
    int hard_part = prime;
    while (!finder.is_direct(n / hard_part))
      hard_part *= static_cast<int>(largest_prime_factor(n / hard_part));
    if (hard_part < n) finder.add_bluestein(found, n, hard_part, 2 * hard_part - 1);
    const bool halved = folds_early(job);
    finder.add_bluestein(found, n, n, halved ? n + n / 2 : 2 * n - 1);
  }
  if (folds_early(job)) {
    // Of the first butterfly's results, only the lower half goes on.
    for (Factorisation& factorisation : found) {
      const int kept = factorisation.radices.empty() ? 0 : factorisation.radices[0] / 2 + 1;
      if (kept != 0) factorisation.cost *= static_cast<double>(kept) / factorisation.radices[0];
    }
  }
  keep_cheapest(found, most);
  return found;
}

}  // namespace wavefft
