#include "planner/tile/launch.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "planner/cost/cost.h"
#include "support/error.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

using kernels::Layout;

// Strides are compiled in as far as the tile is packed, since they then follow from its shape.
void fix_packed_strides(kernels::PortOptions& options, const std::vector<TileAxis>& axes, int64_t packed) {
  for (bool found = true; found;) {
    found = false;
    for (size_t axis = 0; axis < axes.size(); ++axis) {
      if (axes[axis].extent <= 1 || axes[axis].stride.offset != packed) continue;
      options.strides[axis] = static_cast<int>(packed);
      packed *= axes[axis].extent;
      found = true;
    }
  }
}

kernels::Format format_of(Precision precision, bool is_double) {
  using kernels::Format;
  return precision == Precision::f16                ? Format::half
         : precision == Precision::bf16             ? Format::bfloat
         : precision == Precision::f32 && is_double ? Format::single
                                                    : Format::native;
}

// What a part's set_up is given.
struct PartSetup {
  const Port& port;
  bool is_double;
  int64_t outermost_stride;
  kernels::PortOptions& options;
  kernels::PortArguments& arguments;
  Binding& binding;
  PassSetup& pass;

  // Each of these returns a table's index.
  int add_roots(kernels::RootsSpec roots) { return add_table(pass, spec_of(roots)); }
  int add_chirp(int64_t length) {
    return add_table(pass, {TableSpec::Kind::chirp, is_double, length, length});
  }

  int add_rader_order(int64_t prime, int64_t rows, bool inverted) {
    return add_table(pass, rader_order_spec(prime, rows, inverted));
  }

  template <class Word>
  int add_words(int count, const Word& word) {
    std::vector<int> words(count);
    for (int i = 0; i < count; ++i) words[i] = word(i);
    return add_table(pass, literal_table(words.data(), words.size()));
  }

  // For kernels::from_two_tables.
  int add_two_tables(kernels::RootsSpec roots, int& shift) {
    shift = (ceil_log2(roots.count) + 1) / 2;
    const kernels::i64 fine = kernels::i64{1} << shift;
    pass.tables.push_back(spec_of({roots.length, fine, roots.step, roots.start}));
    pass.tables.push_back(spec_of({roots.length, ceil_div(roots.count, fine), roots.step * fine, 0}));
    return static_cast<int>(pass.tables.size()) - 2;
  }

  kernels::Format bind_factor(int64_t start) {
    binding.factor = port.factor_buffer;
    binding.factor_start = start;
    binding.factor_scalar_bytes = scalar_bytes(port.factor_precision);
    return format_of(port.factor_precision, is_double);
  }

  [[nodiscard]] TableSpec spec_of(kernels::RootsSpec roots) const {
    return {TableSpec::Kind::roots, is_double, roots.length, roots.count, 1, roots.step, roots.start};
  }
};

kernels::PortOptions array_options(const Port& port, bool is_double, bool in_pairs) {
  kernels::PortOptions options;
  options.layout = port.storage == Storage::interleaved ? Layout::interleaved
                   : port.storage == Storage::planar    ? Layout::planar
                   : in_pairs                           ? Layout::real_pairs
                                                        : Layout::real;
  options.format = format_of(port.precision, is_double);
  if (port.streamed) options.caching = kernels::Caching::streamed;
  return options;
}

void set_up_parts(PartSetup setup) {
  setup.port.each_part([&](const auto& part) {
    using Part = std::decay_t<decltype(part)>;
    auto& [is_present, options] = setup.options.parts.of<Part>();
    is_present = true;
    if constexpr (std::is_empty_v<typename Part::Arguments>) {
      typename Part::Arguments none;
      part.set_up(options, none, setup);
    } else {
      part.set_up(options, setup.arguments.parts.of<Part>(), setup);
    }
  });
}

int64_t stride_in(const kernels::GridLoop& loop, Role role) {
  return role == Role::load ? loop.in.offset : role == Role::store ? loop.out.offset : loop.spectrum.offset;
}

void renumber(Launch& launch, const std::vector<TiledLoop>& loops, const Traits& traits) {
  const auto renumbering = [&](int64_t fast, int64_t slow) {
    return kernels::Renumbering{static_cast<uint32_t>(launch.groups - launch.groups % (fast * slow)),
                                divisor_of(fast), divisor_of(slow)};
  };
  int64_t run = 16;  // of tiles on one die
  const auto swapping = find_if(loops, [](const TiledLoop& loop) { return loop.dim.swaps; });
  if (swapping != loops.end()) {
    const int64_t members = count_groups({*swapping});
    launch.order.for_sets = renumbering(members, count_groups({loops.begin(), swapping}));
    run = round_up(run, 2 * members);
  }
  if (traits.dies() > 1) launch.order.for_dies = renumbering(traits.dies(), run);
}

void note_runs(Binding& binding, const PassSetup& setup, Role role, const Port& port,
               const std::vector<TileAxis>& axes) {
  std::vector<Span> box;
  for (const TileAxis& axis : axes) {
    const bool is_scattered = port.has<parts::Permutation>() && axis.stride.position != 0;
    if (axis.extent > 1 && !is_scattered) box.push_back({axis.extent, std::llabs(axis.stride.offset)});
  }
  sort_by(box, &Span::stride);
  binding.run_bytes = contiguous_bytes(port, box);
  const auto add = [&](int64_t stride) {
    binding.run_alignment = std::gcd(binding.run_alignment, stride * port.scalar_bytes());
  };
  for (const Span& span : box) add(span.stride * port.scalar_bytes() >= binding.run_bytes ? span.stride : 0);
  for (const kernels::GridLoop& loop : setup.arguments.grid) add(stride_in(loop, role));
}

