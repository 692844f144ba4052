// Access to the elements of an array in device memory: its layout, its precision and its callback.
#pragma once

#include "kernels/fft/program.h"
#include "kernels/io/callback.h"
#include "kernels/io/parts.h"

namespace wavefft::kernels {

// Each access to an array is compiled twice. The quick path is for a tile that lies wholly inside the array,
// and moves each element as a whole. The other checks bounds, and moves real and imaginary parts one by one.
template <bool quick_>
struct Path {
  static constexpr bool quick = quick_;
};

template <class Real, class Options>
struct Array {
  const Options& options;
  const PortArguments& arguments;
  i64 base = 0;  // what offsets count from, if the port is narrow

  [[nodiscard]] WAVEFFT_INLINE Array from(i64 start) const { return {options, arguments, start}; }

  // The test is the same for all threads, and `access` should hold many loads or stores.
  template <class Access>
  WAVEFFT_INLINE void choose_path(bool whole_tile, const Access& access) const {
    if constexpr (Options::has_quick_path) {
      if (whole_tile && (!moves_pairs() || arguments.wide)) return access(Path<true>{});
    }
    access(Path<false>{});
  }

  [[nodiscard]] WAVEFFT_INLINE bool is_real() const { return options.layout == Layout::real; }
  [[nodiscard]] WAVEFFT_INLINE bool calls_back() const { return options.template has<parts::Callback>(); }

  [[nodiscard]] WAVEFFT_INLINE i64 stride(int axis) const {
    return options.stride(axis) != 0 ? options.stride(axis) : arguments.strides[axis].offset;
  }

  template <bool quick>
  [[nodiscard]] WAVEFFT_INLINE Complex<Real> load(Path<quick> /*path*/, i64 offset) const {
    if (!(quick && moves_pairs())) return load_narrow(offset);
    return in_format([&](auto scalar) WAVEFFT_LAMBDA {
      return widened(load_pair(pair<decltype(scalar)>(offset), options.caching));
    });
  }

  template <bool quick>
  WAVEFFT_INLINE void store(Path<quick> /*path*/, i64 offset, Complex<Real> z) const {
    if (!(quick && moves_pairs())) return store_narrow(offset, z);
    in_format([&](auto scalar) WAVEFFT_LAMBDA {
      using Scalar = decltype(scalar);
      store_pair(pair<Scalar>(offset), {narrowed<Scalar>(z.re), narrowed<Scalar>(z.im)}, options.caching);
    });
  }

  // These two move one scalar, of the first plane or the second.
  [[nodiscard]] WAVEFFT_INLINE Real load_scalar(i64 offset, int plane = 0) const {
    return in_format([&](auto scalar) WAVEFFT_LAMBDA {
      using Scalar = decltype(scalar);
      if (calls_back()) return call_load<Scalar, false>(offset + plane * gap<Scalar>()).re;
      const Scalar* const start = plane == 0 ? real<Scalar>() : imaginary<Scalar>();
      return static_cast<Real>(load_one(start + offset, options.caching));
    });
  }

  WAVEFFT_INLINE void store_scalar(i64 offset, Real value, int plane = 0) const {
    in_format([&](auto scalar) WAVEFFT_LAMBDA {
      using Scalar = decltype(scalar);
      if (calls_back()) return call_store<Scalar, false>(offset + plane * gap<Scalar>(), {value, 0});
      (plane == 0 ? real<Scalar>() : imaginary<Scalar>())[offset] = narrowed<Scalar>(value);
    });
  }

 private:
  [[nodiscard]] WAVEFFT_INLINE bool moves_pairs() const {
    return (options.layout == Layout::interleaved || options.layout == Layout::real_pairs) && !calls_back() &&
           !options.by_scalar;
  }

  // Calls `access` with a scalar of the stored type.
  template <class Access>
  WAVEFFT_INLINE auto in_format(const Access& access) const {
    if constexpr (!Options::is_fixed) {
      return kernels::in_format<Real>(options.format, access);
    } else if constexpr (Options::format == Format::native) {
      return access(Real{});
    } else if constexpr (Options::format == Format::single) {
      return access(float{});
    } else if constexpr (Options::format == Format::half) {
      return access(Half{});
    } else {
      return access(Bfloat{});
    }
  }

