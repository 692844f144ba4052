// Several passes, by splitting a job in two: between axes, which is the row-column algorithm, or inside an
// axis, which is the four-step algorithm. A convolution becomes three jobs, with the product in the middle
// one. This file chooses where to split, and four_step.cpp makes the jobs.

#include <algorithm>
#include <cmath>

#include "kernels/fft/rendezvous.h"
#include "planner/cost/cost.h"
#include "planner/solvers/four_step.h"
#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

// Every split between axes, and those inside an axis that make the passes about equal, or one of them full.
std::vector<Split> splits_for_tiles_of(int64_t capacity, const Job& job, const Traits& traits) {
  const double column_capacity = static_cast<double>(capacity * job.value_bytes()) / traits.line_bytes;
  double total = 1;
  for (const Dim& axis : job.axes) total *= static_cast<double>(axis.length);
  const double passes = std::max(2.0, std::ceil(std::log(total) / std::log(2 * column_capacity)));
  std::vector<double> targets{std::pow(total, 1 / passes)};
  if (targets[0] > column_capacity / 3) targets.push_back(std::pow(total, 1 / (passes + 1)));
  if (job.axes.size() > 1)
    targets.push_back(std::min(column_capacity, 2 * total / static_cast<double>(capacity)));
  // Two passes may beat three even if their runs are no longer than what is fetched.
  const double of_two = job.axes.size() == 1 ? std::sqrt(total) : total / static_cast<double>(capacity);
  if (of_two > column_capacity && of_two * traits.fetch_bytes <= column_capacity * traits.line_bytes)
    targets.push_back(of_two);

  std::vector<Split> splits;
  int64_t after = 1;
  for (size_t axis = job.axes.size(); axis-- > 0 && after <= capacity; after *= job.axes[axis].length) {
    const int64_t length = job.axes[axis].length;
    if (axis > 0) splits.push_back({axis, length});
    // The mirror image of a frequency is simple only while no other axis is transformed.
    if (job.real && axis == 0 && job.axes.size() > 1) break;
    std::vector<int64_t> divisors = divisors_up_to(length, std::min(length - 1, capacity / after));
    const auto leaves_a_column_unpaired = [](int64_t factor) { return factor % 2 != 0; };
    if (job.real && axis == 0 && length % 2 == 0) erase_if(divisors, leaves_a_column_unpaired);
    std::vector<int64_t> factors;
    for (const double target : targets) {
      const auto above =
          std::upper_bound(divisors.begin(), divisors.end(), target / static_cast<double>(after) * 1.001);
      const std::ptrdiff_t reach = job.axes.size() == 1 ? 2 : 1;
      factors.insert(factors.end(), above - std::min(reach, above - divisors.begin()),
                     above + std::min(reach, divisors.end() - above));
    }
    sort_unique(factors);
    for (const int64_t factor : factors) {
      if (factor > 1) splits.push_back({axis, factor});
    }
  }
  // Bluestein's algorithm in several passes has no place for the product, and a long prime's butterfly may
  // have no registers for it. It is then a pass of its own.
  const bool has_hard_factor = largest_prime_factor(job.axes[0].length) > 13;
  if (job.spectrum && job.axes.size() == 1 && has_hard_factor) splits.push_back({1, 1});
  return splits;
}

// A rendezvous moves whole elements, and only between places that both sides have.
bool may_swap_digits(const Job& job, Split split, const Search& search) {
  if (!job.aliased || job.spectrum || job.is_fused() || search.traits->is_serial) return false;
  const auto is_plain_array = [](const Port& port) {
    return port.can_hold_intermediates() && !port.has<parts::Overflow>();
  };
  const Dim& axis = job.axes[split.axis];
  const int64_t shorter = std::min(split.factor, axis.length / split.factor);
  // Along the first axis, a tile takes several entries of the shorter digit, to make its accesses contiguous.
  const int most_in_a_tile = split.axis == 0 ? 2 * search.traits->line_bytes / job.value_bytes() : 1;
  return is_plain_array(job.in) && is_plain_array(job.out) && axis.in.offset == axis.out.offset &&
         !(job.real && split.axis == 0) && shorter > 1 &&
         shorter <= int64_t{kernels::most_members} * most_in_a_tile;
}

