// What the planner decides: a list of launches, as plain data that needs no device.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "device/device.h"
#include "kernels/general/program.h"
#include "plan/tables.h"
#include "problem/arrays.h"

namespace wavefft {

// Which of an execution's pointers one side of a launch gets.
struct Binding {
  Buffer buffer = Buffer::input;
  int scalar_bytes = 4;
  bool planar = false;
  int64_t imaginary_gap = 1;     // in scalars, from the buffer's pointer or, if planar, its second pointer
  bool keeps_alignment = false;  // all elements are aligned as a whole if the first one is
  int64_t overflow_start = -1;   // in scalars of the work buffer, if some elements lie there
  int plane = 0;                 // 1 if this is only the imaginary plane, as a real array
  bool from_source = false;      // its callback is compiled in
  std::optional<Buffer> factor;
  int64_t factor_start = 0;  // in that array's scalars
  int factor_scalar_bytes = 0;
  int64_t terms_start = -1;  // in bytes of the work buffer, if it leaves an energy's terms there
  // For reports: the contiguous bytes in a tile, and what the distance between any two such runs is a
  // multiple of.
  int64_t run_bytes = 0, run_alignment = 0;
};

// What a kernel is told about one pass.
struct PassSetup {
  kernels::AllArguments arguments{};  // complete but for the pointers
  int grid_loops = 1;                 // how many of those in the arguments are used
  Binding in, out;
  kernels::PortArguments spectrum_arguments{};
  std::optional<Binding> spectrum;
  std::vector<TableSpec> tables;
  std::optional<TableSpec> line_list;  // of a general kernel
};

struct Launch {
  KernelSpec kernel;
  std::vector<PassSetup> passes{1};  // several if passes are fused, and then there is a pipeline
  kernels::Pipeline pipeline{};
  kernels::Rendezvous rendezvous{};
  kernels::TileOrder order{};
  // The counters of a pipeline or a rendezvous, in the work buffer. Each execution zeroes them.
  int64_t counters_offset = 0, counters_bytes = 0;
  int64_t groups = 1;
  int64_t bytes_moved = 0;
  std::string task;   // the kernel and what it is asked, as a key of the tuning table
  std::string shape;  // of its tile, as the tuning table spells it
  std::shared_ptr<const kernels::FftProgram> program;        // of an FFT pass, for fusing it
  std::shared_ptr<const kernels::general::Program> general;  // if the kernel is a general one

  [[nodiscard]] bool is_fused() const { return passes.size() > 1; }
};

// The tile shape of each pass, by a digest of its job. The planner can follow these to the same schedule.
using Choices = std::map<std::string, std::string>;

struct Schedule {
  Choices choices;
  std::string derivation;  // which solver called which, such as "split(on_chip()on_chip())"
  std::vector<Launch> launches;
  size_t work_bytes = 0;
  double cost = 0;  // the estimated time, in the device's clocks
  // Writes out launches of the general kernels, which give the same bits in the same work buffer. It is null
  // if there are none, as with a callback.
  std::function<std::vector<Launch>()> general_launches = nullptr;

  [[nodiscard]] size_t table_bytes() const;
};

std::vector<KernelSpec> kernel_specs(const std::vector<Launch>& launches);
inline std::vector<KernelSpec> kernel_specs(const Schedule& schedule) {
  return kernel_specs(schedule.launches);
}
// Faster than leaving it to their plans, one after the other.
void compile_together(const std::vector<const Schedule*>& schedules, Device& device);

}  // namespace wavefft
