// Boxes in memory.
#pragma once

#include "distributed/planning/rank_program.h"

namespace wavefft::distributed {

struct Array {
  Address address;  // of the lower corner of some box
  Index strides{};
  int element_bytes = 0;

  [[nodiscard]] Array moved(const Index& from, const Index& to) const {
    Array array = *this;
    for (int d = 0; d < field_rank; ++d)
      array.address.bytes += (to[d] - from[d]) * strides[d] * element_bytes;
    return array;
  }
};

struct Factor {
  Array array;
  Domain values;
};

struct View {
  Box box;
  Array data;
  Form form;
  // What goes with each load from it or store to it. Apart from chirps, only the caller's bricks have these.
  std::optional<Factor> factor = std::nullopt;
  bool accumulates = false, is_conjugated = false;
  Axes gaps = 0;  // see windows.h

  [[nodiscard]] int64_t bytes() const { return box.volume() * data.element_bytes; }
  [[nodiscard]] View part(const Box& inner) const {
    View view = *this;
    view.box = inner;
    view.data = data.moved(box.lower, inner.lower);
    if (factor) view.factor->array = factor->array.moved(box.lower, inner.lower);
    return view;
  }
  // Whether its elements are, bit for bit, those that travel.
  [[nodiscard]] bool holds(Form travelling) const {
    return form == travelling && !factor && !accumulates && !is_conjugated;
  }
  [[nodiscard]] bool is_message(Form travelling, const Order& order) const {
    const Index packed = packed_strides(box, order);
    return holds(travelling) &&
           all_of(order, [&](int d) { return box.extent(d) == 1 || data.strides[d] == packed[d]; });
  }
};

}  // namespace wavefft::distributed
