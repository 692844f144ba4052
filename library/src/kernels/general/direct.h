// Moves a butterfly's line between registers and an array, with the result that io/port.h has. It asks its
// questions once for the line, and not for each entry, and so knows only the parts that a plain FFT has.
#pragma once

#include "kernels/general/context.h"
#include "kernels/general/entries.h"

namespace wavefft::kernels::general {

template <class Real, int longest_radix>
struct DirectLine {
  using Value = Complex<Real>;
  using Run = RunIn<i64>;
  using Entry = EntryIn<i64>;

  const Context<Real>& context;
  Port<Real, DirectPort> port;
  u64 word;

  // `existing` leaves out Bluestein's padding.
  WAVEFFT_INLINE void load(int offset, int existing, Value* v) const {
    const Step& step = context.step();
    const Stretch stretch = stretch_from(offset, step.in_stride, false);
    const auto conjugate = [&]() WAVEFFT_LAMBDA {
      if (!step.has(Step::conjugates)) return;
      const Real sign = elements().scale().im;
      each_entry(about(step.inputs), [&](int j) WAVEFFT_LAMBDA { v[j].im *= sign; });
    };
    const auto quickly = [&]() WAVEFFT_LAMBDA {
      ArrayCursor<Real> at(stretch.first, stretch.stride);
      exactly_each_entry(about(step.inputs),
                         [&](int j) WAVEFFT_LAMBDA { v[j] = Elements<Real>::load_whole(at.next()); });
      conjugate();
    };
    const auto guardedly = [&]() WAVEFFT_LAMBDA {
      const Guards guards = guards_of(stretch, existing);
      elements().with_loader([&](const auto& load_at) WAVEFFT_LAMBDA {
        ArrayCursor<Real> at(stretch.first, stretch.stride);
        each_entry(about(step.inputs), [&](int j) WAVEFFT_LAMBDA {
          const Real* const address = guards.address_of(j, at.next());
          v[j] = {0, 0};
          if (j < guards.existing) v[j] = load_at(address);
        });
      });
      conjugate();
      if (folds()) unfold(guards, step.inputs, v);
      if (chirps()) multiply_by_chirp(guards, step.inputs, v);
    };
    either(elements().are_whole() && !step.has(Step::guards_loads), quickly, guardedly);
  }

  WAVEFFT_INLINE void store(int offset, int existing, Value* v) const {
    const Step& step = context.step();
    const Stretch stretch = stretch_from(offset, step.out_stride, context.stores_in_own_place);
    const Value scale = elements().scale();
    const auto quickly = [&]() WAVEFFT_LAMBDA {
      ArrayCursor<Real> at(stretch.first, stretch.stride);
      exactly_each_entry(about(step.outputs), [&](int j) WAVEFFT_LAMBDA {
        Elements<Real>::store_whole(at.next(), scaled(v[j], scale));
      });
    };
    const auto guardedly = [&]() WAVEFFT_LAMBDA {
      const Guards guards = guards_of(stretch, existing);
      if (chirps()) multiply_by_chirp(guards, step.outputs, v);
      Elements<Real> stored = elements();
      stored.only_real =
          port.array.options.template has<parts::Unpaired>() && parts::Unpaired::is_alone(start());
      stored.with_storer([&](const auto& store_at) WAVEFFT_LAMBDA {
        ArrayCursor<Real> at(stretch.first, stretch.stride);
        each_entry(about(step.outputs), [&](int j) WAVEFFT_LAMBDA {
          Real* const address = guards.address_of(j, at.next());
          const Value z = scaled(v[j], {scale.re, j < guards.unmirrored ? scale.im : -scale.im});
          if (j < guards.existing) store_at(address, z);
        });
      });
    };
    either(elements().are_whole() && !step.has(Step::guards_stores), quickly, guardedly);
  }

  WAVEFFT_INLINE void twiddle_between_passes(int count, Value* v) const {
    parts::Twiddles::apply<longest_radix>(port, run(), v, about(count));
  }

  [[nodiscard]] WAVEFFT_INLINE Place start() const { return port.start(context.line_of(word)); }

 private:
  struct Stretch {
    Real* first;
    int stride;
  };

  // Those entries that exist come first, and so do those that are not mirrored.
  struct Guards {
    int existing, unmirrored;
    u64 mirror;  // the sum of an entry's own address and that of its mirror image
    int position, position_stride;
    bool own_mirror;

    [[nodiscard]] WAVEFFT_INLINE Real* address_of(int j, Real* own) const {
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      return in_device_memory(j < unmirrored ? own
                                             : reinterpret_cast<Real*>(mirror - reinterpret_cast<u64>(own)));
    }
  };

  static WAVEFFT_INLINE InFours<longest_radix> about(int count) { return {count}; }

