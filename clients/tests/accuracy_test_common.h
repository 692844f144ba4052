// One checker for every problem: FFTs against FFTW in a higher precision, and transposes exactly. It also
// proves that an out-of-place input, the gaps of every buffer and the memory around it are untouched.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "checker/guarded_buffer.h"
#include "transform.h"

namespace wavefft::client {

// The relative L2 error that each batch entry must stay within. A round trip is allowed twice as much.
double error_bound(const Transform& transform);

enum class Signal {
  random,      // uniform in [-0.5, 0.5), and not Hermitian
  bytes,       // likewise, in multiples of 1 / 256
  nan_entry,   // random, but batch entry 1 is NaN
  loud_entry,  // random, but batch entry 1 is a million times louder
};

struct CheckOptions {
  Signal signal = Signal::random;
  bool repeat = false;  // runs the plan again with an automatic work buffer, and requires the same bits
  Allocator allocator;
};

// Plans, runs with a work buffer full of 0xFF, and verifies. A failure's message has the wavefft-bench
// command.
testing::AssertionResult check(const Transform& transform, const CheckOptions& options = {});

enum class Callbacks { load, store, both };

// As check(), through callbacks that count their calls. The load reads int8 through a remapped offset, and
// the store writes elsewhere. For devices that run host functions on host memory.
testing::AssertionResult check_callbacks(const Transform& transform, Callbacks callbacks);

// Checks the cases on every core, which also lets a GPU's kernels compile in parallel.
using Check = std::function<testing::AssertionResult(const Transform&)>;
testing::AssertionResult check_all(const std::vector<Transform>& cases, const Check& check_one);
testing::AssertionResult check_all(const std::vector<Transform>& cases, const CheckOptions& options = {});

// Runs `body`, and turns an exception from it into a failure that names the transform.
testing::AssertionResult passes(const Transform& transform, const std::function<void()>& body);

// The filled buffers of one transform, for tests that execute in their own way. The verifying methods throw.
class Trial {
 public:
  explicit Trial(const Transform& transform, const CheckOptions& options = {});

  [[nodiscard]] std::array<void*, 2> in() const { return pointers(in_); }
  [[nodiscard]] std::array<void*, 2> out() const { return pointers(transform_.in_place ? in_ : out_); }

  // Makes a work buffer, and sets it in `info`.
  void lend_work_buffer(size_t bytes, rocfft_execution_info info);
  // Puts every buffer back as it was before any execution.
  void reset();

  void verify_nothing_ran() const;
  // Returns the output's buffers, a plane each.
  std::vector<Bytes> verify() const;

 private:
  static std::array<void*, 2> pointers(const std::vector<GuardedBuffer>& planes);
  void fill_input();
  void verify_copied(const std::vector<Bytes>& output) const;
  template <class Real>
  void verify_accuracy(const std::vector<Bytes>& output) const;

  Transform transform_;
  CheckOptions options_;
  Array input_, output_;
  std::vector<GuardedBuffer> in_, out_, work_;
};

}  // namespace wavefft::client
