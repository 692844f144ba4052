#include "planner/port.h"

#include <algorithm>

namespace wavefft {
namespace {

using kernels::Reuse;
using kernels::Rules;

template <class Test>
bool any_rules(const Port& port, const Test& test) {
  bool found = false;
  port.each_part([&](const auto& part) { found |= test(part.rules); });
  return found;
}

}  // namespace

bool Port::has_parts() const {
  return any_rules(*this, [](Rules /*rules*/) { return true; });
}

bool Port::follows_position() const {
  return any_rules(*this, [](Rules rules) { return rules.follows_position; });
}

bool Port::allows_prefetch() const {
  return !any_rules(*this, [](Rules rules) { return !rules.allows_prefetch; });
}

bool Port::can_hold_intermediates() const {
  return writable && !any_rules(*this, [](Rules rules) { return rules.reuse == Reuse::forbidden; });
}

Port Port::for_intermediates() const {
  Port port = *this;
  port.streamed = false;
  each_part([&](const auto& part) {
    if (part.rules.reuse == Reuse::dropped) port.remove<std::decay_t<decltype(part)>>();
  });
  return port;
}

Port Port::component(int index) const {
  Port port = *this;
  port.storage = Storage::real;
  port.plane = storage == Storage::planar ? index : 0;
  port.offset = port.plane == 1 ? imaginary_offset : offset + index;
  return port;
}

void Port::advance(Place step) {
  offset += step.offset;
  imaginary_offset += step.offset;
  if (has<parts::Factor>()) with<parts::Factor>().offset += step.second;
  if (has<parts::Overflow>()) with<parts::Overflow>().first += step.second;
}

void Port::pair_up(Place gap) {
  if (has<parts::Mapping>()) with<parts::Mapping>().pair_up(gap);
  if (has<parts::Factor>()) with<parts::Factor>().chosen.gap = gap.second;
}

Port port_of(const Problem& problem, Buffer buffer) {
  const bool is_output = buffer == Buffer::output;
  const Side& side = is_output ? problem.out : problem.in;
  Port port;
  port.buffer = buffer;
  port.storage = side.storage;
  // A callback in source text converts for itself.
  port.precision = side.source.empty() ? problem.precision_of(side) : problem.arithmetic();
  port.offset = side.offsets[0] * port.element_scalars();
  port.imaginary_offset = side.offsets[1];
  port.writable = (is_output || problem.in_place || problem.may_overwrite_input) &&
                  problem.precision_of(side) == problem.arithmetic();
  if (side.calls_back()) port.with<parts::Callback>().from_source = !side.source.empty();
  if (is_output && problem.accumulates) port.with<parts::Accumulate>();
  if (side.factor) port.with<parts::Factor>().chosen.domain = static_cast<int>(*side.factor);
  port.factor_buffer = is_output ? Buffer::output_factor : Buffer::input_factor;
  port.factor_precision = problem.precision;

  // A complex transform has a scale on its input even going forward, so that both directions share a kernel.
  if (problem.kind != Kind::copy &&
      (is_output || (problem.kind != Kind::real_forward && !problem.convolves()))) {
    auto& scale = port.with<parts::Scale>();
    scale.factor = is_output ? problem.scale : 1;
    scale.conjugates =
        problem.kind == Kind::complex_inverse || problem.kind == Kind::real_inverse || problem.convolves();
  }
  if (is_output && problem.conjugates) port.with<parts::Scale>().conjugates = true;
  return port;
}

}  // namespace wavefft
