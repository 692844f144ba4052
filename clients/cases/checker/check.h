// The checker: transforms against FFTW in a higher precision, and copies exactly. It also proves that an
// input that must be kept, the gaps of every buffer and the memory around it are untouched.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "cases/checker/trial.h"
#include "cases/text.h"

namespace wavefft::client {

struct CheckOptions {
  Signal signal = Signal::random;
  bool repeat = false;  // runs the plan again with an automatic work buffer, and requires the same bits
  Allocator allocator;
};

// Runs `body`, and turns an exception from it into a failure that gives the case's wavefft-bench command.
testing::AssertionResult passes(const Case& problem, const std::function<void()>& body);

// Runs the plan with a work buffer full of NaNs, and throws unless all is right.
void run_and_verify(const Case& problem, const PlanHandle& plan, const CheckOptions& options = {});
testing::AssertionResult check(const Case& problem, const CheckOptions& options = {});

// Checks the cases on every core, which also lets a GPU's kernels compile in parallel.
testing::AssertionResult check_all(const std::vector<Case>& cases, const CheckOptions& options = {});
// The same with any check, which fails by throwing.
testing::AssertionResult all_pass(const std::vector<Case>& cases,
                                  const std::function<void(const Case&)>& verify);

enum class Callbacks { load, store, both };

// As check(), for an FFT that is not extended, through host callbacks that count the calls for each element.
// The load reads int8 through a remapped offset, and the store writes elsewhere. It fails by throwing.
void verify_callbacks(const Case& problem, Callbacks callbacks);

}  // namespace wavefft::client
