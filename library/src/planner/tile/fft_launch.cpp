#include "planner/tile/fft_launch.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "codegen/template_id.h"
#include "planner/cost/registers.h"
#include "planner/tile/halo.h"
#include "planner/tile/passed_words.h"
#include "planner/tile/prefetch.h"

namespace wavefft {

namespace {

using kernels::Operation;

class StepWriter {
 public:
  StepWriter(const Job& job, const Tile& tile, const SharedLayout& layout, PassSetup& setup,
             const Traits& traits)
      : job_(job), tile_(tile), layout_(layout), setup_(setup), traits_(traits) {}

  kernels::Step write(size_t index, int threads) {
    const TileStep planned = as_launched(tile_.steps()[index], traits_);
    kernels::Step step;
    static_cast<kernels::StepAction&>(step) = planned;
    step.inputs = planned.inputs;
    step.outputs = planned.outputs;
    step.burst = burst_of(tile_, planned, job_, threads);
    if (planned.twiddles) step.twiddles = add_table(setup_, *planned.twiddles);
    if (planned.factors) step.factors = add_table(setup_, *planned.factors);
    if (job_.filter && planned.factors) step.filter_pitch = static_cast<int>(job_.axes[0].length);
    if (planned.spare_level != none) step.spare_cell = layout_.strides[planned.spare_level];
    step.lines = planned.lines();
    step.line = placed(planned.line, planned);

    for (const TileWalk& walk : layout_.walks_of(tile_, index)) append(step, placed(walk, planned));
    if (planned.stages()) step.packed_stride = tile_.packed_stride(planned);
    if (step.walks.size > 0) step.lines_per_entry = step.lines / step.walks.items[step.walks.size - 1].extent;
    if (tile_.lists_cells(planned, threads)) step.cell_map = cell_list(step);
    return step;
  }

 private:
  // The cell of each of a step's lines, as a table.
  int cell_list(const kernels::Step& step) {
    std::vector<uint16_t> list;
    for (int line = 0; line < step.lines; ++line) {
      int rest = line;
      int cell = 0;
      step.walks.each([&](const kernels::Walk& walk, bool) {
        const int digit = rest % walk.extent;
        rest /= walk.extent;
        cell += digit * walk.cell_stride;
        if (walk.cell_map != kernels::no_table)
          cell += kernels::read_table<uint16_t>(setup_.tables[walk.cell_map].literal->data(), digit);
      });
      list.push_back(cell);
    }
    return add_table(setup_, literal_table(list.data(), list.size()));
  }

  // Coordinates matter only to a step that touches memory or has a filter for each row of a matrix.
  kernels::Walk placed(const TileWalk& walk, const TileStep& step) {
    const bool located = step.loads || step.stores || step.twiddles_in || step.twiddles_out ||
                         step.has_product || step.pairs_frequencies() ||
                         (job_.filter && walk.axis >= kernels::max_transformed_axes && step.factors);
    kernels::Walk result{walk.extent, located ? walk.axis : 0, located ? walk.weight : 0, walk.table_weight};
    if (walk.level != none && tile_.uses_shared_memory()) result.cell_stride = layout_.strides[walk.level];
    if (walk.listed) result.cell_map = add_table(setup_, cell_map(tile_, layout_, *walk.listed));
    return result;
  }

  // A walk that only continues the one before it is merged with it, which saves a division.
  static void append(kernels::Step& step, const kernels::Walk& walk) {
    if (step.walks.size > 0) {
      kernels::Walk& inner = step.walks.items[step.walks.size - 1];
      const int n = inner.extent;
      if (inner.cell_map == kernels::no_table && walk.cell_map == kernels::no_table &&
          inner.axis == walk.axis && walk.weight == n * inner.weight &&
          walk.table_weight == n * inner.table_weight && walk.cell_stride == n * inner.cell_stride) {
        inner.extent *= walk.extent;
        return;
      }
    }
    step.walks.items[step.walks.size++] = walk;
  }

