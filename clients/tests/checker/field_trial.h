// The checker of transforms over fields. Every rank knows the whole case, and checks its own bricks against
// FFTW.
#pragma once

#include <gtest/gtest.h>

#include <complex>
#include <functional>
#include <memory>
#include <vector>

#include "checker/guarded_buffer.h"
#include "transform.h"

namespace wavefft::client {

struct TestBrick {
  std::vector<size_t> lower, upper, strides;  // the batch last
  int rank = 0, device = 0;

  [[nodiscard]] size_t volume() const;
};

using TestField = std::vector<TestBrick>;

struct FieldCase {
  Transform transform;  // its layouts matter only on a side that is given no field
  std::array<TestField, 2> fields;
  std::array<bool, 2> is_given{true, true};
};

// One side's, with the batch last.
std::vector<size_t> field_extents(const Transform& transform, int side);
// A packed brick for each rank, from wavefft_get_even_box.
TestField even_field(const Transform& transform, int side, unsigned split, int ranks);
FieldCase even_case(const std::string& line, unsigned in_split, unsigned out_split, int ranks);
// Slabs, pencils and irregular boxes, padded or permuted, several on a rank or none. If `roomy`, there are
// enough lines to share out.
FieldCase random_field_case(uint64_t seed, int ranks, int devices, bool roomy = false);
std::string to_text(const FieldCase& test);
// The largest of a rank's input, its output and an even share.
size_t share_bytes(const FieldCase& test, int rank, int ranks);

using Description = std::unique_ptr<rocfft_plan_description_t, decltype(&rocfft_plan_description_destroy)>;
using FieldPlan = std::unique_ptr<rocfft_plan_t, decltype(&rocfft_plan_destroy)>;

// `comm` points to an MPI_Comm, or is null.
Description describe_fields(const FieldCase& test, int rank, void* comm = nullptr);
rocfft_status try_plan(const FieldCase& test, rocfft_plan_description description, FieldPlan& plan);
FieldPlan plan_fields(const FieldCase& test, int rank = 0, void* comm = nullptr);
// For a case that is all on one rank.
testing::AssertionResult fits_three_shares(const FieldCase& test);

// One rank's filled buffers.
class FieldTrial {
 public:
  explicit FieldTrial(FieldCase test, int rank = 0);

  std::vector<void*> in, out;

  void lend_work_buffer(rocfft_plan plan, rocfft_execution_info info);
  // Whether an address lies in one of the trial's device buffers.
  [[nodiscard]] bool holds(const void* address) const;
  void reset() const;
  void verify_nothing_ran() const;
  // Throws if it is wrong. `sum` adds a value over all ranks, and is called exactly once, whatever else
  // happens.
  void verify(const std::function<double(double)>& sum = [](double value) { return value; }) const;

 private:
  [[nodiscard]] double squared_error() const;

  FieldCase test_;
  std::array<TestField, 2> own_;
  std::array<std::vector<GuardedBuffer>, 2> buffers_;
  std::vector<GuardedBuffer> work_;
  std::vector<std::complex<long double>> expected_;  // the whole output, packed
};

}  // namespace wavefft::client
