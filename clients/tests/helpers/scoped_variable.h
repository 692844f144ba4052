#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "support/lifetime.h"

namespace wavefft::client {

// Sets an environment variable for as long as it lives.
class ScopedVariable : NotCopied {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* earlier = std::getenv(name)) earlier_ = earlier;
    setenv(name, value.c_str(), 1);
  }
  ~ScopedVariable() { earlier_ ? setenv(name_, earlier_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> earlier_;
};

}  // namespace wavefft::client
