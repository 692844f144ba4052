// What the parts of a port have in common. A port is an array and some optional parts, each of which changes
// where a value is stored or what is done to it on its way. So a feature costs no pass of its own.
//
// A part is a struct in one header, with:
// - fields, which the planner sets, and `set_up`, which turns them into options and arguments;
// - `Options`, which are compiled into a specialised kernel, and which `values` lists in order;
// - `Arguments`, which are passed at launch;
// - `rules`, which tell the solvers what becomes of it when they divide a job;
// - hooks, which are its device code. It defines those that it needs, and takes the others from Part.
//
// A hook sees one entry. The port calls by name the parts that need more: Twiddles, Pairing, Factor and
// Accumulate act on a whole line, Unpaired and Callback take over the access itself, and Product is a
// spectrum's.
//
// A part must do to a store the transpose of what it does to a load, since a pass may be run in reverse.
#pragma once

#include "kernels/io/format.h"
#include "kernels/math/complex.h"
#include "kernels/place.h"

namespace wavefft::kernels {

constexpr int no_table = -1;

// exp(-2 pi i (start + m step) / length), for m below `count`.
struct RootsSpec {
  i64 length = 0, count = 0, step = 1, start = 0;
};

// A long table of roots is kept as two of about the square root of its length: one for the low bits of an
// index, and the next for the bits from `shift` up.
template <class Value, class Index>
WAVEFFT_INLINE Value from_two_tables(const void* const* tables, int shift, Index index) {
  const u32 fine = static_cast<u32>(index) & ((1U << shift) - 1);
  const auto coarse = static_cast<u32>(index >> shift);
  return read_table<Value>(tables[0], fine) * read_table<Value>(tables[1], coarse);
}

// A line of a tile, as it lies in one port's array.
template <class Index>
struct RunIn {
  PlaceIn<Index> start, stride;
  int count;
  bool inside, clipped, spans;  // as in Line, in place.h
  bool own_mirror;              // see folding.h
  // The coordinates of its first entry in the tile, and what each further one adds along one axis.
  int along[max_transformed_axes]{}, axis = 0, weight = 0;
  int column = 0;  // its coordinate along the first batch tile
};

// One value of a run.
template <class Index>
struct EntryIn {
  int index;             // within the run
  PlaceIn<Index> place;  // where it is stored, or its mirror image if it is `mirrored`
  Index position;        // its own, along the long axis

  bool exists;  // if not, a load gives zero and a store does nothing
  bool mirrored;
  i64 base = 0;  // what its offset counts from, if its port is narrow

  // If its real and imaginary parts are mapped one by one: from the first to the second, and which exist.
  PlaceIn<Index> gap{};
  bool has_re = true, has_im = true;
  bool negates_re = false, negates_im = false;
  bool is_nyquist = false;  // see mapping.h
  float weight = 1;         // see index_tables.h, for this and the next
  bool is_image = false;
};

template <class Port>
using PlaceOf = PlaceIn<typename Port::Index>;
template <class Port>
using RunOf = RunIn<typename Port::Index>;
template <class Port>
using EntryOf = EntryIn<typename Port::Index>;

// What becomes of a part when its array is also used to hold the data between two passes.
enum class Reuse { kept, dropped, forbidden };

struct Rules {
  // It acts by the position along one axis. A solver that splits the axis carries positions along in its
  // strides. One that pads the axis gives them a new meaning, and so must have the whole of it.
  bool follows_position;
  Reuse reuse;
  bool allows_prefetch;  // a tile reads what its strides say, or prefetch_of() knows how it differs
};

// A part's options, in the order of its struct.
struct Values {
  template <class... Items>
  Values(Items... given) : size(sizeof...(given)), items{given...} {}

  int size;
  i64 items[16];
};

struct Part {
  struct Options {
    static Values values() { return {}; }
  };
  struct Arguments {};

  // `launch` has the port's array, and makes tables; see PartSetup in the planner.
  template <class Options, class Arguments, class Launch>
  void set_up(Options& /*options*/, Arguments& /*arguments*/, Launch& /*launch*/) const {}

  // The hooks, in the order of a load. The first two serve stores too.
  template <class Port, class Options>
  static WAVEFFT_INLINE void trace(const Port& /*port*/, const Options& /*options*/, RunOf<Port>& /*run*/) {}
  template <class Port, class Options>
  static WAVEFFT_INLINE void locate(const Port& /*port*/, const Options& /*options*/,
                                    const RunOf<Port>& /*run*/, EntryOf<Port>& /*entry*/) {}
  template <class Port, class Options, class Value>
  static WAVEFFT_INLINE void loaded(const Port& /*port*/, const Options& /*options*/,
                                    const RunOf<Port>& /*run*/, const EntryOf<Port>& /*entry*/,
                                    Value& /*z*/) {}
  template <class Port, class Options, class Value>
  static WAVEFFT_INLINE void storing(const Port& /*port*/, const Options& /*options*/,
                                     const RunOf<Port>& /*run*/, const EntryOf<Port>& /*entry*/,
                                     Value& /*z*/) {}
};

}  // namespace wavefft::kernels
