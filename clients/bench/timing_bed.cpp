#include "bench/timing_bed.h"

#include <algorithm>
#include <cmath>

#include "support/numbers.h"

namespace wavefft::bench {
namespace {

using namespace client;

constexpr size_t page_bytes = 4096;

size_t largest_plane_bytes(const Case& problem, Role role) {
  return std::max(problem.buffer_bytes(role), problem.buffer_bytes(role, problem.planes(role) - 1));
}

// From one plane's buffer to the next. The slack leaves room to misalign.
size_t plane_pitch(const Case& problem, Role role) {
  return round_up(largest_plane_bytes(problem, role) + problem.scalar_bytes(role), page_bytes);
}

size_t copy_bytes(const Case& problem) {
  size_t bytes = 0;
  for (const Role role : {input, output, input_factor, output_factor}) {
    const size_t trips = !problem.has(role) ? 0 : role == output && problem.accumulates ? 2 : 1;
    if (trips != 0)
      bytes += trips * problem.kept_elements(role) * problem.planes(role) * problem.element_bytes(role);
  }
  return round_up(bytes / 2, page_bytes);
}

}  // namespace

DeviceArray scalars_of(const Case& problem, Role role, const Planes& planes) {
  const auto count = static_cast<int64_t>(largest_plane_bytes(problem, role) / problem.scalar_bytes(role));
  DeviceArray array{{}, problem.precision(role), problem.planes(role) == 2, {count, 1, 1, 1}, {1}};
  for (size_t plane = 0; plane < problem.planes(role); ++plane)
    array.planes.at(plane) = static_cast<char*>(planes.at(plane)) + problem.reach(role).first;
  return array;
}

void TimingBed::grow(size_t block, size_t bytes) {
  if (bytes <= blocks_.at(block).bytes) return;
  blocks_.at(block) = {};
  blocks_.at(block) = {allocate_on_device(bytes), bytes};
}

void TimingBed::reserve(const Case& problem, size_t work_bytes, Output which) {
  const auto room = [&](Role role) { return plane_pitch(problem, role) * problem.planes(role); };
  grow(input_block, std::max(room(input), copy_bytes(problem)));
  grow(which, std::max(room(output), copy_bytes(problem)));
  for (const Role role : all_roles) {
    if (!is_side(role) && problem.has(role)) grow(role_blocks + role, room(role));
  }
  if (problem.has_energy) grow(energies_blocks + which, problem.batch() * sizeof(double));
  grow(work_block, std::max(work_bytes, page_bytes));
}

void TimingBed::warm_up() const {
  constexpr double warm_up_us = 200e3;
  const size_t bytes = std::min(blocks_[input_block].bytes, blocks_[ours].bytes);
  for (double spent = 0; uses_gpu() && bytes != 0 && spent < warm_up_us;) {
    spent += elapsed_us([&] {
      enqueue_copy(start(ours), start(input_block), bytes);
      synchronize();
    });
  }
}

Buffers TimingBed::buffers(const Case& problem, Output which) const {
  const auto place = [&](Role role, size_t block) {
    char* const first =
        start(block) + (problem.misalign ? problem.scalar_bytes(role) : 0) - problem.reach(role).first;
    return Planes{first, problem.planes(role) == 2 ? first + plane_pitch(problem, role) : nullptr};
  };
  Buffers all{place(input, problem.in_place ? size_t{which} : size_t{input_block}), place(output, which),
              start(work_block)};
  for (const Role role : all_roles) {
    if (!is_side(role) && problem.has(role)) all.arrays.at(role) = place(role, role_blocks + role)[0];
  }
  all.energies = reinterpret_cast<double*>(start(energies_blocks + which));
  return all;
}

DeviceArray TimingBed::energies(const Case& problem, Output which) const {
  const auto count = static_cast<int64_t>(problem.batch());
  return {{start(energies_blocks + which)}, rocfft_precision_double, false, {count, 1, 1, 1}, {1}};
}

void TimingBed::fill_arrays(const Case& problem) const {
  for (const Role role : all_roles) {
    if (void* const array = buffers(problem, ours).arrays.at(role))
      fill(scalars_of(problem, role, {array}), {});
  }
}

// The noise is finite, since geam may multiply it by zero.
void TimingBed::spoil(const Case& problem, Output which) const {
  const Pattern noise{Pattern::Kind::random, 1, {1, 1, 1}, noise_};
  fill(scalars_of(problem, output, buffers(problem, which).out), noise);
  if (problem.has_energy) fill(energies(problem, which), noise);
}

std::vector<double> TimingBed::time(const Case& problem, Output which, const Action& run, int calls) const {
  const Planes in = buffers(problem, which).in;
  const DeviceArray array = (fits_device_array(problem) ? device_array : scalars_of)(problem, input, in);
  const Action refill = [&] { fill(array, random_input(problem)); };
  // Other libraries may overwrite the input of a real inverse, and all are treated alike.
  const bool loses_input = problem.in_place || problem.overwrite || problem.is_c2r();
  Workload workload{run, calls};
  if (loses_input) workload.prepare = refill;
  spoil(problem, which);
  refill();
  std::vector<double> times = time_on_device(workload, trials_);
  if (loses_input && calls > 1) {
    refill();
    run();
  }
  return times;
}

double TimingBed::copy_us(const Case& problem, int calls, bool waits) {
  constexpr int medians = 5;
  const size_t bytes = copy_bytes(problem);
  const std::tuple key{bytes, calls, waits};
  if (const auto known = copy_times_.find(key); known != copy_times_.end()) return known->second;
  const Action copy = [&] {
    enqueue_copy(start(ours), start(input_block), bytes);
    if (waits) synchronize();
  };
  double best = INFINITY;
  for (int i = 0; i < medians; ++i) best = std::min(best, median(time_on_device({copy, calls}, trials_)));
  return copy_times_[key] = best;
}

}  // namespace wavefft::bench
