// The checker for the problems of wavefft.h. It proves what the one of accuracy_test_common.h does.
#pragma once

#include <gtest/gtest.h>

#include <complex>
#include <deque>

#include "checker/guarded_buffer.h"
#include "extended.h"

namespace wavefft::client {

// The filled buffers of one problem. Entries of the input that a window drops hold a filler that spoils any
// result. The verifying methods throw.
class ExtendedTrial {
 public:
  explicit ExtendedTrial(Extended problem);

  [[nodiscard]] wavefft::planes pointers(Role role) const;
  // With the spectrum, and a work buffer full of 0xFF.
  [[nodiscard]] wavefft::execution_info make_info(size_t work_bytes);
  void reset() const;

  void verify_nothing_ran() const;
  // `factor` is what callbacks add to the problem's scale.
  void verify(double factor = 1) const;

 private:
  using Values = std::vector<std::complex<long double>>;
  using Planes = std::vector<Bytes>;

  [[nodiscard]] const std::vector<GuardedBuffer>& buffers(Role role) const;
  [[nodiscard]] size_t byte_of(Role role, ptrdiff_t element, size_t part) const;
  [[nodiscard]] std::complex<long double> read(Role role, const Planes& planes, ptrdiff_t element) const;
  [[nodiscard]] Planes initial(Role role) const;
  void fill(Role role);
  void verify_untouched(const Planes& result) const;
  [[nodiscard]] Values expected() const;

  Extended problem_;
  std::array<std::vector<GuardedBuffer>, 3> buffers_;  // by role, and then by plane
  std::array<ptrdiff_t, 3> starts_{};                  // the byte that each role's pointer points to
  std::deque<GuardedBuffer> work_;
};

// Through callbacks, which negate what they load and double what they store. Pointers are for devices that
// run host functions on host memory.
enum class Through { memory, pointers, source };

testing::AssertionResult check(const Extended& problem, Through through = Through::memory);
testing::AssertionResult check(const Extended& problem, Through through,
                               const std::function<wavefft::plan()>& make_plan);
testing::AssertionResult check_all(const std::vector<Extended>& cases, Through through = Through::memory);

// As expand() of cases.h.
std::vector<Extended> expand_extended(std::initializer_list<std::string> patterns);
// Any valid problem, the same for a seed on every machine. It has up to about `most_points`.
Extended random_extended(uint64_t seed, size_t most_points);
// Likewise, but it has few dimensions, one of them long and composite, and it usually has windows.
Extended random_composite(uint64_t seed, size_t most_points);
bool takes_callbacks(const Extended& problem);
// For seeds in a row. Callbacks leave out the problems that cannot have them.
std::vector<Extended> random_extended(uint64_t first_seed, size_t count, size_t most_points, Through through);

}  // namespace wavefft::client