  const Job& job_;
  const Tile& tile_;
  const SharedLayout& layout_;
  PassSetup& setup_;
  const Traits& traits_;
};

std::optional<Place> pair_gap(const Job& job, const Tile& tile, Place Dim::*side) {
  if (!uses_half_length(job) || !tile.has_samples(side)) return std::nullopt;
  return job.axes[0].*side;
}

// Whether 32 bits are enough for a port's places, with room for padding and mirror images. Only a port that
// works out a place for each entry gains by that.
bool is_narrow(const Port& port, const std::vector<TileAxis>& axes) {
  const bool gains = port.has<parts::Folding>() || port.has<parts::Chirp>() || port.has<parts::Pairing>() ||
                     port.has<parts::Unpaired>() || port.has<parts::Permutation>();
  const bool has_terms = port.has<parts::Product>() && port.get<parts::Product>().chosen.has_terms;
  if (!gains || port.has<parts::Mapping>() || port.has<parts::IndexTables>() || port.has<parts::Callback>() ||
      port.has<parts::Factor>() || has_terms)
    return false;
  Place span;
  const auto add = [&](Place stride, int64_t extent) {
    span = span + Place{std::llabs(stride.offset), 0, 0, std::llabs(stride.second)} * extent;
  };
  for (const TileAxis& axis : axes) add(axis.stride, axis.extent > 1 ? axis.extent : 0);
  if (port.has<parts::Permutation>()) add(port.position_stride, port.length);
  if (port.period != 0) add(port.position_stride, port.has<parts::Pairing>() ? port.period : port.length);
  if (port.has<parts::Overflow>()) span.second -= port.get<parts::Overflow>().first;
  return std::max<int64_t>({span.offset, port.length, span.second / 4}) < int64_t{1} << 28;
}

kernels::PortOptions set_side(PassSetup& setup, Role role, const Job& job, const Tile& tile, Port port,
                              Place Dim::*side) {
  const bool folds = tile.fold_period() != 0 && !tile.has_samples(side);
  if (folds)
    port.with<parts::Folding>().chosen = {tile.fold_period(), static_cast<int>(job.axes[0].length),
                                          job.axes.size() == 1};
  const TileStep& first = tile.steps().front();
  if (port.has<parts::Chirp>() && first.line.extent > 1) {
    auto& chirp = port.with<parts::Chirp>();
    chirp.border_entry =
        static_cast<int>(chirp.padding_start / (first.line.weight * job.axes[0].in.position));
  }
  const std::optional<Place> gap = pair_gap(job, tile, side);
  kernels::PortOptions options = set_port(setup, role, port, tile.side(side), job.is_double, gap);
  const bool has_whole_axis = port.length == job.axes[0].length && !port.has<parts::Chirp>();
  if (folds || (port.has<parts::Mapping>() && has_whole_axis)) options.position_step = gap ? 2 : 1;
  options.is_narrow = is_narrow(port, tile.side(side));
  return options;
}

// That saves a product for each scalar, but forward and inverse transforms then have kernels of their own.
void compile_in_unit_scale(kernels::PortOptions& options, const kernels::PortArguments& arguments) {
  const auto [re, im] = arguments.parts.of<parts::Scale>();
  if (re == 1) options.parts.of<parts::Scale>().options.sign = static_cast<int>(im);
}

// A digit's own place is where the pass reads it.
void set_rendezvous(Launch& launch, kernels::FftProgram& program, const Job& job, const TileShape& shape,
                    const Tile& tile, const Traits& traits) {
  Place Dim::*const read = job.reversed ? &Dim::out : &Dim::in;
  Place Dim::*const written = job.reversed ? &Dim::in : &Dim::out;
  const auto is_marked = [](const Dim& dim) { return dim.swaps; };
  const Dim &axis = *find_if(job.axes, is_marked), &loop = *find_if(job.loops, is_marked);
  kernels::Rendezvous& plan = launch.rendezvous;
  const std::vector<TileAxis>&sources = tile.side(read), &targets = tile.side(written);
  for (size_t i = 0; i < targets.size(); ++i) {
    const size_t batch_tile = i - kernels::max_transformed_axes;
    const bool swaps = i < job.axes.size() ? job.axes[i].swaps
                                           : batch_tile < shape.batch_tiles.size() &&
                                                 job.loops[shape.batch_tiles[batch_tile].loop].swaps;
    plan.own_strides[i] = (swaps ? sources : targets)[i].stride.offset;
    plan.extents[i] = swaps ? 1 : std::max(1, targets[i].extent);
    if (swaps) program.out.strides[i] = 0;  // so it cannot be compiled in
  }
  const int64_t extent = loop.length / tile.members();
  plan.member_stride = (loop.*written).offset * extent;
  plan.own_member_stride = (loop.*read).offset * extent;
  const bool axis_is_faster = std::llabs((axis.*read).offset) < std::llabs((loop.*read).offset);
  const Dim &faster = axis_is_faster ? axis : loop, &slower = axis_is_faster ? loop : axis;
  plan.rows = static_cast<uint32_t>(slower.length);
  plan.cols = static_cast<uint32_t>(faster.length);
  plan.entry_stride = (faster.*read).offset;
  plan.patience = traits.rendezvous_polls;
  program.meets = true;
  launch.counters_offset = job.work_start * job.value_bytes() / 2;
  launch.counters_bytes = rendezvous_bytes(tile);
}

}  // namespace

int64_t rendezvous_bytes(const Tile& tile) {
  return tile.members() == 0 ? 0 : count_groups(tile.grid()) / tile.members() * int64_t{2 * sizeof(uint32_t)};
}

Launch launch_with_no_steps(const Job& job, const TileShape& shape, const Tile& tile, const Traits& traits,
                            kernels::FftProgram& program) {
  Launch launch;
  launch.task = task_text(job);
  launch.shape = shape_text(shape);
  launch.bytes_moved = job.bytes_moved();

  std::vector<TiledLoop> grid = tile.grid();
  for (TiledLoop& loop : grid) {
    if (job.reversed) std::swap(loop.dim.in, loop.dim.out);
  }
  program.grid_loops = set_grid(launch, grid, traits);

  PassSetup& setup = launch.passes[0];
  const Port& source = job.reversed ? job.out : job.in;
  Port target = job.reversed ? job.in : job.out;
  if (shape.halo != 0) target.with<parts::Halo>() = halo_part(target, shape, traits);
  Place Dim::*const read = job.reversed ? &Dim::out : &Dim::in;
  program.in = set_side(setup, Role::load, job, tile, source, read);
  program.out = set_side(setup, Role::store, job, tile, target, job.reversed ? &Dim::in : &Dim::out);
  if (job.spectrum)
    program.spectrum = set_side(setup, Role::spectrum, job, tile, *job.spectrum, &Dim::spectrum);
  // A tile of columns reads short runs, and the next tile continues each of them.
  if (!job.is_fused() && !shape.batch_tiles.empty() && grid[0].dim.in.offset == source.element_scalars())
    program.in.caching = kernels::Caching::neighbours;
  launch.order.prefetch = prefetch_of(job, tile, shape.threads, traits);
  if (job.swaps_digits()) set_rendezvous(launch, program, job, shape, tile, traits);
  return launch;
}

Launch fft_launch(const Job& job, const TileShape& shape, const SharedLayout& layout, int resident,
                  const Traits& traits) {
  const Tile tile(job, shape);
  kernels::FftProgram program;
  Launch launch = launch_with_no_steps(job, shape, tile, traits, program);
  program.threads = shape.threads;
  program.resident = resident;
  program.batch_tiles = static_cast<int>(shape.batch_tiles.size());
  program.fragments = shape.fragments;
  program.swizzle = layout.swizzle;
  program.prefetches_first = traits.prefetches && prefetches_first(job, tile, shape.threads);

  if (job.is_double && traits.has_slow_doubles()) {
    compile_in_unit_scale(program.in, launch.passes[0].arguments.in);
    compile_in_unit_scale(program.out, launch.passes[0].arguments.out);
  }

  StepWriter writer(job, tile, layout, launch.passes[0], traits);
  kernels::Step* const steps = program.steps.items;
  for (size_t i = 0; i < tile.steps().size(); ++i)
    steps[program.steps.size++] = writer.write(i, shape.threads);
  if (job.reversed) {
    std::reverse(steps, steps + program.steps.size);
    std::for_each(steps, steps + program.steps.size, transpose_step<kernels::Step>);
  }
  if (job.is_fused()) launch.program = std::make_shared<kernels::FftProgram>(program);
  launch.kernel = fft_kernel_spec(program, job.is_double, layout.cells * tile.cell_bytes(),
                                  passed_words(launch, program.in, program.out, program.spectrum));
  return launch;
}

}  // namespace wavefft