bool may_pair_odd_inverse(const Job& job) {
  return job.real && job.reversed && !job.spectrum && job.axes.size() == 1 && job.axes[0].length % 2 != 0 &&
         !job.in.has<parts::Callback>() && !job.in.has<parts::Mapping>() && !job.in.has<parts::Accumulate>();
}

std::vector<Split> promising_splits(const Job& job, const Search& search) {
  const Traits& traits = *search.traits;
  const int in_shared_memory = traits.group_shared_bytes / job.value_bytes(),
            capacity = KernelFamily::capacity(job, traits);
  std::vector<Split> splits = splits_for_tiles_of(in_shared_memory, job, traits);
  for (int larger = 2 * in_shared_memory; larger / 2 < capacity; larger *= 2) {
    for (const Split split : splits_for_tiles_of(std::min(larger, capacity), job, traits)) {
      if (!any_of(splits,
                  [&](Split known) { return known.axis == split.axis && known.factor == split.factor; }))
        splits.push_back(split);
    }
  }
  for (const Split split : std::vector(splits)) {
    if (may_swap_digits(job, split, search)) splits.push_back({split.axis, split.factor, /*swaps=*/true});
  }
  // An inverse with few columns may be better off without pairs, since it then has fewer to transform.
  if (may_pair_odd_inverse(job)) {
    const std::vector<Split> unpaired = splits;
    for (Split& split : splits) split.pairs_odd_inverse = true;
    for (const Split split : unpaired) {
      if (split.factor < 16 || search.exhaustive || search.replay != nullptr) splits.push_back(split);
    }
  }
  return splits;
}

// A pass with a launch of its own also waits for that, and for its first loads. On small data that doubles
// the floor, and so spares most plans the search for splits.
double launch_floor(const Job& job, const Traits& traits) {
  const Weights& weights = traits.weights;
  const double floor = pass_floor(traits, job);
  if (traits.is_serial || job.is_fused()) return floor;
  const double moving = floor > weights.launch ? weights.streaming * floor : 0;
  return std::max(floor, weights.launch + weights.cached_latency + moving);
}

}  // namespace

Candidates split(const Job& job, const Search& search) {
  const double floor = launch_floor(job, *search.traits);
  if (search.bound <= (job.spectrum ? 3 : 2) * floor) return {};
  Search rest = search;
  Candidates found;
  for (const Split split : promising_splits(job, search)) {
    const SubJobs sub_jobs =
        job.spectrum ? split_convolution(job, split) : split_job(job, split, search.avoided_stride_bytes);
    if (sub_jobs.through_work && !search.allows_work(job, sub_jobs.work_end)) continue;
    const bool lone_whole_axis =
        sub_jobs.second.axes.size() == 1 && !sub_jobs.second.in.has<parts::Twiddles>();
    const auto second =
        lone_whole_axis ? rest.solve(sub_jobs.second, floor) : rest.solve_in_one_pass(sub_jobs.second, floor);
    if (!second || second->cost + floor >= rest.bound) continue;
    const auto first = rest.solve(sub_jobs.first, second->cost);
    if (!first) continue;
    const auto third = sub_jobs.third ? rest.solve(*sub_jobs.third, first->cost + second->cost) : Candidate{};
    if (!third) continue;
    Candidate& both = found.emplace_back(sequence(job, *first, *second));
    both.append(*third);
    both.work_end = std::max(both.work_end, sub_jobs.work_end);
    if (!search.exhaustive) rest.bound = std::min(rest.bound, both.cost);
  }
  return found;
}

}  // namespace wavefft::solvers
