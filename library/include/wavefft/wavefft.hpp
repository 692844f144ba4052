/** @file
 * wavefft.h for C++11 and later: handles that free themselves, and exceptions in the place of statuses.
 */
#ifndef WAVEFFT_HPP
#define WAVEFFT_HPP

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "wavefft/wavefft.h"

namespace wavefft {
inline namespace v1 {

/** A failed call. what() names the cause. */
class error : public std::runtime_error {
 public:
  /** Takes the message of this thread's last failure. */
  explicit error(rocfft_status status) : std::runtime_error(wavefft_last_error()), status_(status) {}
  /** What the call returned. */
  rocfft_status status() const noexcept { return status_; }

 private:
  rocfft_status status_;
};

/** Throws unless a call of the C interface succeeded. */
inline void check(rocfft_status status) {
  if (status != rocfft_status_success) throw error(status);
}

namespace detail {
template <class T, rocfft_status (*destroy)(T*)>
struct destroyer {
  void operator()(T* handle) const noexcept { destroy(handle); }
};

template <class T, rocfft_status (*destroy)(T*)>
using owner = std::unique_ptr<T, destroyer<T, destroy>>;
}  // namespace detail

/** A wavefft_problem. */
class problem {
 public:
  /** See wavefft_problem_create(). */
  problem(wavefft_kind kind, rocfft_precision precision,
          rocfft_result_placement placement = rocfft_placement_notinplace) {
    wavefft_problem created = nullptr;
    check(wavefft_problem_create(&created, kind, precision, placement));
    handle_.reset(created);
  }

  /** @{ */
  /** The wavefft_problem function of the same name. Calls chain. */
  problem& add_axis(std::size_t length, std::ptrdiff_t in_stride, std::ptrdiff_t out_stride) {
    return after(wavefft_problem_add_axis(get(), length, in_stride, out_stride));
  }
  problem& add_loop(std::size_t length, std::ptrdiff_t in_stride, std::ptrdiff_t out_stride) {
    return after(wavefft_problem_add_loop(get(), length, in_stride, out_stride));
  }
  problem& set_array_types(rocfft_array_type in, rocfft_array_type out) {
    return after(wavefft_problem_set_array_types(get(), in, out));
  }
  problem& set_scale(double scale) { return after(wavefft_problem_set_scale(get(), scale)); }
  problem& set_transform(std::size_t axis, wavefft_transform transform) {
    return after(wavefft_problem_set_transform(get(), axis, transform));
  }
  problem& set_window(wavefft_side side, std::size_t axis, std::size_t first, std::size_t last,
                      wavefft_storage storage) {
    return after(wavefft_problem_set_window(get(), side, axis, first, last, storage));
  }
  problem& set_resampling(std::size_t axis, std::size_t length) {
    return after(wavefft_problem_set_resampling(get(), axis, length));
  }
  problem& set_factor(wavefft_side side, wavefft_values values) {
    return after(wavefft_problem_set_factor(get(), side, values));
  }
  problem& set_factor_axis_stride(wavefft_side side, std::size_t axis, std::ptrdiff_t stride) {
    return after(wavefft_problem_set_factor_axis_stride(get(), side, axis, stride));
  }
  problem& set_factor_loop_stride(wavefft_side side, std::size_t loop, std::ptrdiff_t stride) {
    return after(wavefft_problem_set_factor_loop_stride(get(), side, loop, stride));
  }
  problem& set_accumulate(bool accumulates) {
    return after(wavefft_problem_set_accumulate(get(), accumulates ? 1 : 0));
  }
  problem& set_spectrum_values(wavefft_values values) {
    return after(wavefft_problem_set_spectrum_values(get(), values));
  }
  problem& add_channels(wavefft_side side, std::size_t count, std::ptrdiff_t stride) {
    return after(wavefft_problem_add_channels(get(), side, count, stride));
  }
  problem& set_energy(bool wanted) { return after(wavefft_problem_set_energy(get(), wanted ? 1 : 0)); }
  problem& set_spectrum_axis_stride(std::size_t axis, std::ptrdiff_t stride) {
    return after(wavefft_problem_set_spectrum_axis_stride(get(), axis, stride));
  }
  problem& set_spectrum_loop_stride(std::size_t loop, std::ptrdiff_t stride) {
    return after(wavefft_problem_set_spectrum_loop_stride(get(), loop, stride));
  }
  problem& set_format(wavefft_side side, wavefft_format format) {
    return after(wavefft_problem_set_format(get(), side, format));
  }
  problem& set_half_format(wavefft_half_format format) {
    return after(wavefft_problem_set_half_format(get(), format));
  }
  problem& set_overwrite_input(bool allowed) {
    return after(wavefft_problem_set_overwrite_input(get(), allowed ? 1 : 0));
  }
  problem& set_effort(wavefft_effort effort) { return after(wavefft_problem_set_effort(get(), effort)); }
  problem& set_work_budget(size_t bytes) { return after(wavefft_problem_set_work_budget(get(), bytes)); }
  problem& set_callback_source(wavefft_side side, const std::string& source) {
    return after(wavefft_problem_set_callback_source(get(), side, source.c_str()));
  }
  problem& add_brick(wavefft_side side, const std::vector<std::size_t>& lower,
                     const std::vector<std::size_t>& upper, int device,
                     const std::vector<std::ptrdiff_t>& strides = {}) {
    if (upper.size() != lower.size() || (!strides.empty() && strides.size() != lower.size()))
      throw std::invalid_argument("a brick's bounds and strides must have one length");
    return after(wavefft_problem_add_brick(get(), side, lower.size(), lower.data(), upper.data(),
                                           strides.empty() ? nullptr : strides.data(), device));
  }
  problem& set_comm(const void* comm) { return after(wavefft_problem_set_comm(get(), comm)); }
  problem& set_exchange_format(wavefft_format format) {
    return after(wavefft_problem_set_exchange_format(get(), format));
  }
  /** @} */

  /** The C handle, which this object still owns. */
  wavefft_problem get() const noexcept { return handle_.get(); }

 private:
  problem& after(rocfft_status status) {
    check(status);
    return *this;
  }

  detail::owner<wavefft_problem_t, wavefft_problem_destroy> handle_;
};

/** Everything about an execution but its input and output. */
class execution_info {
 public:
  execution_info() {
    rocfft_execution_info created = nullptr;
    check(rocfft_execution_info_create(&created));
    handle_.reset(created);
  }

  /** @{ */
  /** The execution_info function of the same name. Calls chain. */
  execution_info& set_stream(void* stream) { return after(rocfft_execution_info_set_stream(get(), stream)); }
  execution_info& set_work_buffer(void* buffer, std::size_t bytes) {
    return after(rocfft_execution_info_set_work_buffer(get(), buffer, bytes));
  }
  execution_info& set_spectrum(const void* spectrum) {
    return after(wavefft_execution_info_set_spectrum(get(), spectrum));
  }
  execution_info& set_factor(wavefft_side side, const void* factor) {
    return after(wavefft_execution_info_set_factor(get(), side, factor));
  }
  execution_info& set_energy(const void* weights, double* energies) {
    return after(wavefft_execution_info_set_energy(get(), weights, energies));
  }
  execution_info& set_brick_array(wavefft_array array, std::size_t brick, const void* values) {
    return after(wavefft_execution_info_set_brick_array(get(), array, brick, values));
  }
  execution_info& set_callback_data(wavefft_side side, void* data) {
    return after(wavefft_execution_info_set_callback_data(get(), side, data));
  }
  /** @} */

  /** The C handle, which this object still owns. */
  rocfft_execution_info get() const noexcept { return handle_.get(); }

 private:
  execution_info& after(rocfft_status status) {
    check(status);
    return *this;
  }

  detail::owner<rocfft_execution_info_t, rocfft_execution_info_destroy> handle_;
};

/** One side of an execution: a device pointer, or for planar data {real, imaginary}. */
struct planes {
  /** Also converts a single pointer. */
  planes(const void* data = nullptr, const void* imaginary = nullptr)
      : pointers{const_cast<void*>(data), const_cast<void*>(imaginary)} {}
  /** As rocfft_execute() takes them. */
  void* pointers[2];  // NOLINT(modernize-use-default-member-init): they come from the arguments
};

/** A wavefft_execution. If it has not been waited for, its destructor waits, and ignores any error. */
class execution {
 public:
  /** Takes over an execution from wavefft_execution_start(). */
  explicit execution(wavefft_execution handle = nullptr) noexcept : handle_(handle) {}

  /** See wavefft_execution_test(). */
  bool is_done() const {
    int done = 1;
    if (handle_) check(wavefft_execution_test(handle_.get(), &done));
    return done != 0;
  }
  /** See wavefft_execution_wait(). */
  void wait() { check(wavefft_execution_wait(handle_.release())); }

 private:
  detail::owner<wavefft_execution_t, wavefft_execution_wait> handle_;
};

/** A box of a convolution's spectrum; see wavefft_plan_get_spectrum_brick(). */
struct spectrum_brick {
  /** @{ */
  /** Along each axis and then each loop. */
  std::vector<std::size_t> lower, upper;
  std::vector<std::ptrdiff_t> strides;
  /** @} */
  /** Where it must lie. */
  int device;
};

/** A rocfft_plan. */
class plan {
 public:
  /** See wavefft_plan_create(). */
  explicit plan(const problem& what) {
    rocfft_plan created = nullptr;
    check(wavefft_plan_create(&created, what.get()));
    handle_.reset(created);
  }
  /** Takes over a plan from rocfft_plan_create(). */
  explicit plan(rocfft_plan handle) noexcept : handle_(handle) {}

  /** The size of the work buffer, which may be 0. */
  std::size_t work_bytes() const {
    std::size_t bytes = 0;
    check(rocfft_plan_get_work_buffer_size(get(), &bytes));
    return bytes;
  }

  /** Enqueues on the null stream. In place, `out` is ignored. */
  void execute(planes in, planes out = {}) const {
    check(rocfft_execute(get(), in.pointers, out.pointers, nullptr));
  }
  /** The same with a stream, a work buffer or a spectrum. */
  void execute(planes in, planes out, const execution_info& info) const {
    check(rocfft_execute(get(), in.pointers, out.pointers, info.get()));
  }
  /** See wavefft_execution_start(). */
  execution start(planes in, planes out = {}, const execution_info& info = {}) const {
    wavefft_execution started = nullptr;
    check(wavefft_execution_start(&started, get(), in.pointers, out.pointers, info.get()));
    return execution(started);
  }

  /** Those that this rank must provide. `dimensions` is the number of axes and loops. */
  std::vector<spectrum_brick> spectrum_bricks(std::size_t dimensions) const {
    std::size_t count = 0;
    check(wavefft_plan_get_spectrum_brick_count(get(), &count));
    const std::vector<std::size_t> corner(dimensions);
    std::vector<spectrum_brick> bricks(count, {corner, corner, std::vector<std::ptrdiff_t>(dimensions), 0});
    for (std::size_t k = 0; k < count; ++k) {
      spectrum_brick& brick = bricks[k];
      check(wavefft_plan_get_spectrum_brick(get(), k, dimensions, brick.lower.data(), brick.upper.data(),
                                            brick.strides.data(), &brick.device));
    }
    return bricks;
  }

  /** The C handle, which this object still owns. */
  rocfft_plan get() const noexcept { return handle_.get(); }

 private:
  detail::owner<rocfft_plan_t, rocfft_plan_destroy> handle_;
};

/** An array from wavefft_malloc(). Its copies wait for the null stream. */
template <class T>
class buffer {
 public:
  /** Room for `size` values, which are not set. */
  explicit buffer(std::size_t size) : size_(size) {
    if (size > static_cast<std::size_t>(-1) / sizeof(T))
      throw std::length_error("wavefft::buffer is too large");
    void* memory = nullptr;
    check(wavefft_malloc(&memory, size * sizeof(T)));
    memory_.reset(memory);
  }
  /** A copy of `values`. */
  explicit buffer(const std::vector<T>& values) : buffer(values.size()) {
    check(wavefft_memcpy(data(), values.data(), size_ * sizeof(T)));
  }

  /** A copy in host memory. */
  std::vector<T> download() const {
    std::vector<T> values(size());
    check(wavefft_memcpy(values.data(), data(), size() * sizeof(T)));
    return values;
  }

  /** A device pointer. */
  T* data() const noexcept { return static_cast<T*>(memory_.get()); }
  /** In values; 0 after a move. */
  std::size_t size() const noexcept { return memory_ ? size_ : 0; }

 private:
  std::size_t size_;
  detail::owner<void, wavefft_free> memory_;
};

}  // namespace v1
}  // namespace wavefft

#endif /* WAVEFFT_HPP */
