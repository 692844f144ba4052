// Calls on plans of fields that return their statuses.
#pragma once

#include "cases/checker/field_trial.h"
#include "tests/helpers/own_stream.h"

namespace wavefft::client {

// Also checks that every refusal stores NULL.
inline rocfft_status status_of_planning(const FieldCase& test, int rank = 0, void* comm = nullptr) {
  FftPlan plan;
  const rocfft_status status = try_plan(test, rank, comm, plan);
  EXPECT_EQ(plan == nullptr, status != rocfft_status_success);
  return status;
}

inline rocfft_status execute_fields(const FftPlan& plan, FieldTrial& trial,
                                    rocfft_execution_info info = nullptr) {
  return rocfft_execute(plan.get(), trial.in.data(), trial.out.data(), info);
}

// With a stream and a work buffer, and then with neither.
inline testing::AssertionResult is_right(const FieldCase& test) try {
  const FftPlan plan = plan_fields(test);
  FieldTrial trial(test);
  const OwnStream stream;
  const execution_info plain;
  trial.lend_work_buffer(plan.get(), stream.info());
  for (rocfft_execution_info info : {stream.info(), plain.get()}) {
    trial.set_arrays(plan.get(), info);
    trial.reset();
    require_success(execute_fields(plan, trial, info));
    stream.synchronize();
    trial.verify();
  }
  return testing::AssertionSuccess();
} catch (const std::exception& error) {
  return testing::AssertionFailure() << error.what() << " in\n" << to_text(test);
}

// The ranks become devices, as far as the host stands in for any.
inline FieldCase on_one_rank(FieldCase test, int devices = 1) {
  for (Field& field : test.fields) {
    for (Brick& brick : field) brick.device = std::exchange(brick.rank, 0) % (uses_gpu() ? 1 : devices);
  }
  return test;
}

}  // namespace wavefft::client
