#include "planner/cost/cost.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "support/numbers.h"

namespace wavefft {

namespace {

constexpr int cache_step = 32 << 10;
constexpr int far_bytes = 512 << 10;

// Resources overlap, but not perfectly: the time is the fifth-power norm of their times.
double overlapped(std::initializer_list<double> clocks) {
  double sum = 0;
  for (const double busy : clocks) sum += busy * (busy * busy) * (busy * busy);
  return std::pow(sum, 0.2);
}

// What shared memory leaves of the first-level cache. Where they share one store, it is divided in steps.
int cache_bytes(const Traits& traits, int shared_bytes) {
  if (!traits.cache_shares_memory) return 4 * cache_step;
  return cache_step * (1 + std::max(0, traits.unit_shared_bytes - shared_bytes) / cache_step);
}

}  // namespace

int register_limit(const Traits& traits, int threads, int groups) {
  // A unit's registers are split among four schedulers, which take whole waves.
  const int all_threads = round_up(groups * round_up(threads, traits.wave_size), 4 * traits.wave_size);
  return std::min(traits.max_thread_registers, traits.unit_registers / all_threads / 8 * 8);
}

int resident_groups(const Traits& traits, const Demand& demand) {
  constexpr int most_groups = 32;
  int groups = std::min({most_groups, traits.max_unit_threads / round_up(demand.threads, traits.wave_size),
                         traits.unit_shared_bytes / traits.shared_taken(demand.shared_bytes)});
  while (groups > 1 && register_limit(traits, demand.threads, groups) < demand.registers) --groups;
  return std::max(1, groups);
}

DivisionCount& DivisionCount::take(int extent) {
  if (stride > 1) stride = stride % extent == 0 ? stride / extent : extent % stride == 0 ? 1 : 0;
  if (stride == 0 && (extent & (extent - 1)) != 0) ++divisions;
  return *this;
}

Demand fused_demand(const Weights& weights, const std::vector<std::pair<Demand, int64_t>>& passes) {
  double tiles = 0;
  for (const auto& pass : passes) tiles += static_cast<double>(pass.second);
  Demand all;
  all.latency = weights.ticket_latency;
  for (const auto& [pass, count] : passes) {
    for (const auto part : {&Demand::memory, &Demand::cache, &Demand::sectors, &Demand::issue,
                            &Demand::shared, &Demand::latency, &Demand::table_sectors}) {
      all.*part += pass.*part * static_cast<double>(count) / tiles;
    }
    all.table_bytes += pass.table_bytes;
    all.line_use = std::min(all.line_use, pass.line_use);
    all.threads = pass.threads;
    all.registers = std::max(all.registers, pass.registers);
    all.shared_bytes = std::max(all.shared_bytes, pass.shared_bytes);
  }
  all.issue *= weights.fused_issue;
  return all;
}

double launch_cost(const Traits& traits, const Demand& demand, int64_t groups) {
  const Weights& weights = traits.weights;
  const auto count = static_cast<double>(groups);
  if (traits.is_serial) return count * (std::max(demand.memory, demand.cache) + demand.issue);
  const int resident = resident_groups(traits, demand);
  const int cache = cache_bytes(traits, resident * (demand.shared_bytes + traits.reserved_shared_bytes));
  const double crowding = cache_step / (cache * demand.line_use);
  const double memory =
      std::max(demand.memory / traits.memory_share, demand.cache) *
      (weights.streaming + weights.crowded_cache * std::pow(crowding, weights.crowding_power));
  const double misses = demand.table_bytes / (demand.table_bytes + cache);
  const double sectors = demand.sectors + misses * demand.table_sectors;
  // With little else to overlap with, a work-group's loads, arithmetic and stores follow each other.
  const double alone = demand.latency + weights.serial_issue * demand.issue +
                       weights.serial_shared * demand.shared + weights.serial_crowded * crowding * sectors +
                       weights.serial_memory * (memory + sectors);
  const double side_by_side = alone / std::pow(resident, weights.resident_power);
  const auto round = [&](double idle_units) {
    return overlapped(
        {memory * (1 - weights.idle_share * idle_units), sectors, demand.issue, demand.shared, side_by_side});
  };
  const double rounds = std::ceil(count / traits.compute_units);
  const double full = rounds < 2 ? 0 : round(0);
  const double later =
      rounds < 2 ? 0
                 : (rounds - 2) * full +
                       (weights.idle_share == 0 ? full : round(rounds - count / traits.compute_units));
  double margin = demand.margin + (resident == 1 ? weights.solitary_margin : 0);
  if (resident == 1 && cache <= 2 * cache_step) margin += weights.huge_margin;
  // Half a set holds its places while it waits for the rest to start, and the counters take a launch to zero.
  if (demand.members != 0)
    margin += weights.rendezvous_margin + 0.5 * demand.members / (traits.compute_units * resident);
  return weights.launch * (demand.members != 0 ? 2 : 1) + (alone + later) * (1 + margin);
}

double pass_floor(const Traits& traits, const Job& job) {
  const Weights& weights = traits.weights;
  const double stream = static_cast<double>(job.bytes_moved()) / traits.memory_bytes_per_clock;
  const bool cached = job.is_cached(traits);
  return traits.is_serial
             ? stream
             : std::max(weights.launch, stream / traits.compute_units *
                                            (job.is_fused() ? weights.fused_cached
                                             : cached       ? weights.cached
                                                            : weights.streaming / traits.memory_share));
}

int64_t contiguous_bytes(const Port& port, const std::vector<Span>& spans) {
  int64_t scalars = port.element_scalars();
  for (const Span& span : spans) {
    if (span.extent == 1) continue;
    if (std::llabs(span.stride) != scalars) break;
    scalars *= span.extent;
  }
  return scalars * port.scalar_bytes();
}

double memory_clocks(const Traits& traits, const Port& port, Access access, std::vector<Span> tile,
                     const std::vector<int64_t>& others, int64_t least_alignment) {
  const Weights& weights = traits.weights;
  const int sector_bytes = traits.sector_bytes;
  sort_by(tile, [](Span span) { return std::llabs(span.stride); });
  const int64_t run = contiguous_bytes(port, tile);
  int64_t alignment = traits.line_bytes;
  for (const int64_t stride : others) alignment = std::gcd(alignment, stride * port.scalar_bytes());
  double bytes = port.element_bytes();
  bool far = false;
  for (const Span& span : tile) {
    const int64_t stride = std::llabs(span.stride) * port.scalar_bytes();
    bytes *= static_cast<double>(span.extent);
    far |= span.extent > 2 && stride >= far_bytes;
    if (span.extent > 1 && stride >= run) alignment = std::gcd(alignment, stride);
  }
  alignment = std::max(alignment, least_alignment);
  const bool ragged = alignment < sector_bytes;
  const double ragged_loss = access == Access::read    ? weights.ragged_read
                             : access == Access::write ? weights.ragged_write
                                                       : weights.ragged_rewrite;
  const bool is_lone = others.empty() || others[0] * port.scalar_bytes() > run;
  const double lost = (access == Access::read ? weights.read_run : weights.write_run) +
                      (2 * run < traits.line_bytes ? weights.tiny_run : 0) +
                      (run < traits.line_bytes ? weights.short_run : 0) + (ragged ? ragged_loss : 0) +
                      (alignment < std::min<int64_t>(run, traits.line_bytes) ? weights.unaligned_run : 0) +
                      (far ? weights.far_run : 0) + (is_lone ? weights.lone_run : 0);
  const auto length = static_cast<double>(run);
  const double fetched =
      access == Access::read ? traits.fetch_bytes / length - (is_lone ? 0 : weights.shared_fetch) : 0;
  return bytes * (1 + lost / std::max<double>(length, sector_bytes)) *
         std::max({1.0, sector_bytes / length, fetched}) / traits.memory_bytes_per_clock;
}

}  // namespace wavefft