// Whether every element is aligned as a whole if the first one is.
bool has_even_strides(const PassSetup& setup, Role role, const Port& port,
                      const std::vector<TileAxis>& axes) {
  int64_t bits = port.has<parts::Pairing>() ? port.position_stride.offset : 0;
  for (const TileAxis& axis : axes) bits |= axis.extent > 1 ? axis.stride.offset : 0;
  for (const kernels::GridLoop& loop : setup.arguments.grid) bits |= stride_in(loop, role);
  return bits % 2 == 0;
}

}  // namespace

kernels::Divisor divisor_of(int64_t value) {
  const int shift = ceil_log2(value);
  const uint64_t reciprocal = (((uint64_t{1} << shift) - value) << 32) / value + 1;
  return {static_cast<uint32_t>(value), static_cast<uint32_t>(reciprocal), static_cast<uint32_t>(shift)};
}

int64_t count_groups(const std::vector<TiledLoop>& loops) {
  int64_t groups = 1;
  for (const TiledLoop& loop : loops) groups *= loop.tiles();
  return groups;
}

int set_grid(Launch& launch, const std::vector<TiledLoop>& loops, const Traits& traits) {
  launch.groups = count_groups(loops);
  require(launch.groups <= UINT32_MAX && loops.size() <= kernels::max_grid_loops, Fault::unsupported,
          "a pass would need ", launch.groups, " work-groups over ", loops.size(), " loops");
  launch.passes[0].arguments.grid[0] = {divisor_of(1), kernels::no_limit, {}, {}, {}};
  kernels::GridLoop* next = launch.passes[0].arguments.grid;
  for (const TiledLoop& loop : loops) {
    const Dim& dim = loop.dim;
    const int64_t count = loop.tiles(), step = count == 1 ? 0 : loop.step();
    *next++ = {
        divisor_of(count),
        loop.has_partial_tile() ? static_cast<uint32_t>(dim.length - (count - 1) * step) : kernels::no_limit,
        dim.in * step,
        dim.out * step,
        {dim.spectrum.offset * step, dim.spectrum.second * step}};
  }
  renumber(launch, loops, traits);
  return launch.passes[0].grid_loops = std::max(1, static_cast<int>(loops.size()));
}

int add_table(PassSetup& setup, const TableSpec& table) {
  const auto same =
      find_if(setup.tables, [&](const TableSpec& other) { return !(table < other) && !(other < table); });
  const auto index = static_cast<int>(same - setup.tables.begin());
  if (same == setup.tables.end()) setup.tables.push_back(table);
  return index;
}

kernels::PortOptions options_of(const Port& port, bool is_double) {
  PassSetup unused;
  kernels::PortOptions options = array_options(port, is_double, /*in_pairs=*/false);
  set_up_parts({port, is_double, 0, options, unused.arguments.in, unused.in, unused});
  return options;
}

kernels::PortOptions set_port(PassSetup& setup, Role role, Port port, const std::vector<TileAxis>& axes,
                              bool is_double, std::optional<Place> pair_gap) {
  if (pair_gap) port.pair_up(*pair_gap);
  kernels::PortOptions options = array_options(port, is_double, pair_gap.has_value());
  fix_packed_strides(options, axes, pair_gap ? 2 : port.element_scalars());

  kernels::PortArguments& arguments = role == Role::load    ? setup.arguments.in
                                      : role == Role::store ? setup.arguments.out
                                                            : setup.spectrum_arguments;
  arguments.offset = port.offset;
  arguments.length = port.length;
  arguments.period = port.period;
  arguments.position_stride = port.position_stride;
  for (size_t axis = 0; axis < axes.size(); ++axis) arguments.strides[axis] = axes[axis].stride;
  arguments.parts.of<parts::Scale>() = {1, 1};  // the general kernels always read it

  const bool planar = port.storage == Storage::planar;
  Binding& binding = role == Role::load    ? setup.in
                     : role == Role::store ? setup.out
                                           : setup.spectrum.emplace();
  binding.buffer = port.buffer;
  binding.scalar_bytes = port.scalar_bytes();
  binding.planar = planar && !port.one_buffer;
  binding.plane = port.plane;
  binding.imaginary_gap = planar ? port.imaginary_offset - port.offset : pair_gap ? pair_gap->offset : 1;
  binding.keeps_alignment =
      !planar && binding.imaginary_gap == 1 && has_even_strides(setup, role, port, axes);

  Port as_moved = port;
  if (pair_gap && pair_gap->offset == 1) as_moved.storage = Storage::interleaved;
  note_runs(binding, setup, role, as_moved, axes);

  const int64_t outermost = stride_in(setup.arguments.grid[setup.grid_loops - 1], role);
  set_up_parts({port, is_double, outermost, options, arguments, binding, setup});
  return options;
}

}  // namespace wavefft
