// For the tests of what wavefft.hpp refuses.
#pragma once

#include "cases/checker/check.h"
#include "tests/helpers/expectations.h"

namespace wavefft::client {

inline testing::AssertionResult throws(const std::function<void()>& body, const std::string& words,
                                       rocfft_status status = invalid_arg_value) {
  try {
    body();
  } catch (const wavefft::error& error) {
    const testing::AssertionResult result = refused(error.status(), status, words);
    return result ? contains(error.what(), words) : result;
  }
  return testing::AssertionFailure() << "nothing was refused";
}

inline testing::AssertionResult unplannable(const wavefft::problem& problem, rocfft_status status,
                                            const std::string& words) {
  return throws([&] { const wavefft::plan plan(problem); }, words, status);
}

inline testing::AssertionResult unplannable(const std::string& line, rocfft_status status,
                                            const std::string& words) {
  return throws([&] { const wavefft::plan plan(describe(parse_case(line))); }, words, status)
         << " for " << line;
}

}  // namespace wavefft::client
