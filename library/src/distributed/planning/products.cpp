#include "distributed/planning/products.h"

namespace wavefft::distributed {
namespace {

// It is packed as a local plan's is by default, but for the dimensions along which it does not vary.
Brick spectrum_brick(const Distribution& distribution, const Brick& data, Axes whole, int number) {
  Brick brick{data.box, data.owner, number};
  int64_t next = 1;
  for (const Channels channels : {Channels::none, Channels::inputs, Channels::outputs}) {
    for (int d = 0; d < distribution.dimensions(); ++d) {
      const Axis& axis = distribution.dimension(d);
      if (axis.channels != channels) continue;
      if (has(whole, d)) brick.box.upper[d] = extent_of(axis.length, axis.kind, Storage::interleaved);
      if (axis.spectrum_stride != 0) brick.data.strides[d] = std::exchange(next, next * brick.box.extent(d));
    }
  }
  return brick;
}

}  // namespace

Products::Products(const Distribution& distribution, const Route& route, Owner owner, RankProgram& program) {
  const auto phase = find_if(route, [](const Decomposition& one) { return one.here.multiplies(); });
  if (phase == route.end()) return;
  const Problem& problem = distribution.problem;
  const Axes whole = program.product_axes = phase->here.there;
  const int scalar = scalar_bytes(problem.precision);
  for (size_t i = 0; i < phase->bricks.size(); ++i) {
    if (!(phase->bricks[i].owner == owner)) continue;
    const Brick& brick = program.spectrum.emplace_back(
        spectrum_brick(distribution, phase->bricks[i], whole, static_cast<int>(program.spectrum.size())));
    const auto add = [&](Buffer role, const Array& array) {
      at_origin_[i].emplace_back(role, array.moved(brick.box.lower, {}));
    };
    add(Buffer::spectrum, {{Buffer::spectrum, owner.device, brick.number},
                           brick.data.strides,
                           problem.spectrum == Domain::complex ? 2 * scalar : scalar});
    if (!problem.has_energy) continue;
    add(Buffer::weights, {{Buffer::weights, owner.device, brick.number}, brick.data.strides, scalar});

    Box lines = brick.box;
    for (int d = 0; d < field_rank; ++d) lines.upper[d] = has(whole, d) ? 1 : lines.upper[d];
    Index strides = packed_strides(lines, natural_order);
    for (int d = 0; d < field_rank; ++d) strides[d] *= has(whole, d) ? 0 : 1;
    const int64_t bytes = lines.volume() * int64_t{sizeof(double)};
    const auto taken = [&](int area, int64_t& used) {
      return Address{Buffer::work, owner.device, area, std::exchange(used, used + bytes)};
    };
    const Address on_device = taken(energy_area, program.area_bytes.at(owner.device)[energy_area]),
                  pinned = taken(pinned_energy_area, program.pinned_bytes[pinned_energy_area]);
    add(Buffer::energies, {on_device, strides, sizeof(double)});
    program.energies.push_back({lines, pinned.bytes});
    last_steps_.push_back({on_device, pinned, std::nullopt, bytes});
  }
}

Product Products::at(size_t brick, const Index& corner) const {
  Product product = at_origin_.at(brick);
  for (auto& [role, array] : product) array = array.moved({}, corner);
  return product;
}

void add_energies(const Distribution& distribution, const RankProgram& program, const char* pinned,
                  std::vector<double>& sums) {
  const bool counts_images = distribution.halves() && !has(program.product_axes, 0);
  for (const auto& [lines, start_bytes] : program.energies) {
    const auto* const energies = reinterpret_cast<const double*>(pinned + start_bytes);
    Index at = lines.lower;
    for (int64_t line = 0, count = lines.volume(); line < count; ++line) {
      int64_t entry = 0;
      for (int d = distribution.axes(); d < distribution.dimensions(); ++d)
        entry += at[d] * distribution.dimension(d).energy_stride;
      const bool has_image = counts_images && 2 * at[0] % distribution.dimension(0).length != 0;
      sums[entry] += has_image ? 2 * energies[line] : energies[line];
      for (int d = 0; d < field_rank && ++at[d] == lines.upper[d]; ++d) at[d] = lines.lower[d];
    }
  }
}

}  // namespace wavefft::distributed
