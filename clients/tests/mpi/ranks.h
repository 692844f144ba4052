// The fixture of tests that are shared among ranks. No test may leave early, or the other ranks would wait
// for it.
#pragma once

#include <mpi.h>

#include "cases/checker/check.h"
#include "shim.h"
#include "support/environment.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/field_calls.h"
#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {

using namespace client;

inline double sum(double value) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return value;
}

inline void merge_over(MPI_Comm comm, Bytes& bytes) {
  MPI_Allreduce(MPI_IN_PLACE, bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, MPI_BOR, comm);
}
inline void merge(Bytes& bytes) { merge_over(MPI_COMM_WORLD, bytes); }

inline bool is_quick() { return uses_gpu() || variable("WAVEFFT_TEST_SCOPE") == "quick"; }

class Ranks : public testing::Test {
 protected:
  Ranks() {
    MPI_Comm_rank(world, &rank);
    MPI_Comm_size(world, &ranks);
    shim() = {};
  }

  struct Outcome {
    std::string text;
    size_t work_bytes = 0;   // the most on one device
    size_t own_buffers = 0;  // how many of MPI's buffers were the device's
  };

  // Leaves in the shim what the execution did.
  Outcome check(const FieldCase& test) {
    SCOPED_TRACE(to_text(test));
    const FftPlan plan = plan_fields(test, rank, &world);
    FieldTrial trial(test, rank);
    const OwnStream stream;
    trial.lend_work_buffer(plan.get(), stream.info());
    trial.set_arrays(plan.get(), stream.info());
    shim().forget_traffic();
    require_success(execute_fields(plan, trial, stream.info()));
    EXPECT_TRUE(passes(test.problem, [&] { trial.verify(merge); }));
    Outcome outcome{printed(plan.get())};
    const std::string key = "work bytes: ";
    for (size_t at = 0; (at = outcome.text.find(key, at)) != std::string::npos;)
      outcome.work_bytes = std::max(outcome.work_bytes, std::stoul(outcome.text.substr(at += key.size())));
    EXPECT_TRUE(contains(outcome.text, key));
    for (const void* buffer : shim().buffers) outcome.own_buffers += trial.holds(buffer) ? 1 : 0;
    return outcome;
  }

  // The change is made on the last rank alone.
  rocfft_status planned_after(void (*change)(FieldCase&)) {
    FieldCase test = even_case("c2c f32 op 8x12", 2, 2, ranks);
    if (rank == ranks - 1) change(test);
    return status_of_planning(test, rank, &world);
  }

  [[nodiscard]] std::string on_last_rank(const std::string& message) const {
    return ranks == 1 ? message : "on rank " + std::to_string(ranks - 1) + ": " + message;
  }

  MPI_Comm world = MPI_COMM_WORLD;
  int rank = 0, ranks = 1;
};

}  // namespace wavefft::test
