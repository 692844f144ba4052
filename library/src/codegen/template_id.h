// Turns a program into a kernel: the template-id of its specialised form, and a call that interprets it on
// the host.
#pragma once

#include <vector>

#include "codegen/kernel_spec.h"
#include "kernels/fft/program.h"
#include "kernels/transpose/program.h"

namespace wavefft {

// How a transpose's tile is divided: each thread of a wg_cols by wg_rows work-group moves a micro-tile.
struct WorkGroupShape {
  int cols = 1;
  int rows = 1;
};

// `words` are as in KernelSpec::passed_words.
KernelSpec fft_kernel_spec(const kernels::FftProgram& program, bool is_double, int shared_bytes,
                           const std::vector<int>& words);
// The programs have equal work-groups, and none needs more shared memory than `tile_bytes`.
KernelSpec fused_kernel_spec(const std::vector<kernels::FftProgram>& programs, bool is_double, int tile_bytes,
                             int resident);
KernelSpec transpose_kernel_spec(const kernels::TransposeProgram& program, WorkGroupShape group,
                                 bool is_double, const std::vector<int>& words);

}  // namespace wavefft
