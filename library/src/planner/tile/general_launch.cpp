#include "planner/tile/general_launch.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "codegen/general_kernels.h"
#include "kernels/general/ports.h"
#include "planner/tile/fft_launch.h"
#include "planner/tile/line_list.h"

namespace wavefft {

namespace {

namespace general = kernels::general;
using general::Code;
using kernels::Operation;

template <class View>
bool covers(const kernels::PortOptions& port) {
  bool covered =
      View::is_widest || (port.format == kernels::Format::native && !port.of<parts::Scale>().extreme);
  each_part(port,
            [&](auto part, const auto& /*options*/) { covered &= View::template may_have<decltype(part)>; });
  return covered;
}

bool has_butterfly(const TileStep& step) {
  return step.line.extent > 1 && !step.pairs_frequencies() && step.operation != Operation::separate;
}

bool only_twiddles(const TileStep& step) {
  return (step.twiddles_in || step.twiddles_out) && step.line.extent == 1 && !step.loads && !step.stores;
}

// Whether a tile's offsets and positions fit the list's 32 bits, with room for padding and mirror images.
bool is_compact(const Job& job, const Tile& tile) {
  int64_t span = std::max(job.in.length, job.out.length);
  for (const auto side : {&Dim::in, &Dim::out}) {
    for (const TileAxis& axis : tile.side(side))
      span += (axis.extent > 1 ? axis.extent : 0) *
              std::max(std::llabs(axis.stride.offset), std::llabs(axis.stride.second));
  }
  return span < int64_t{1} << 30;
}

// Whether a step can use a port with no staging.
bool reaches(const Job& job, bool is_compact, const TileStep& step, const Port& port) {
  const kernels::PortOptions options = options_of(port, job.is_double);
  if (kernels::mixes(step.operation)) return false;
  if (step.pairs_frequencies())
    return is_compact && !job.swaps_digits() && covers<general::OverflowingPort>(options);
  // A real axis may be the one that overflows, and then a line would lie in both arrays.
  const bool straddles =
      port.has<parts::Overflow>() && (job.real || port.has<parts::Folding>() || port.has<parts::Chirp>());
  return !has_butterfly(step) || (is_compact && covers<general::DirectPort>(options) && !straddles);
}

// A step with no butterfly either loads, or stores, or multiplies by the spectrum.
TileShape staged_as_needed(const Job& job, TileShape shape) {
  // Folding costs more in a step of its own than its scattered accesses do.
  if (!job.spectrum && (job.out.has<parts::Folding>() || (job.real && !uses_half_length(job))))
    shape.staged_out = false;
  const Tile tile(job, shape);
  const bool compact = is_compact(job, tile);
  const TileStep& first = tile.steps().front();
  const TileStep& last =
      job.spectrum ? *find_if(tile.steps(), std::mem_fn(&TileStep::has_product)) : tile.steps().back();
  const bool stages_in = !reaches(job, compact, first, job.in) ||
                         (job.spectrum && !reaches(job, compact, first, job.out)) ||
                         (first.stores && !has_butterfly(first));
  const bool stages_out = job.spectrum ? last.line.extent > 1 : !reaches(job, compact, last, job.out);
  shape.staged_in |= stages_in;
  shape.staged_out |= stages_out;
  return shape;
}

bool fits_shared_memory(const Job& job, const SharedLayout& layout, const Traits& traits) {
  return int64_t{layout.cells} * job.value_bytes() <= traits.group_shared_bytes;
}

// With smaller batch tiles, if that makes it fit and leaves a run of at least a sector.
TileShape shrunk_to_fit(const Job& job, const TileShape& shape, const Traits& traits) {
  TileShape smaller = shape;
  while (!fits_shared_memory(job, unpadded_layout(Tile(job, smaller)), traits)) {
    // The members of a rendezvous, and their counters, follow from the batch tiles.
    if (smaller.batch_tiles.empty() || job.swaps_digits()) return shape;
    auto& [loop, extent] = smaller.batch_tiles.back();
    const bool makes_runs =
        std::min(std::llabs(job.loops[loop].in.offset), std::llabs(job.loops[loop].out.offset)) <= 2;
    extent = ceil_div(extent, 2);
    if (makes_runs && extent * job.value_bytes() < traits.sector_bytes) return shape;
    if (extent == 1) smaller.batch_tiles.pop_back();
  }
  return smaller;
}

int longest_radix_for(const Tile& tile, bool is_double, bool in_device_memory, const Traits& traits) {
  const std::vector<int> offers = longest_radices(traits, is_double);
  int longest = in_device_memory && offers.size() > 1 ? offers[1] : 1;
  for (const TileStep& step : tile.steps()) longest = std::max(longest, step.line.extent);
  for (const int offered : offers) {
    if (longest <= offered) return offered;
  }
  return kernels::max_radix;
}

// The number that gets a compute unit through its tiles soonest, if each line takes a time of its own.
int threads_for(const Tile& tile, int most, int shared_bytes, const Traits& traits) {
  if (traits.is_serial) return 1;
  const auto unit_tiles = ceil_div<int64_t>(count_groups(tile.grid()), traits.compute_units);
  Demand demand;
  demand.registers = register_limit(traits, most);
  demand.shared_bytes = shared_bytes;
  std::pair<double, int> best{HUGE_VAL, 0};
  for (int threads = traits.wave_size; threads <= std::min(most, traits.max_group_threads);
       threads += traits.wave_size) {
    double clocks = 1500;
    for (const TileStep& step : tile.steps()) {
      const int burst = has_butterfly(step) ? 1 : 4;
      clocks += ceil_div(step.lines(), threads * burst) * (500 + 60.0 * burst * step.line.extent);
    }
    demand.threads = threads;
    const auto resident = static_cast<double>(std::min<int64_t>(resident_groups(traits, demand), unit_tiles));
    // Each wave also has work of its own, which delays the others.
    best = std::min(best, {clocks / resident + 1.0 * threads, threads});
  }
  return best.second;
}

Code code_for(const TileStep& step, const general::Program& program, bool is_compact) {
  if (has_butterfly(step) || only_twiddles(step)) return Code::butterflies;
  if (!is_compact || step.loads == step.stores) return Code::short_steps;
  const kernels::PortOptions& port = step.loads ? program.in : program.out;
  if (step.operation == Operation::separate) return Code::moves;
  const bool only_moves = covers<general::PlainPort>(port) && !(step.stores && program.meets != 0);
  if (step.pairs_frequencies() || only_moves) return Code::moves;
  return covers<general::DirectPort>(port) ? Code::butterflies : Code::short_steps;
}

unsigned flags_of(const TileStep& step, const general::Program& program, Code code, int longest_radix) {
  using Flag = general::Step::Flag;
  const bool forward = step.operation == Operation::forward, backward = step.operation == Operation::backward;
  const auto has_guards = [&](const kernels::PortOptions& port) {
    return step.chirp_length != 0 || port.has<parts::Folding>() || port.has<parts::Chirp>();
  };
  const auto has_places = [](const kernels::PortOptions& port) { return !covers<general::PlainPort>(port); };
  const bool needs_places = code == Code::short_steps || step.twiddles_in || step.twiddles_out ||
                            (step.loads && has_places(program.in)) ||
                            (step.stores && has_places(program.out)) ||
                            (step.has_filter() && program.filter_pitch != 0);
  const auto is_whole = [](const kernels::PortOptions& port) { return port.layout != kernels::Layout::real; };
  const int radix = step.line.extent;
  const bool is_common = has_butterfly(step) && general::is_common_radix(radix) &&
                         radix <= general::longest_common_radix(longest_radix) && !needs_places &&
                         !step.factors && !step.has_all_twiddles && step.inputs == step.outputs &&
                         (!step.loads || is_whole(program.in)) && (!step.stores || is_whole(program.out));
  unsigned flags = 0;
  for (const auto& [flag, is_set] :
       {std::pair{Flag::loads, step.loads},
        {Flag::stores, step.stores},
        {Flag::has_product, step.has_product},
        {Flag::wraps, step.wraps},
        {Flag::has_all_twiddles, step.has_all_twiddles},
        {Flag::needs_places, needs_places},
        {Flag::guards_loads, has_guards(program.in)},
        {Flag::twiddles_in, step.twiddles_in},
        {Flag::twiddles_before, backward && step.twiddles},
        {Flag::doubles, backward && step.inputs < step.line.extent},
        {Flag::chirps_before, forward && step.chirp_length != 0},
        {Flag::convolves, step.has_filter()},
        {Flag::brings_in, step.operation == Operation::rader},
        {Flag::chirps_after, backward && step.chirp_length != 0},
        {Flag::twiddles_after, forward && step.twiddles},
        {Flag::twiddles_out, step.twiddles_out},
        {Flag::guards_stores, has_guards(program.out)},
        {Flag::conjugates, program.in.has<parts::Scale>() && is_whole(program.in)},
        {Flag::is_common, is_common}})
    flags |= is_set ? unsigned{flag} : 0;
  return flags;
}

void write_steps(general::Program& program, PassSetup& setup, const Job& job, const Tile& tile,
                 const SharedLayout& layout, int longest_radix, const Traits& traits) {
  LineList list(tile, layout);
  const bool compact = is_compact(job, tile);
  const kernels::AllArguments& ports = setup.arguments;
  const auto index_of = [&](const std::optional<TableSpec>& table) {
    return table ? add_table(setup, *table) : kernels::no_table;
  };
  program.filter_pitch = job.filter ? static_cast<int>(job.axes[0].length) : 0;
  for (size_t n = 0; n < tile.steps().size(); ++n) {
    const size_t index = job.reversed ? tile.steps().size() - 1 - n : n;
    TileStep planned = as_launched(tile.steps()[index], traits);
    const TileWalk& line = planned.line;
    if (line.extent == 1 && !planned.loads && !planned.stores && !planned.has_product &&
        !only_twiddles(planned))
      continue;
    if (job.reversed) transpose_step(planned);
    const Code code = code_for(planned, program, compact);
    general::Step& step = program.steps.items[program.steps.size++];
    step.flags = flags_of(planned, program, code, longest_radix);
    step.code = static_cast<int>(code);
    step.operation = static_cast<int>(planned.operation);
    step.axis = line.axis;
    if (line.listed && code == Code::short_steps)
      step.cell_map = add_table(setup, cell_map(tile, layout, *line.listed));
    step.first_word = code == Code::moves ? list.add_moves(index, planned.loads ? ports.in : ports.out)
                      : code == Code::butterflies && (planned.loads || planned.stores)
                          ? list.add_direct(index, ports.in, ports.out)
                          : list.add(index);
    step.lines = planned.lines();
    step.radix = line.extent;
    step.inputs = planned.inputs;
    step.outputs = planned.outputs;
    step.cell_stride = line.level == none ? 0 : layout.strides[line.level];
    step.table_weight = line.table_weight;
    step.in_stride = static_cast<int>(ports.in.strides[line.axis].offset * line.weight);
    step.out_stride = static_cast<int>(ports.out.strides[line.axis].offset * line.weight);
    step.twiddles = index_of(planned.twiddles);
    step.factors = index_of(planned.factors);
    step.weight = line.weight;
    step.chirp_length = planned.chirp_length;
    step.spare_cell = planned.spare_level == none ? 0 : layout.strides[planned.spare_level];
  }
  std::copy(list.fields().begin(), list.fields().end(), program.coordinates);
  setup.line_list = list.table();
}

// Slots of a few sizes serve all plans. There are enough to keep every compute unit busy, memory allowing.
general::Slots add_slots(PassSetup& setup, int tile_bytes, const Traits& traits) {
  constexpr int64_t most_bytes = 64 * mebibyte;
  const int64_t room = int64_t{1} << ceil_log2(tile_bytes);
  const int64_t count = std::clamp<int64_t>(most_bytes / room, 1, int64_t{2} * traits.compute_units);
  const int64_t bytes =
      general::Slots::counter_bytes + std::max<int64_t>(room, general::Slots::counter_bytes);
  return {add_table(setup, {TableSpec::Kind::zeros, false, 0, count * bytes}), static_cast<uint32_t>(count),
          static_cast<uint32_t>(bytes)};
}

// A prefetch decodes a fixed number of loops.
void set_grid_table(general::Program& program, Launch& launch) {
  PassSetup& setup = launch.passes[0];
  program.grid_loops = setup.grid_loops;
  std::fill(setup.arguments.grid + setup.grid_loops, std::end(setup.arguments.grid),
            kernels::GridLoop{divisor_of(1), kernels::no_limit, {}, {}, {}});
  if (setup.grid_loops <= general::grid_loops) return;
  program.grid_table = add_table(setup, literal_table(setup.arguments.grid, setup.grid_loops));
  launch.order.prefetch = {};
}

// Threads fill the axes from the fastest, and each thread runs along the one that has most left.
general::Sweep sweep_of(const kernels::TransposeProgram& tile, bool along_rows, int threads) {
  const std::array extents{tile.rows, tile.cols, tile.matrices},
      cell_strides{tile.pitch, 1, tile.rows * tile.pitch};
  std::vector<general::Sweep::Loop> loops;
  int placed = 1;
  for (const uint32_t axis : along_rows ? std::array{1, 0, 2} : std::array{0, 1, 2}) {
    const int along = std::min(extents.at(axis), threads / placed);
    loops.push_back({divisor_of(placed), divisor_of(along), axis, static_cast<uint32_t>(extents.at(axis)),
                     static_cast<uint32_t>(cell_strides.at(axis))});
    placed *= along;
  }
  // One thread alone follows memory.
  if (threads > 1)
    sort_by(loops, [](const auto& loop) { return -int64_t{ceil_div(loop.extent, loop.threads.value)}; });
  return {static_cast<uint32_t>(placed), {loops[0], loops[1], loops[2]}};
}

}  // namespace

Launch general_fft_launch(const Job& job, const TileShape& planned, const SharedLayout& planned_layout,
                          const Traits& traits) {
  TileShape shape = staged_as_needed(job, planned);
  shape.fragments = 1;
  shape.halo = 0;
  shape = shrunk_to_fit(job, shape, traits);
  const Tile tile(job, shape);
  SharedLayout layout = unpadded_layout(tile);
  const bool in_device_memory = !fits_shared_memory(job, layout, traits);
  if (!in_device_memory && !traits.is_serial) {
    const bool is_alike = planned_layout.swizzle.mask == 0 && shape_text(shape) == shape_text(planned);
    layout = is_alike ? planned_layout : best_layout(tile, traits, /*may_swizzle=*/false);
  }
  const int tile_bytes = layout.cells * job.value_bytes();
  const int shared_bytes = in_device_memory ? sizeof(uint32_t) : tile_bytes;  // a rendezvous needs a word
  const int longest_radix = longest_radix_for(tile, job.is_double, in_device_memory, traits);
  shape.threads =
      threads_for(tile, general::most_threads(traits.hoards_registers, job.is_double, longest_radix),
                  shared_bytes, traits);

  kernels::FftProgram sides;
  Launch launch = launch_with_no_steps(job, shape, tile, traits, sides);
  const auto program = std::make_shared<general::Program>();
  program->threads = shape.threads;
  program->in = sides.in;
  program->out = sides.out;
  program->spectrum = sides.spectrum;
  program->meets = sides.meets ? 1 : 0;
  // A prefetch takes as long as a short step, and gains only where few work-groups overlap.
  if (4 * shared_bytes <= traits.unit_shared_bytes) launch.order.prefetch = {};
  set_grid_table(*program, launch);
  write_steps(*program, launch.passes[0], job, tile, layout, longest_radix, traits);
  if (in_device_memory) program->slots = add_slots(launch.passes[0], tile_bytes, traits);
  launch.kernel = general_fft_spec(
      {job.is_double, longest_radix, in_device_memory || longest_radix == kernels::max_radix}, shape.threads,
      shared_bytes);
  launch.general = program;
  return launch;
}

Launch general_transpose_launch(Launch launch, const kernels::TransposeProgram& transpose, bool is_double) {
  const auto program = std::make_shared<general::Program>();
  program->threads = launch.kernel.threads;
  program->in = transpose.in;
  program->out = transpose.out;
  program->transpose = {sweep_of(transpose, /*along_rows=*/true, program->threads),
                        sweep_of(transpose, transpose.straight, program->threads),
                        transpose.mirrored ? transpose.matrices * transpose.rows * transpose.pitch : 0,
                        transpose.straight ? 1 : 0};
  set_grid_table(*program, launch);
  launch.kernel = general_transpose_spec(is_double, transpose.in.layout == kernels::Layout::real,
                                         launch.kernel.threads, launch.kernel.shared_bytes);
  launch.general = program;
  return launch;
}

}  // namespace wavefft
