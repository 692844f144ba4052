#include "samples/taylor_green/equations.h"

#include <array>

#include "common/device/for_each.h"

namespace {

using wavefft::client::device::Pair;
using Value = Pair<double>;

struct Wave {
  int k[3];

  WAVEFFT_ANYWHERE Wave(Modes modes, int64_t index) {
    const auto line = static_cast<int>(static_cast<uint32_t>(index) / modes.row);
    const int y = modes.first_y + line % modes.own_y, z = line / modes.own_y;
    k[0] = static_cast<int>(index - int64_t{line} * modes.row);
    k[1] = y > modes.highest ? y - modes.rows : y;
    k[2] = z > modes.highest ? z - modes.rows : z;
  }
  [[nodiscard]] WAVEFFT_ANYWHERE double square() const { return k[0] * k[0] + k[1] * k[1] + k[2] * k[2]; }
};

// du/dt = -P div(u u) - viscosity k^2 u, where P takes away the part along k, as the pressure does.
struct Stage {
  Flow flow;
  const Value* stresses;
  Modes layout;
  double scale, kept, taken, dt;

  WAVEFFT_ANYWHERE void operator()(int64_t index) const {
    const Wave wave(flow.modes, index);
    const auto [x, y, z] = wave.k;
    const Value* const own = stresses + layout.index(x, y, z);
    Value s[6];
    for (int i = 0; i < 6; ++i) s[i] = own[i * layout.size()];
    const Value flux[3] = {s[0] * x + s[1] * y + s[2] * z, s[1] * x + s[3] * y + s[4] * z,
                           s[2] * x + s[4] * y + s[5] * z};
    const Value pressure =
        (flux[0] * x + flux[1] * y + flux[2] * z) * (wave.square() == 0 ? 0 : -1 / wave.square());
    auto* const velocity = reinterpret_cast<Value*>(flow.velocity) + index;
    auto* const increment = reinterpret_cast<Value*>(flow.increment) + index;
    const int64_t size = flow.modes.size();
    Value u[3], q[3];
    for (int i = 0; i < 3; ++i) u[i] = velocity[i * size], q[i] = increment[i * size];
    for (int i = 0; i < 3; ++i) {
      const Value force = (flux[i] + pressure * wave.k[i]) * scale;
      q[i] = q[i] * kept + (Value{force.im, -force.re} + u[i] * (-flow.viscosity * wave.square())) * dt;
      increment[i * size] = q[i];
      velocity[i * size] = u[i] + q[i] * taken;
    }
  }
};

// The energy and the dissipation of one mode and of its mirror image.
struct Share {
  Flow flow;

  WAVEFFT_ANYWHERE Value operator()(int64_t index) const {
    const Wave wave(flow.modes, index);
    double square = 0;
    for (int i = 0; i < 3; ++i)
      square += reinterpret_cast<const Value*>(flow.velocity)[index + i * flow.modes.size()].norm();
    return Value{0.5, flow.viscosity * wave.square()} * (wave.k[0] == 0 ? square : 2 * square);
  }
};

}  // namespace

void advance_stage(const Flow& flow, const Complex* stresses, Modes layout, double scale, int stage,
                   double dt) {
  constexpr std::array kept{0.0, -5.0 / 9, -153.0 / 128}, taken{1.0 / 3, 15.0 / 16, 8.0 / 15};
  wavefft::client::device::for_each(
      flow.modes.size(), Stage{flow, reinterpret_cast<const Value*>(stresses), layout, scale, kept.at(stage),
                               taken.at(stage), dt});
}

Budget budget_of(const Flow& flow) {
  const auto [energy, dissipation] = wavefft::client::device::sum<Value>(flow.modes.size(), Share{flow});
  return {energy, dissipation};
}
