// A field is passed if it is not 0. So is one that an execution or a sub-batch sets, and one that is 0 only
// for some batches or offsets, since those should share a kernel.

#include "planner/tile/passed_words.h"

#include "kernels/passed.h"
#include "planner/port.h"

namespace wavefft {

namespace {

class WordList {
 public:
  explicit WordList(const void* arguments) : arguments_(static_cast<const char*>(arguments)) {}

  template <class... Fields>
  void add(const Fields&... fields) {
    (add_bytes(reinterpret_cast<const char*>(&fields) - arguments_, sizeof fields), ...);
  }

  template <class... Fields>
  void add_unless_zero(const Fields&... fields) {
    ((fields != 0 ? add(fields) : void()), ...);
  }

  void add_stride(const Place& step) {
    add_unless_zero(step.offset, step.position, step.frequency, step.second);
  }

  void add_port(const kernels::PortArguments& port, const kernels::PortOptions& options) {
    add(port.real, port.imaginary, port.offset, port.wide);
    for (const Place& stride : port.strides) add_stride(stride);
    add_unless_zero(port.length, port.period);
    add_stride(port.position_stride);
    each_part(options, [&](auto part, const auto& /*options*/) {
      using Part = decltype(part);
      if constexpr (!std::is_empty_v<typename Part::Arguments>) add(port.parts.of<Part>());
    });
  }

  void add_loop(const kernels::GridLoop& loop) {
    add(loop.count, loop.last_extent, loop.in.offset, loop.out.offset);
    add_stride(loop.in);
    add_stride(loop.out);
    add_unless_zero(loop.spectrum.offset, loop.spectrum.second);
  }

  void add_order(const kernels::TileOrder& order) {
    add(order.first_group, order.descends_from);
    if (order.for_dies.fast.value != 0) add(order.for_dies);
    if (order.for_sets.fast.value != 0) add(order.for_sets);
    if (order.prefetch.askers != 0) add(order.prefetch);
  }

  std::vector<int> in_order() {
    sort_unique(numbers_);
    return numbers_;
  }

 private:
  void add_bytes(size_t start, size_t count) {
    constexpr size_t word = sizeof(kernels::Word);
    for (size_t number = start / word; number * word < start + count; ++number)
      numbers_.push_back(static_cast<int>(number));
  }

  const char* arguments_;
  std::vector<int> numbers_;
};

}  // namespace

std::vector<int> passed_words(const Launch& launch, const kernels::PortOptions& in,
                              const kernels::PortOptions& out, const kernels::PortOptions& spectrum) {
  const PassSetup& setup = launch.passes[0];
  const kernels::PassArguments<kernels::max_grid_loops> all{setup.spectrum_arguments, launch.rendezvous,
                                                            launch.order, setup.arguments};
  WordList words(&all);
  if (setup.spectrum) words.add_port(all.spectrum, spectrum);
  if (launch.counters_bytes != 0) words.add(all.rendezvous);
  words.add_order(all.order);
  words.add_port(all.pass.in, in);
  words.add_port(all.pass.out, out);
  for (size_t table = 0; table < setup.tables.size(); ++table) words.add(all.pass.tables[table]);
  for (int loop = 0; loop < setup.grid_loops; ++loop) words.add_loop(all.pass.grid[loop]);
  return words.in_order();
}

}  // namespace wavefft
