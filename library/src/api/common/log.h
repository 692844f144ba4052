// The logs that ROCFFT_LAYER asks for. They are open between rocfft_setup and rocfft_cleanup.
#pragma once

#include <algorithm>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "api/common/enum_names.h"

namespace wavefft {

// The values are ROCFFT_LAYER's bits.
enum class Log { trace = 1, bench = 2, plan = 8 };

// Calls nest: the first open reads the environment, and the last close ends the logs.
void open_logs();
void close_logs();
// For the interfaces that have no call to open the logs, or to close them.
void open_logs_for_good();
bool is_set_up();

bool is_logged(Log log);
// Adds a line break. Text from different threads is never mixed.
void write_log(Log log, const std::string& text);

// `parameters` are "key: value" lines that describe the problem in its own interface's terms.
template <class AnyPlan>
void log_plan(const std::string& parameters, const AnyPlan& plan) {
  if (is_logged(Log::plan)) write_log(Log::plan, parameters + plan.text());
}

template <class Values>
std::string spaced(const Values& values) {
  std::string text;
  for (const auto& value : values) text += (text.empty() ? "" : " ") + std::to_string(value);
  return text;
}

// The shortest text that reads back as the same number.
std::string exact_text(double value);

// An array argument in a trace.
template <class Int>
struct TracedArray {
  const Int* values;
  size_t count;     // which has not been checked yet
  size_t most = 3;  // that the call reads

  friend std::ostream& operator<<(std::ostream& text, const TracedArray& array) {
    if (array.values == nullptr) return text << '0';
    return text << '[' << spaced(std::vector(array.values, array.values + std::min(array.count, array.most)))
                << ']';
  }
};

template <class Value>
std::string trace_text(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return name_of(value);
  } else if constexpr (std::is_floating_point_v<Value>) {
    return exact_text(value);
  } else {
    return concat(value);
  }
}

// Logs "function,name,value,..." and then runs the body, guarded. `arguments` is a tuple of names and values.
template <class Status = rocfft_status, class Arguments, class Body>
Status traced(const char* function, const Arguments& arguments, Body body) noexcept {
  return guarded<Status>(function, [&] {
    if (is_logged(Log::trace)) {
      const auto line = [&](const auto&... parts) { return (function + ... + ("," + trace_text(parts))); };
      write_log(Log::trace, std::apply(line, arguments));
    }
    body();
  });
}

// The whole of a call that makes a default object. `name` is that of its parameter.
template <class Status = rocfft_status, class Object>
Status traced_create(const char* function, const char* name, Object** handle) {
  return traced<Status>(function, std::tie(name, handle), [&] {
    *not_null(handle, name) = nullptr;
    *handle = new Object;
  });
}

}  // namespace wavefft
