#include "plan/plan.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <ostream>
#include <utility>

#include "plan/schedule.h"

namespace wavefft {

namespace {

// The work buffers of executions that brought none: one for each queue, so that no two overlap in time.
class AutomaticBuffers {
 public:
  AutomaticBuffers(Device& device, size_t bytes) : device_(device), bytes_(bytes) {}

  struct Slot {
    std::mutex in_use;  // two threads that share a stream must not interleave their launches
    std::shared_ptr<void> memory;
  };

  std::pair<void*, std::unique_lock<std::mutex>> take(Stream stream) {
    Slot& slot = find(device_.queue(stream));
    std::unique_lock lock(slot.in_use);
    if (!slot.memory) slot.memory = owned(device_, bytes_);
    return {slot.memory.get(), std::move(lock)};
  }

 private:
  Slot& find(Queue queue) {
    const std::lock_guard lock(mutex_);
    return slots_[{queue.stream, queue.capture}];
  }

  Device& device_;
  size_t bytes_;
  std::mutex mutex_;
  std::map<std::pair<uint64_t, uint64_t>, Slot> slots_;
};

void bind(kernels::PortArguments& port, const Binding& binding, const Operands& operands, void* work) {
  void* const other = binding.buffer == Buffer::work ? work : const_cast<void*>(operands.spectrum);
  const std::array<void*, 2> pointers = binding.buffer == Buffer::input ? operands.in
                                        : binding.buffer == Buffer::output
                                            ? operands.out
                                            : std::array<void*, 2>{other, other};
  const Callback& callback = binding.buffer == Buffer::input ? operands.load : operands.store;
  port.real = pointers[binding.plane];
  port.imaginary = static_cast<char*>(binding.planar ? pointers[1] : port.real) +
                   binding.imaginary_gap * binding.scalar_bytes;
  port.callback = callback.function;
  port.callback_data = callback.data;
  const auto real = reinterpret_cast<intptr_t>(port.real);
  intptr_t starts = real + port.offset * binding.scalar_bytes;
  if (binding.aside_start >= 0) {
    const intptr_t aside = reinterpret_cast<intptr_t>(work) + binding.aside_start * binding.scalar_bytes;
    port.aside_start = (aside - real) / binding.scalar_bytes;
    starts |= aside;
  }
  port.wide = binding.keeps_alignment && (starts & (2 * binding.scalar_bytes - 1)) == 0;
}

template <int loops>
void bind(kernels::Arguments<loops>& arguments, kernels::PortArguments& spectrum, const Stage& stage,
          const Operands& operands, void* work) {
  std::memcpy(static_cast<void*>(&arguments), &stage.arguments, sizeof arguments);
  bind(arguments.in, stage.in, operands, work);
  bind(arguments.out, stage.out, operands, work);
  if (!stage.spectrum) return;
  spectrum = stage.spectrum_arguments;
  bind(spectrum, *stage.spectrum, operands, work);
}

}  // namespace

struct Plan::State {
  State(const Schedule& planned, Device& device)
      : schedule(planned),
        kernels(device.load(kernel_specs(planned))),
        automatic(device, planned.work_bytes),
        device(device) {}

  Schedule schedule;
  std::vector<std::shared_ptr<const Kernel>> kernels;
  std::vector<std::shared_ptr<const void>> tables;
  AutomaticBuffers automatic;
  Device& device;
};

Plan::Plan(const Schedule& schedule, Device& device) : state_(std::make_unique<State>(schedule, device)) {
  for (Launch& launch : state_->schedule.launches) {
    for (Stage& stage : launch.stages) {
      const auto hold = [&](const TableSpec& table) {
        return state_->tables.emplace_back(shared_table(table, device)).get();
      };
      for (size_t i = 0; i < stage.tables.size(); ++i) stage.arguments.tables[i] = hold(stage.tables[i]);
      if (stage.program) stage.arguments.tables[kernels::program_table] = hold(*stage.program);
    }
  }
}

Plan::~Plan() = default;

size_t Plan::work_bytes() const { return state_->schedule.work_bytes; }

void Plan::execute(const Operands& operands) const {
  std::pair<void*, std::unique_lock<std::mutex>> work;
  work.first = operands.work;
  if (operands.work == nullptr && work_bytes() > 0) work = state_->automatic.take(operands.stream);

  const Traits& traits = state_->device.traits();
  for (size_t i = 0; i < state_->kernels.size(); ++i) {
    const Launch& launch = state_->schedule.launches[i];
    const auto launch_grid = [&](const void* arguments, uint32_t& first_group) {
      const int64_t most = std::min(traits.max_grid_groups, traits.max_grid_threads / launch.kernel.threads);
      for (int64_t first = 0; first < launch.groups; first += most) {
        first_group = static_cast<uint32_t>(first);
        const auto groups = static_cast<uint32_t>(std::min(most, launch.groups - first));
        state_->kernels[i]->launch(groups, arguments, operands.stream);
      }
    };
    if (!launch.is_fused()) {
      kernels::PassArguments<kernels::max_grid_loops> arguments;
      arguments.spectrum.offset = 0;
      bind(arguments.pass, arguments.spectrum, launch.stages[0], operands, work.first);
      launch_grid(&arguments, arguments.pass.first_group);
      continue;
    }
    kernels::FusedArguments<kernels::max_fused_passes> arguments{launch.pipeline, {}, {}};
    for (size_t pass = 0; pass < launch.stages.size(); ++pass) {
      bind(arguments.passes[pass], arguments.spectrum, launch.stages[pass], operands, work.first);
    }
    void* const counters = static_cast<char*>(work.first) + launch.counters_offset;
    arguments.pipeline.counters = static_cast<uint32_t*>(counters);
    state_->device.enqueue_zeros(counters, (launch.pipeline.pieces + 1) * sizeof(uint32_t), operands.stream);
    uint32_t unused = 0;  // tickets carry on from one grid to the next
    launch_grid(&arguments, unused);
  }
}

void Plan::print(std::ostream& out) const {
  int number = 0;
  for (const Launch& launch : state_->schedule.launches) {
    out << "launch " << ++number << ": " << launch.task << ", tile " << launch.shape << ", " << launch.groups
        << " work-groups of " << launch.kernel.threads << " threads, " << launch.kernel.shared_bytes
        << " bytes shared, " << launch.bytes_moved << " bytes moved\n";
  }
}

}  // namespace wavefft
