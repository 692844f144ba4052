// The device memory that every timing runs on, for the benchmark and the tuner.
#pragma once

#include <map>
#include <tuple>

#include "bench/timing.h"
#include "cases/device_arrays.h"

namespace wavefft::bench {

using client::Case;

// As a plan takes them, so before any offsets.
struct Buffers {
  client::Planes in{}, out{};
  void* work = nullptr;
  client::ArrayPointers arrays{};
  double* energies = nullptr;
};

// Every scalar of an array's buffers, with the gaps.
client::DeviceArray scalars_of(const Case& problem, client::Role role, const client::Planes& planes);

class TimingBed {
 public:
  // There is room for two results, so that one can be compared with the other.
  enum Output { ours, theirs };

  // Before a timing, the output is overwritten with noise of this magnitude, so that an earlier result
  // cannot pass for the new one.
  TimingBed(int trials, double noise) : trials_(trials), noise_(noise) {}

  // The memory only grows, so reserving for every problem first keeps allocations out of the timings.
  void reserve(const Case& problem, size_t work_bytes, Output which);
  void release() { blocks_ = {}; }
  // Lets the GPU's clocks rise and new allocations settle.
  void warm_up() const;

  [[nodiscard]] Buffers buffers(const Case& problem, Output which) const;
  [[nodiscard]] client::DeviceArray energies(const Case& problem, Output which) const;
  // All those that are neither side.
  void fill_arrays(const Case& problem) const;
  void spoil(const Case& problem, Output which) const;

  // Microseconds a call, for each trial. It leaves the result for random_input() in the output.
  std::vector<double> time(const Case& problem, Output which, const Action& run, int calls = 1) const;
  // Of a copy that reads and writes, in total, as much as the problem must. It may wait for the device after
  // each call, as rocfft_transpose_execute() does.
  double copy_us(const Case& problem, int calls, bool waits);

 private:
  struct Block {
    std::shared_ptr<void> memory;
    size_t bytes = 0;
  };
  // The arrays that are neither side have the last ones, by role.
  enum : size_t {
    input_block = theirs + 1,
    work_block,
    energies_blocks,  // one for each result
    role_blocks = energies_blocks + 2,
    block_count = role_blocks + client::all_roles.size()
  };

  void grow(size_t block, size_t bytes);
  [[nodiscard]] char* start(size_t block) const { return static_cast<char*>(blocks_.at(block).memory.get()); }

  int trials_;
  double noise_;
  std::array<Block, block_count> blocks_;
  std::map<std::tuple<size_t, int, bool>, double> copy_times_;
};

}  // namespace wavefft::bench
