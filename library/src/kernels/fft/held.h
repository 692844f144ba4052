// A tile that the threads hold in their registers, of which an AMD compute unit has eight times as many bytes
// as it has of shared memory. Each step is one burst, with all of the step's lines. Between two steps the
// values change hands through shared memory, a fragment of each at a time: the real parts and then the
// imaginary ones, or the four words of a value in double precision. So a cell is a half or a quarter as
// large.
//
// A step must read only what the step before it wrote. All do but one with Rader's spare cell.
#pragma once

#include "kernels/fft/fixed.h"
#include "kernels/fft/pass.h"

namespace wavefft::kernels {

template <class Real, int count>
struct Fragments {
  using Type = Real;

  static WAVEFFT_INLINE Real get(const Complex<Real>& z, int index) { return index == 0 ? z.re : z.im; }
  static WAVEFFT_INLINE Complex<Real> joined(const Real* parts) { return {parts[0], parts[1]}; }
};

template <>
struct Fragments<double, 4> {
  using Type = u32;

  static WAVEFFT_INLINE u32 get(const Complex<double>& z, int index) {
    return static_cast<u32>(same_bits<u64>(index < 2 ? z.re : z.im) >> index % 2 * 32);
  }
  static WAVEFFT_INLINE Complex<double> joined(const u32* words) {
    return {double_of_words(words[0], words[1]), double_of_words(words[2], words[3])};
  }
};

// The compiler would keep every entry's address from one fragment to the next, in as many registers as the
// values take.
template <class Real, class Step>
WAVEFFT_INLINE void forget_cells(Burst<Real, Step>& burst) {
  WAVEFFT_UNROLL
  for (Line& line : burst.lines) line.cell = static_cast<int>(forget(line.cell));
}

// The last reads need no barrier after them, since a thread will next write the very cells that it has read.
template <class Real, class Tile, class Group, class Step, class Next>
WAVEFFT_INLINE void hand_over(const Tile& tile, const Group& group, Burst<Real, Step>& from,
                              Burst<Real, Next>& to) {
  constexpr int count = Tile::Program::fragments;
  using Parts = Fragments<Real, count>;
  auto* const cells = static_cast<typename Parts::Type*>(group.shared);
  typename Parts::Type received[Next::burst_capacity][Next::capacity][count];
  WAVEFFT_UNROLL
  for (int fragment = 0; fragment < count; ++fragment) {
    if (fragment != 0) group.barrier();
    if (Tile::Program::swizzles) forget_cells(from);
    from.each_line([&](const Line& line, Complex<Real>* x) WAVEFFT_LAMBDA {
      tile.each_output(Step{}.ending(), line, [&](int j, CellPlace cell) WAVEFFT_LAMBDA {
        cell.in(cells) = Parts::get(x[j], fragment);
      });
    });
    group.barrier();
    if (Tile::Program::swizzles) forget_cells(to);
    to.each_line([&](const Line& line, Complex<Real>* x) WAVEFFT_LAMBDA {
      tile.each_input(Next{}, line, [&](int j, bool exists, CellPlace cell) WAVEFFT_LAMBDA {
        auto* const parts = received[&line - to.lines][j];
        parts[fragment] = exists ? cell.in(cells) : 0;
        if (fragment == count - 1) x[j] = Parts::joined(parts);
      });
    });
  }
}

// Runs a step on the lines that the burst has been given, and then the later steps.
template <class Real, class Tile, class Group, class Events, class Step>
WAVEFFT_INLINE void run_held(const Tile& tile, const Group& /*group*/, const Events& events,
                             Burst<Real, Step>& burst, fixed::List<> /*later*/) {
  const Step step{};
  burst.each_line([&](const Line& line, Complex<Real>* x)
                      WAVEFFT_LAMBDA { tile.transform(step, step.ending(), line, x); });
  events.before_storing();
  tile.store(step.ending(), burst);
}

template <class Real, class Tile, class Group, class Events, class Step, class Next, class... Later>
WAVEFFT_INLINE void run_held(const Tile& tile, const Group& group, const Events& events,
                             Burst<Real, Step>& burst, fixed::List<Next, Later...> /*later*/) {
  const Step step{};
  burst.each_line([&](const Line& line, Complex<Real>* x)
                      WAVEFFT_LAMBDA { tile.transform(step, step.ending(), line, x); });
  Burst<Real, Next> next;
  tile.locate(Next{}, group.afresh(), 0, Next::lines % Group::size != 0, next);
  hand_over(tile, group, burst, next);
  if (step.loads) events.after_loading();
  run_held(tile, group, events, next, fixed::List<Later...>{});
}

template <class Real, class Tile, class Group, class Events, class First, class... Later>
WAVEFFT_INLINE void run_held(const Tile& tile, const Group& group, const Events& events,
                             fixed::List<First, Later...> /*steps*/) {
  Burst<Real, First> burst;
  tile.locate(First{}, group, 0, First::lines % Group::size != 0, burst);
  tile.fetch(First{}, burst);
  events.after_fetching();
  run_held(tile, group, events, burst, fixed::List<Later...>{});
}

}  // namespace wavefft::kernels