  template <class Scalar>
  static WAVEFFT_INLINE Complex<Real> widened(Complex<Scalar> z) {
    return {static_cast<Real>(z.re), static_cast<Real>(z.im)};
  }

  template <class Scalar>
  static WAVEFFT_INLINE Scalar narrowed(Real value) {
    return static_cast<Scalar>(value);
  }

  [[nodiscard]] WAVEFFT_INLINE Complex<Real> load_narrow(i64 offset) const {
    if (calls_back() && options.layout == Layout::interleaved) {
      return in_format([&](auto scalar)
                           WAVEFFT_LAMBDA { return call_load<decltype(scalar), true>(offset / 2); });
    }
    return {load_scalar(offset), options.layout == Layout::real ? 0 : load_scalar(offset, 1)};
  }

  WAVEFFT_INLINE void store_narrow(i64 offset, Complex<Real> z) const {
    if (calls_back() && options.layout == Layout::interleaved) {
      return in_format([&](auto scalar)
                           WAVEFFT_LAMBDA { call_store<decltype(scalar), true>(offset / 2, z); });
    }
    store_scalar(offset, z.re);
    if (options.layout != Layout::real) store_scalar(offset, z.im, 1);
  }

  template <class Scalar>
  [[nodiscard]] WAVEFFT_INLINE Complex<Scalar>* pair(i64 offset) const {
    return reinterpret_cast<Complex<Scalar>*>(real<Scalar>() + offset);
  }

  template <class Scalar>
  [[nodiscard]] WAVEFFT_INLINE Scalar* real() const {
    return at_base(static_cast<Scalar*>(arguments.real));
  }

  template <class Scalar>
  [[nodiscard]] WAVEFFT_INLINE Scalar* imaginary() const {
    return at_base(static_cast<Scalar*>(arguments.imaginary));
  }

  template <class Scalar>
  [[nodiscard]] WAVEFFT_INLINE Scalar* at_base(Scalar* plane) const {
    return is_same<typename Options::Index, i64> ? in_device_memory(plane) : as_base(plane + base);
  }

  template <class Scalar>
  [[nodiscard]] WAVEFFT_INLINE i64 gap() const {
    return imaginary<Scalar>() - real<Scalar>();
  }

  // A user's source has a function for one kind of element only.
  template <bool complex>
  static constexpr bool calls_source() {
    if constexpr (Options::is_fixed && Options::template may_have<parts::Callback>) {
      return Options::template constants<parts::Callback>().from_source &&
             complex == (Options::layout == Layout::interleaved);
    }
    return false;
  }

  template <class Scalar, bool complex>
  [[nodiscard]] WAVEFFT_INLINE Complex<Real> call_load(i64 index) const {
    using parts::Callback;
    const Callback::Arguments& call = arguments.parts.template of<Callback>();
    if constexpr (calls_source<complex>()) {
      return Callback::load_by_source<Real, complex>(call, arguments.real, index);
    } else if constexpr (complex) {
      return widened(Callback::load_by_pointer<Complex<Scalar>>(call, arguments.real, index));
    } else {
      return {static_cast<Real>(Callback::load_by_pointer<Scalar>(call, arguments.real, index)), 0};
    }
  }

  template <class Scalar, bool complex>
  WAVEFFT_INLINE void call_store(i64 index, Complex<Real> z) const {
    using parts::Callback;
    const Callback::Arguments& call = arguments.parts.template of<Callback>();
    if constexpr (calls_source<complex>()) {
      Callback::store_by_source<complex>(call, arguments.real, index, z);
    } else if constexpr (complex) {
      Callback::store_by_pointer(call, arguments.real, index,
                                 Complex<Scalar>{narrowed<Scalar>(z.re), narrowed<Scalar>(z.im)});
    } else {
      Callback::store_by_pointer(call, arguments.real, index, narrowed<Scalar>(z.re));
    }
  }
};

}  // namespace wavefft::kernels
