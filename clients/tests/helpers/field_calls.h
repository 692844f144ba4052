// Calls on plans of fields that return their statuses.
#pragma once

#include "cases/checker/field_trial.h"

namespace wavefft::client {

// Also checks that every refusal stores NULL.
inline rocfft_status status_of_planning(const FieldCase& test, int rank = 0, void* comm = nullptr) {
  FftPlan plan;
  const rocfft_status status = try_plan(test.problem, describe_fields(test, rank, comm).get(), plan);
  EXPECT_EQ(plan == nullptr, status != rocfft_status_success);
  return status;
}

inline rocfft_status execute_fields(const FftPlan& plan, FieldTrial& trial,
                                    rocfft_execution_info info = nullptr) {
  return rocfft_execute(plan.get(), trial.in.data(), trial.out.data(), info);
}

}  // namespace wavefft::client