  [[nodiscard]] WAVEFFT_INLINE Elements<Real> elements() const {
    return {port.array.options.all, port.array.arguments};
  }
  [[nodiscard]] WAVEFFT_INLINE bool folds() const {
    return port.array.options.template has<parts::Folding>();
  }
  [[nodiscard]] WAVEFFT_INLINE bool chirps() const { return port.array.options.template has<parts::Chirp>(); }
  [[nodiscard]] WAVEFFT_INLINE bool overflows() const {
    return port.array.options.template has<parts::Overflow>();
  }

  [[nodiscard]] WAVEFFT_INLINE Run run() const {
    static_assert(max_transformed_axes == 3);
    const Step& step = context.step();
    const Place strides[] = {port.stride(0), port.stride(1), port.stride(2)};
    const auto along_line = [&](i64 Place::*part) WAVEFFT_LAMBDA {
      const i64 first = strides[0].*part, second = strides[1].*part, third = strides[2].*part;
      return (step.axis == 0 ? first : step.axis == 1 ? second : third) * step.weight;
    };
    const Place stride{along_line(&Place::offset), along_line(&Place::position), 0,
                       along_line(&Place::second)};
    return {start(), stride, 0, true, false, false, false};
  }

  [[nodiscard]] WAVEFFT_INLINE Real* overflowed(const Place& place) const {
    return elements().at(port.template arguments<parts::Overflow>().start + place.second);
  }

  // A line lies in an overflow column wholly or not at all.
  [[nodiscard]] WAVEFFT_INLINE Stretch stretch_from(int offset, int stride, bool in_own_place) const {
    Stretch stretch{elements().at(port.origin.offset + offset), stride};
    if (in_own_place) {
      const Line line = context.line_of(word);
      const i64* const strides = context.arguments.all.rendezvous.own_strides;
      stretch = {elements().at(port.origin.offset),
                 static_cast<int>(strides[context.step().axis]) * context.step().weight};
      WAVEFFT_EACH(axis, tile_axes) stretch.first += strides[axis] * line.along[axis];
    }
    if (overflows() && start().second >= 0)
      stretch = {overflowed(start()), static_cast<int>(run().stride.second)};
    return stretch;
  }

  [[nodiscard]] WAVEFFT_INLINE Guards guards_of(const Stretch& stretch, int existing) const {
    Guards guards{existing, longest_radix, 0, 0, 0, false};
    if (!folds() && !chirps()) return guards;
    Run line = run();
    guards.position = static_cast<int>(line.start.position);
    guards.position_stride = static_cast<int>(line.stride.position);
    const auto entries_below = [&](i64 end) WAVEFFT_LAMBDA {
      const int room = static_cast<int>(end) - guards.position;
      if (room <= 0 || guards.position_stride == 0) return room <= 0 ? 0 : longest_radix;
      return static_cast<int>(static_cast<u32>(room - 1) / guards.position_stride) + 1;
    };
    const auto keep_only = [&](int entries) WAVEFFT_LAMBDA {
      guards.existing = entries < guards.existing ? entries : guards.existing;
    };
    if (chirps()) keep_only(entries_below(port.template arguments<parts::Chirp>().padding_start));
    if (!folds()) return guards;
    const auto& folding = port.array.options.template of<parts::Folding>();
    parts::Folding::trace(port, folding, line);
    guards.own_mirror = line.own_mirror;
    guards.unmirrored = entries_below(parts::Folding::length(port, folding) / 2 + 1);
    if (line.own_mirror) keep_only(guards.unmirrored);
    const Place mirror = parts::Folding::mirror_image(port, folding, line.start);
    const Real* const image =
        overflows() && mirror.second >= 0 ? overflowed(mirror) : elements().at(mirror.offset);
    guards.mirror = reinterpret_cast<u64>(stretch.first) + reinterpret_cast<u64>(image);
    return guards;
  }

  WAVEFFT_INLINE void unfold(const Guards& guards, int count, Value* v) const {
    const Run line{{}, {}, count, true, false, false, guards.own_mirror};
    each_entry(about(count), [&](int j) WAVEFFT_LAMBDA {
      const Entry entry{
          j, {}, guards.position + j * i64{guards.position_stride}, true, j >= guards.unmirrored};
      parts::Folding::loaded(port, port.array.options.template of<parts::Folding>(), line, entry, v[j]);
    });
  }

  WAVEFFT_INLINE void multiply_by_chirp(const Guards& guards, int count, Value* v) const {
    const void* const table = port.tables[port.array.options.template of<parts::Chirp>().table];
    multiply_by_table<longest_radix>(v, count, guards.existing,
                                     static_cast<const Value*>(table) + guards.position,
                                     guards.position_stride);
  }
};

}  // namespace wavefft::kernels::general
