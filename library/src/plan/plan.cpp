#include "plan/plan.h"

#include <algorithm>
#include <cstring>
#include <ostream>
#include <utility>

#include "plan/schedule.h"
#include "plan/work_area.h"

namespace wavefft {

namespace {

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
  port.parts.of<kernels::parts::Callback>() = {callback.function, callback.data};
  const auto real = reinterpret_cast<intptr_t>(port.real);
  intptr_t starts = real + port.offset * binding.scalar_bytes;
  if (binding.overflow_start >= 0) {
    const intptr_t overflow =
        reinterpret_cast<intptr_t>(work) + binding.overflow_start * binding.scalar_bytes;
    port.parts.of<kernels::parts::Overflow>().start = (overflow - real) / binding.scalar_bytes;
    starts |= overflow;
  }
  port.wide = binding.keeps_alignment && (starts & (2 * binding.scalar_bytes - 1)) == 0;
}

template <int loops>
void bind(kernels::Arguments<loops>& arguments, kernels::PortArguments& spectrum, const PassSetup& setup,
          const Operands& operands, void* work) {
  std::memcpy(static_cast<void*>(&arguments), &setup.arguments, sizeof arguments);
  bind(arguments.in, setup.in, operands, work);
  bind(arguments.out, setup.out, operands, work);
  if (!setup.spectrum) return;
  spectrum = setup.spectrum_arguments;
  bind(spectrum, *setup.spectrum, operands, work);
}

}  // namespace

struct Plan::State {
  using Tables = std::vector<std::shared_ptr<const void>>;

  State(const Schedule& planned, Device& device)
      : schedule(planned),
        kernels(device.load(kernel_specs(planned))),
        automatic(device, planned.work_bytes),
        device(device) {}

  Schedule schedule;
  std::vector<std::shared_ptr<const Kernel>> kernels;
  // One pointer, so that a graph can hold them all.
  std::shared_ptr<Tables> tables = std::make_shared<Tables>();
  WorkPool automatic;
  Device& device;
};

Plan::Plan(const Schedule& schedule, Device& device) : state_(std::make_unique<State>(schedule, device)) {
  release_pending();
  for (Launch& launch : state_->schedule.launches) {
    for (PassSetup& setup : launch.passes) {
      const auto hold = [&](const TableSpec& table) {
        return state_->tables->emplace_back(shared_table(table, device)).get();
      };
      for (size_t i = 0; i < setup.tables.size(); ++i) setup.arguments.tables[i] = hold(setup.tables[i]);
      if (setup.program) setup.arguments.tables[kernels::program_table] = hold(*setup.program);
    }
  }
}

Plan::~Plan() { release_pending(); }

size_t Plan::work_bytes() const { return state_->schedule.work_bytes; }

void Plan::execute(const Operands& operands) const {
  const Queue queue = state_->device.queue(operands.stream);
  if (queue.capture != 0 && !state_->tables->empty())
    state_->device.give_to_graph(operands.stream, state_->tables);
  if (operands.work != nullptr || work_bytes() == 0) return enqueue(operands, operands.work);
  state_->automatic.area_for(queue).use(operands.stream, queue, [&](void* work) { enqueue(operands, work); });
}

void Plan::enqueue(const Operands& operands, void* work) const {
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
      bind(arguments.pass, arguments.spectrum, launch.passes[0], operands, work);
      launch_grid(&arguments, arguments.pass.first_group);
      continue;
    }
    kernels::FusedArguments<kernels::max_fused_passes> arguments{launch.pipeline, {}, {}};
    for (size_t pass = 0; pass < launch.passes.size(); ++pass) {
      bind(arguments.passes[pass], arguments.spectrum, launch.passes[pass], operands, work);
    }
    void* const counters = static_cast<char*>(work) + launch.counters_offset;
    arguments.pipeline.counters = static_cast<uint32_t*>(counters);
    state_->device.enqueue_zeros(counters, (launch.pipeline.slices + 1) * sizeof(uint32_t), operands.stream);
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
