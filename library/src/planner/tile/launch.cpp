#include "planner/tile/launch.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "kernels/fft/general.h"
#include "support/error.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

using kernels::Layout;

// Strides are compiled in as far as the tile is packed, since they then follow from its shape. Returns the
// scalars of that part.
int64_t fix_packed_strides(kernels::PortOptions& options, const std::vector<TileAxis>& axes, int64_t packed) {
  for (bool found = true; found;) {
    found = false;
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      if (axes[axis].extent <= 1 || axes[axis].stride.offset != packed) continue;
      options.strides[axis] = static_cast<int>(packed);
      packed *= axes[axis].extent;
      found = true;
    }
  }
  return packed;
}

// Splits a table of roots in two, of about the square root of its size each. Returns the first one's index.
int add_two_tables(PassSetup& setup, TableSpec whole, int& shift) {
  shift = (ceil_log2(whole.count) + 1) / 2;
  TableSpec fine = whole, coarse = std::move(whole);
  fine.count = int64_t{1} << shift;
  coarse.count = ceil_div(coarse.count, fine.count);
  coarse.step *= fine.count;
  coarse.start = 0;
  setup.tables.insert(setup.tables.end(), {fine, coarse});
  return static_cast<int>(setup.tables.size()) - 2;
}

void add_port_tables(PassSetup& setup, const Port& port, bool is_double, kernels::PortOptions& options,
                     kernels::PortArguments& arguments) {
  using Kind = TableSpec::Kind;
  constexpr int64_t most_in_one_table = 1 << 14;
  if (port.twiddled) {
    options.twiddles =
        add_two_tables(setup, {Kind::roots, is_double, port.length, port.length}, arguments.twiddle_shift);
  }
  if (port.chirp_window != 0)
    options.chirp = add_table(setup, {Kind::chirp, is_double, port.length, port.length});
  if (port.phase_factors) {
    options.mapping.phase_factors =
        port.phase_factors->count <= most_in_one_table
            ? add_table(setup, *port.phase_factors)
            : add_two_tables(setup, *port.phase_factors, options.mapping.phase_shift);
  }
}

kernels::Scaling scaling_of(const Port& port) {
  if (!port.scaled) return kernels::Scaling::none;
  const long double size = std::abs(port.scale);
  const bool fits =
      port.precision == Precision::f64 ? size <= DBL_MAX : size == 0 || (size >= FLT_MIN && size <= FLT_MAX);
  return fits ? kernels::Scaling::plain : kernels::Scaling::extreme;
}

kernels::PortOptions options_of(const Port& port, bool in_pairs) {
  kernels::PortOptions options;
  options.layout = port.storage == Storage::interleaved ? Layout::interleaved
                   : port.storage == Storage::planar    ? Layout::planar
                   : in_pairs                           ? Layout::real_pairs
                                                        : Layout::real;
  options.format = port.precision == Precision::f16    ? kernels::Format::half
                   : port.precision == Precision::bf16 ? kernels::Format::bfloat
                                                       : kernels::Format::native;
  options.callback = port.callback;
  options.from_source = port.from_source;
  options.scaling = scaling_of(port);
  options.paired = port.paired;
  options.overflow = port.overflow_start >= 0;
  if (port.streamed) options.caching = kernels::Caching::streamed;
  options.folded = options.real_ends = port.folded;
  options.mapping = port.mapping;
  if (port.mapped_stride == 1 || port.mapped_stride == 2)
    options.mapping.stride = static_cast<int>(port.mapped_stride);
  return options;
}

// Whether every element is aligned as a whole if the first one is.
bool has_even_strides(const PassSetup& setup, Role role, const Port& port,
                      const std::vector<TileAxis>& axes) {
  int64_t bits = port.paired ? port.position_stride.offset : 0;
  for (const TileAxis& axis : axes) bits |= axis.extent > 1 ? axis.stride.offset : 0;
  for (const kernels::GridLoop& loop : setup.arguments.grid)
    bits |= role == Role::load ? loop.in.offset : role == Role::store ? loop.out.offset : loop.spectrum;
  return bits % 2 == 0;
}

}  // namespace

int64_t count_groups(const std::vector<TiledLoop>& loops) {
  int64_t groups = 1;
  for (const TiledLoop& loop : loops) groups *= ceil_div<int64_t>(loop.dim.length, loop.extent);
  return groups;
}

