#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace wavefft {

// What went wrong, in terms that each C interface can turn into its own statuses.
enum class Fault {
  argument,
  dimensions,
  array_type,
  strides,
  distance,
  offset,
  work_buffer,
  unsupported,  // a valid request that the library or this back end does not serve
  memory,
  failure,
  handle,     // is not in the state that the call needs
  execution,  // could not be enqueued
};

class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

template <class... Parts>
[[noreturn]] void fail(Fault fault, const Parts&... message) {
  throw Error(fault, concat(message...));
}

template <class... Parts>
void require(bool condition, Fault fault, const Parts&... message) {
  if (!condition) fail(fault, message...);
}

}  // namespace wavefft
