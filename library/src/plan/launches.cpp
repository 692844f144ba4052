#include "plan/launches.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "kernels/passed.h"
#include "support/error.h"

namespace wavefft {

namespace {

// Every kernel that is not fused reads a part of this.
struct GeneralArguments {
  // NOLINTNEXTLINE(modernize-use-equals-default): it leaves the program unset, which saves time
  GeneralArguments() {}
  union {
    kernels::general::Program program;
  };
  kernels::PassArguments<kernels::max_grid_loops> all;
};
static_assert(offsetof(GeneralArguments, all) == offsetof(kernels::general::Arguments, all));

// Launches a kernel with as much of its arguments as it takes.
void launch_with(const Kernel& kernel, const std::vector<int>& passed_words, uint32_t groups,
                 const void* arguments, Stream stream) {
  if (passed_words.empty()) return kernel.launch(groups, arguments, stream);
  std::array<kernels::Word, sizeof(GeneralArguments::all) / sizeof(kernels::Word)> words;
  for (size_t i = 0; i < passed_words.size(); ++i)
    std::memcpy(&words[i], static_cast<const kernels::Word*>(arguments) + passed_words[i], sizeof words[i]);
  kernel.launch(groups, words.data(), stream);
}

void bind(kernels::PortArguments& port, const Binding& binding, const Operands& operands, void* work) {
  void* const other = binding.buffer == Buffer::work  ? work
                      : binding.buffer < Buffer::work ? nullptr
                                                      : const_cast<void*>(operands.arrays[binding.buffer]);
  const std::array<void*, 2> pointers = binding.buffer == Buffer::input ? operands.in
                                        : binding.buffer == Buffer::output
                                            ? operands.out
                                            : std::array<void*, 2>{other, other};
  const Callback& callback = binding.buffer == Buffer::input ? operands.load : operands.store;
  port.real = pointers[binding.plane];
  port.imaginary = static_cast<char*>(binding.planar ? pointers[1] : port.real) +
                   binding.imaginary_gap * binding.scalar_bytes;
  port.parts.of<kernels::parts::Callback>() = {callback.function, callback.data};
  if (binding.factor) {
    port.parts.of<kernels::parts::Factor>().factors =
        static_cast<const char*>(operands.arrays[*binding.factor]) +
        binding.factor_start * binding.factor_scalar_bytes;
  }
  if (binding.terms_start >= 0)
    port.parts.of<kernels::parts::Product>() = {operands.arrays[Buffer::weights],
                                                static_cast<char*>(work) + binding.terms_start};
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

LoadedLaunches::LoadedLaunches(std::vector<Launch> launches, Device& device, TableMaker make)
    : device_(device), launches_(std::move(launches)), kernels_(device.load(kernel_specs(launches_))) {
  for (Launch& launch : launches_) {
    for (PassSetup& setup : launch.passes) {
      const auto hold = [&](const TableSpec& table) {
        return tables_->emplace_back(shared_table(table, device, make)).get();
      };
      for (size_t i = 0; i < setup.tables.size(); ++i) setup.arguments.tables[i] = hold(setup.tables[i]);
      if (setup.line_list) setup.arguments.tables[kernels::general::list_table] = hold(*setup.line_list);
      setup.tables = {};
      setup.line_list.reset();
    }
  }
}

void LoadedLaunches::enqueue(const Operands& operands, void* work) const {
  const Traits& traits = device_.traits();
  for (size_t i = 0; i < kernels_.size(); ++i) {
    const Launch& launch = launches_[i];
    const auto launch_grid = [&](const void* arguments, uint32_t& first_group) {
      const int64_t most = std::min(traits.max_grid_groups, traits.max_grid_threads / launch.kernel.threads);
      for (int64_t first = 0; first < launch.groups; first += most) {
        first_group = launch.order.first_group + static_cast<uint32_t>(first);
        const auto groups = static_cast<uint32_t>(std::min(most, launch.groups - first));
        launch_with(*kernels_[i], launch.kernel.passed_words, groups, arguments, operands.stream);
      }
    };
    uint32_t* counters = nullptr;
    if (launch.counters_bytes != 0) {
      counters = reinterpret_cast<uint32_t*>(static_cast<char*>(work) + launch.counters_offset);
      device_.enqueue_zeros(counters, launch.counters_bytes, operands.stream);
    }
    if (!launch.is_fused()) {
      GeneralArguments general;
      auto& arguments = general.all;
      if (launch.general) new (&general.program) kernels::general::Program(*launch.general);
      arguments.spectrum.offset = 0;
      arguments.order = launch.order;
      arguments.rendezvous = launch.rendezvous;
      arguments.rendezvous.counters = counters;
      bind(arguments.pass, arguments.spectrum, launch.passes[0], operands, work);
      launch_grid(launch.general ? static_cast<const void*>(&general) : &arguments,
                  arguments.order.first_group);
      continue;
    }
    kernels::FusedArguments<kernels::max_fused_passes> arguments{launch.pipeline, {}, {}};
    for (size_t pass = 0; pass < launch.passes.size(); ++pass) {
      bind(arguments.passes[pass], arguments.spectrum, launch.passes[pass], operands, work);
    }
    arguments.pipeline.counters = counters;
    uint32_t unused = 0;  // tickets carry on from one grid to the next
    launch_grid(&arguments, unused);
  }
}

std::string LoadedLaunches::text() const {
  const bool is_general = device_.traits().is_serial ||
                          any_of(launches_, [](const Launch& launch) { return launch.general != nullptr; });
  std::string lines = is_general ? "kernels: general\n" : "kernels: specialised\n";
  int number = 0;
  for (const Launch& launch : launches_) {
    lines += concat("launch ", ++number, ": ", launch.task, ", tile ", launch.shape, ", ", launch.groups,
                    " work-groups of ", launch.kernel.threads, " threads, ", launch.kernel.shared_bytes,
                    " bytes shared, ", launch.bytes_moved, " bytes moved\n");
  }
  return lines;
}

}  // namespace wavefft