int set_grid(Launch& launch, const std::vector<TiledLoop>& loops) {
  launch.groups = count_groups(loops);
  require(launch.groups <= UINT32_MAX && loops.size() <= kernels::max_grid_loops, Fault::unsupported,
          "a pass would need ", launch.groups, " work-groups over ", loops.size(), " loops");
  launch.passes[0].arguments.grid[0] = {1, 0, 0, kernels::no_limit, {}, {}, 0};
  kernels::GridLoop* next = launch.passes[0].arguments.grid;
  for (const auto& [dim, extent] : loops) {
    const auto count = ceil_div<uint64_t>(dim.length, extent);
    const int shift = ceil_log2(static_cast<int64_t>(count));
    const uint64_t reciprocal = (((uint64_t{1} << shift) - count) << 32) / count + 1;
    const int64_t step = count == 1 ? 0 : extent;
    *next++ = {static_cast<uint32_t>(count),
               static_cast<uint32_t>(reciprocal),
               static_cast<uint32_t>(shift),
               dim.length % extent == 0 ? kernels::no_limit : static_cast<uint32_t>(dim.length % extent),
               dim.in * step,
               dim.out * step,
               dim.spectrum.offset * step};
  }
  return std::max(1, static_cast<int>(loops.size()));
}

int add_table(PassSetup& setup, const TableSpec& table) {
  const auto same = std::find_if(setup.tables.begin(), setup.tables.end(), [&](const TableSpec& other) {
    return !(table < other) && !(other < table);
  });
  const auto index = static_cast<int>(same - setup.tables.begin());
  if (same == setup.tables.end()) setup.tables.push_back(table);
  return index;
}

void set_prefetch(Launch& launch, const Traits& traits, const Port& port, const std::vector<TileAxis>& axes,
                  const std::vector<TiledLoop>& loops, int element_scalars) {
  // Beyond the last row, a mapping may have no memory behind it.
  const bool all_stored = !port.is_mapped() || (port.mapping.gap == 0 && port.mapping.length == port.length &&
                                                port.mapping.length <= int64_t{2} * axes[0].extent);
  if (port.storage == Storage::planar || port.callback || port.paired || port.folded ||
      port.overflow_start >= 0 || port.chirp_window != 0 || !all_stored || loops.empty()) {
    return;
  }
  kernels::PortOptions packed;
  const int64_t bytes = fix_packed_strides(packed, axes, element_scalars) * port.scalar_bytes();
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].extent > 1 && packed.strides[axis] == 0) return;
  }
  // The last tile of a loop may reach beyond the array.
  const auto has_partial_tile = [](const TiledLoop& loop) { return loop.dim.length % loop.extent != 0; };
  if (bytes < traits.line_bytes || std::any_of(loops.begin(), loops.end() - 1, has_partial_tile)) return;
  const int64_t ahead = ceil_div(traits.prefetch_bytes, bytes);
  const int64_t last_tiles = launch.groups / ceil_div<int64_t>(loops.back().dim.length, loops.back().extent);
  const int64_t groups = launch.groups - ahead - (has_partial_tile(loops.back()) ? last_tiles : 0);
  launch.passes[0].arguments.prefetch = {static_cast<uint32_t>(std::max<int64_t>(0, groups)),
                                         static_cast<uint32_t>(ahead), static_cast<uint32_t>(bytes)};
}

bool is_plain(const Port& port, bool in_pairs) {
  kernels::PortOptions options = options_of(port, in_pairs);
  if (port.chirp_window != 0) options.chirp = 0;  // any table
  return kernels::general::is_plain(options);
}

kernels::PortOptions set_port(PassSetup& setup, Role role, Port port, const std::vector<TileAxis>& axes,
                              bool is_double, std::optional<Place> pair_gap) {
  if (pair_gap && port.is_mapped()) port.map_pairs(*pair_gap);
  kernels::PortOptions options = options_of(port, pair_gap.has_value());
  fix_packed_strides(options, axes, pair_gap ? 2 : port.element_scalars());

  kernels::PortArguments& arguments = role == Role::load    ? setup.arguments.in
                                      : role == Role::store ? setup.arguments.out
                                                            : setup.spectrum_arguments;
  arguments.offset = port.offset;
  const int divisor = options.scaling == kernels::Scaling::extreme ? 2 : 1;
  arguments.scale[0] = port.scaled ? static_cast<double>(port.scale / divisor) : 1;
  arguments.scale[1] = port.scaled && port.conjugate ? -arguments.scale[0] : arguments.scale[0];
  arguments.length = port.length;
  arguments.window = port.chirp_window;
  arguments.overflow = port.first_overflow;
  arguments.period = port.period;
  arguments.position_stride = port.position_stride;
  arguments.mapped_stride = port.mapped_stride;
  for (size_t axis = 0; axis < axes.size(); ++axis) arguments.strides[axis] = axes[axis].stride;
  add_port_tables(setup, port, is_double, options, arguments);

  const bool planar = port.storage == Storage::planar;
  const int64_t gap = planar ? port.imaginary_offset - port.offset : pair_gap ? pair_gap->offset : 1;
  Binding& binding = role == Role::load    ? setup.in
                     : role == Role::store ? setup.out
                                           : setup.spectrum.emplace();
  binding = {port.buffer,
             port.scalar_bytes(),
             planar && !port.one_buffer,
             gap,
             !planar && gap == 1 && has_even_strides(setup, role, port, axes),
             port.overflow_start,
             port.plane,
             port.from_source};
  return options;
}

}  // namespace wavefft
