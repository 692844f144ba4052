#pragma once

#include <gtest/gtest.h>

#include <string>

#include "common/status.h"

namespace wavefft::client {

constexpr rocfft_status success = rocfft_status_success;
constexpr rocfft_status failure = rocfft_status_failure;
constexpr rocfft_status invalid_arg_value = rocfft_status_invalid_arg_value;

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "\"" << part << "\" is not in \"" << text << "\"";
}

// Whether a call failed with this status, and with a message that has these words.
template <class Status>
testing::AssertionResult refused(Status actual, Status expected, const std::string& words) {
  if (actual == expected) return contains(wavefft_last_error(), words);
  return testing::AssertionFailure() << "the status is " << actual << ", not " << expected
                                     << "; the last error is \"" << wavefft_last_error() << "\"";
}

// The commonest refusal: of an argument's value.
inline testing::AssertionResult invalid(rocfft_status actual, const std::string& words) {
  return refused(actual, invalid_arg_value, words);
}

// What `body` throws, or "" if it returns.
template <class Exception, class Body>
std::string message_of(const Body& body) try {
  body();
  return "";
} catch (const Exception& error) {
  return error.what();
}

// What rocfft_plan_get_print writes. Not for several threads at once.
inline std::string printed(rocfft_plan plan) {
  testing::internal::CaptureStdout();
  const rocfft_status status = rocfft_plan_get_print(plan);
  std::string text = testing::internal::GetCapturedStdout();
  require_success(status);
  return text;
}

}  // namespace wavefft::client
