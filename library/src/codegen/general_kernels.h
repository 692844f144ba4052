// The general kernels by name; see kernels/general/program.h.
#pragma once

#include "codegen/kernel_spec.h"
#include "target/traits.h"

namespace wavefft {

struct GeneralFft {
  bool is_double;
  int longest_radix;
  bool in_device_memory;  // its tiles
};

KernelSpec general_fft_spec(GeneralFft kernel, int threads, int shared_bytes);
KernelSpec general_transpose_spec(bool is_double, bool is_real, int threads, int shared_bytes);
KernelSpec table_spec(bool is_double);
KernelSpec sum_spec(bool is_double);

// Of the FFT kernels that a GPU has, in ascending order.
std::vector<int> longest_radices(const Traits& traits, bool is_double);
// The template-ids of those that come with the library, the slowest to compile first.
std::vector<KernelSpec> shipped_kernels(const Traits& traits);

}  // namespace wavefft
