// One side of a job: an array, and the optional parts that act on its loads or stores. Each part is a header
// in kernels/io.
#pragma once

#include <optional>
#include <tuple>

#include "kernels/io/parts.h"
#include "plan/schedule.h"
#include "problem/problem.h"

namespace wavefft {

using kernels::Place;
namespace parts = kernels::parts;

// Offsets and strides count scalars.
struct Port {
  Buffer buffer = Buffer::work;
  Storage storage = Storage::interleaved;
  Precision precision = Precision::f32;
  int64_t offset = 0;
  int64_t imaginary_offset = 0;  // of the second plane, if there is one
  bool one_buffer = false;       // both planes are in one real array
  int plane = 0;                 // 1 for the imaginary plane of a planar array, seen as a real array
  bool writable = false;         // it may be overwritten, and has the precision of the arithmetic
  bool streamed = false;         // it is touched once, and should not stay in the cache

  Buffer factor_buffer = Buffer::spectrum;  // these two are for a Factor
  Precision factor_precision = Precision::f32;

  // The long axis that parts act along, as in kernels::PortArguments. The job may have only a factor of it.
  int64_t length = 0, period = 0;
  Place position_stride;

  template <class P>
  [[nodiscard]] bool has() const {
    return std::get<std::optional<P>>(parts_).has_value();
  }
  template <class P>
  [[nodiscard]] const P& get() const {
    return std::get<std::optional<P>>(parts_).value();
  }
  // Adds the part if it is not there.
  template <class P>
  P& with() {
    auto& part = std::get<std::optional<P>>(parts_);
    return part ? *part : part.emplace();
  }
  template <class P>
  void remove() {
    std::get<std::optional<P>>(parts_).reset();
  }
  template <class Visit>
  void each_part(const Visit& visit) const {
    std::apply([&](const auto&... part) { ((part ? visit(*part) : void()), ...); }, parts_);
  }

  [[nodiscard]] bool has_parts() const;
  // What the parts' rules say.
  [[nodiscard]] bool follows_position() const;
  [[nodiscard]] bool allows_prefetch() const;
  [[nodiscard]] bool can_hold_intermediates() const;
  // The same array, as a home for the data between two passes.
  [[nodiscard]] Port for_intermediates() const;

  [[nodiscard]] bool has_complex_factor() const {
    return has<parts::Factor>() && !get<parts::Factor>().chosen.is(Domain::real);
  }
  [[nodiscard]] int element_scalars() const { return storage == Storage::interleaved ? 2 : 1; }
  [[nodiscard]] int scalar_bytes() const { return wavefft::scalar_bytes(precision); }
  [[nodiscard]] int element_bytes() const { return scalar_bytes() * (storage == Storage::real ? 1 : 2); }
  // The real parts, for 0, or the imaginary ones, as a real array.
  [[nodiscard]] Port component(int index) const;
  void advance(Place step);
  // Makes each value two real elements, which are this far apart.
  void pair_up(Place gap);

 private:
  template <class... Parts>
  using Optionals = std::tuple<std::optional<Parts>...>;

  kernels::AllParts<Optionals> parts_;
};

// The port of a problem's input or output, with the parts that the problem asks for on that side.
Port port_of(const Problem& problem, Buffer buffer);

}  // namespace wavefft
