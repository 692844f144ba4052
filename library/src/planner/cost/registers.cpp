#include "planner/cost/registers.h"

#include <algorithm>

#include "support/numbers.h"

namespace wavefft {

using kernels::Operation;

int burst_of(const Tile& tile, const TileStep& step, const Job& job, int threads) {
  const int rounds = ceil_div(step.lines(), threads);
  if (tile.fragments() > 1) return rounds;
  // Loads from memory are worth many registers, since their latency is long. Any step may use those that the
  // longest line needs anyway.
  const auto words = [&](int entries) { return entries * job.value_bytes() / 4 + 1; };
  const int budget =
      std::max(reads_memory(step, job) ? 56 : 32, std::min(72, words(tile.longest_line()) * 3 / 4));
  return rounds == 1 ? 1 : ceil_div(rounds, ceil_div(rounds, std::max(1, budget / words(step.line.extent))));
}

int registers_of(const Job& job, const Tile& tile, const TileStep& step, int threads, const Traits& traits) {
  const int radix = step.line.extent, burst = burst_of(tile, step, job, threads);
  const int words = job.value_bytes() / 4;
  double values = burst * radix;
  // Compilers interleave the lines of a long burst, and keep each one's temporaries. A round that only some
  // threads have takes copies too.
  if (tile.fragments() > 1 && values * words > 64)
    values *= traits.burst_inflation + (step.lines() % threads == 0 ? 0 : 0.7);
  // Every result of a prime's butterfly needs every input, and stores wait until all are ready.
  const auto prime = static_cast<int>(largest_prime_factor(radix));
  values +=
      prime * (writes_memory(step, job) || prime < radix || step.has_filter() || step.has_product ? 1 : 0.3);
  if (step.twiddles || step.has_filter()) values += 1.5 * ceil_log2(radix);
  if (step.twiddles_in || step.twiddles_out) values += 1.5 * ceil_log2(radix);
  if (step.operation == Operation::rader) values += 2;  // the sum, and the element left out
  // Each value has a chirp factor, and a test of its own against the window.
  if (step.loads && job.in.has<parts::Chirp>()) values += 1.5 * burst * radix;
  const auto maps = [&](bool touches, const Port& port) {
    return touches && (port.has<parts::Mapping>() || port.has<parts::IndexTables>());
  };
  if (step.has_product || maps(step.loads, job.in) || maps(step.stores, job.out))
    values += 0.5 * burst * radix;
  if (step.has_product && job.spectrum->get<parts::Product>().chosen.has_terms) values += radix;
  // A second line is loaded beside the first.
  for (const auto& [touches, port] : {std::pair{step.loads, &job.in}, {step.stores, &job.out}}) {
    if (!touches) continue;
    if (port->has<parts::Factor>()) values += (port->get<parts::Factor>().chosen.terms > 1 ? 2 : 1) * radix;
    if (port->has<parts::Accumulate>()) values += radix;
    if (port->has<parts::Permutation>()) values += 2.0 * burst * radix / words;  // each value's address
  }
  const bool holds_cells = step.stages() && step.has_listed_walk();
  return static_cast<int>(values * words) + (holds_cells ? 4 : 2) * burst + 18;
}

// It is at its worst in a step with a filter, and in the longest step that twiddles separated pairs.
bool might_spill(const Job& job, const TileStep& step, int needed, int threads, const Traits& traits) {
  if (!traits.hoards_registers) return false;
  if (job.in.has<parts::Pairing>() && step.twiddles_in && step.line.extent >= 32) return true;
  const int wanted = std::min(2 * needed, traits.max_thread_registers);
  return std::max(wanted, step.has_filter() || step.has_product ? needed * 3 / 2 : 0) >
         register_limit(traits, threads);
}

}  // namespace wavefft
