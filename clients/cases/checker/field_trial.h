// The checker for fields. Every rank knows the whole case, and checks its own bricks.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "cases/checker/guarded_buffer.h"
#include "cases/fields.h"

namespace wavefft::client {

std::string to_text(const FieldCase& test);
// The largest of a rank's input, its output and an even share.
size_t share_bytes(const FieldCase& test, int rank, int ranks);
// For a case that is all on one rank.
testing::AssertionResult fits_three_shares(const FieldCase& test);

// One rank's filled buffers.
class FieldTrial : public GuardedBuffers {
 public:
  explicit FieldTrial(const FieldCase& test, int rank = 0);

  std::vector<void*> in, out;

  void lend_work_buffer(rocfft_plan plan, rocfft_execution_info info);
  // Throws if the result is wrong. `sum` adds a value over all ranks, and is called exactly once, whatever
  // else happens.
  void verify(const std::function<double(double)>& sum = [](double value) { return value; }) const;

 private:
  [[nodiscard]] Role owner(Role side) const { return problem_.in_place ? input : side; }
  template <class Visit>
  void for_each_element(Role side, const Brick& brick, const Visit& visit) const;
  [[nodiscard]] double squared_error() const;

  Case problem_;
  std::array<Field, 2> own_;
  std::array<std::vector<HostArray>, 2> initial_;    // by side, and then by brick
  std::vector<std::complex<long double>> expected_;  // the whole output, packed
};

}  // namespace wavefft::client
