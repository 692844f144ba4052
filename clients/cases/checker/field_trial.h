// The checker for fields. Every rank knows the whole case, and judges the whole result.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "cases/checker/trial.h"
#include "cases/fields.h"

namespace wavefft::client {

std::string to_text(const FieldCase& test);
// The largest of a rank's input, its output and an even share of the spectrum.
size_t share_bytes(const FieldCase& test, int rank, int ranks);
// For a case that is all on one rank.
testing::AssertionResult fits_three_shares(const FieldCase& test);

// One rank's filled buffers.
class FieldTrial : public GuardedBuffers {
 public:
  explicit FieldTrial(const FieldCase& test, int rank = 0);

  std::vector<void*> in, out;

  void lend_work_buffer(rocfft_plan plan, rocfft_execution_info info);
  // Factors, the bricks of the spectrum that the plan asks for, and energies.
  void set_arrays(rocfft_plan plan, rocfft_execution_info info);

  // Gives every rank the bitwise or of all ranks' bytes.
  using Merge = std::function<void(Bytes&)>;
  // Throws if the result is wrong. `merge` is called as often on every rank, whatever else happens.
  void verify(const Merge& merge = [](Bytes& /*own*/) {}) const;

 private:
  [[nodiscard]] Role owner(Role side) const { return problem_.in_place ? input : side; }
  [[nodiscard]] ptrdiff_t index_in_whole(Role role, const std::vector<size_t>& coordinates) const;
  void add_spectrum_brick(rocfft_plan plan, size_t number, Role role, rocfft_execution_info info);
  void collect(const HostArray& result) const;

  Case problem_, packed_;
  Trial whole_;  // has the values, and judges the result
  std::array<Field, 2> own_;
  std::array<std::vector<HostArray>, 2> initial_;  // by side, and then by brick
};

}  // namespace wavefft::client
