// The arrays of an execution, and the layouts of those that are neither its input nor its output.
#pragma once

#include <array>
#include <vector>

#include "problem/problem.h"

namespace wavefft {

enum class Buffer { input, output, work, spectrum, input_factor, output_factor, weights, energies };

// A pointer for each buffer from the spectrum on.
class SideArrays {
 public:
  static constexpr size_t count = 5;
  static constexpr size_t index_of(Buffer buffer) {
    return static_cast<size_t>(buffer) - static_cast<size_t>(Buffer::spectrum);
  }

  const void*& operator[](Buffer buffer) { return pointers_.at(index_of(buffer)); }
  const void* operator[](Buffer buffer) const { return pointers_.at(index_of(buffer)); }

 private:
  std::array<const void*, count> pointers_{};
};

// Which of an axis's strides a side array has.
constexpr int64_t Axis::*stride_in(Buffer buffer) {
  switch (buffer) {
    case Buffer::input_factor: return &Axis::in_factor_stride;
    case Buffer::output_factor: return &Axis::out_factor_stride;
    case Buffer::energies: return &Axis::energy_stride;
    default: return &Axis::spectrum_stride;
  }
}

struct Extent {
  int64_t length, stride;
};

struct SideArray {
  Buffer buffer;
  const char *name, *setter;  // for messages
  Precision precision;
  int element_bytes;
  std::vector<Extent> extents;  // in elements
};

// Those that a problem has. Only the energies are written.
std::vector<SideArray> side_arrays(const Problem& problem);

}  // namespace wavefft
