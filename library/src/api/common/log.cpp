#include "api/common/log.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <map>
#include <mutex>
#include <system_error>

#include "engine/changeover.h"
#include "support/environment.h"
#include "support/forks.h"
#include "support/lifetime.h"

namespace wavefft {
namespace {

struct Logs {
  size_t users = 0;
  std::map<Log, int> files;
};

Logs& logs() { return everlasting<Logs>(); }

std::atomic<unsigned long> open_mask{0};

// A log that cannot be written must not fail the call that it describes.
void write_line(int file, const std::string& text) {
  const std::string line = text + '\n';
  for (size_t done = 0; done < line.size();) {
    const ssize_t written = write(file, line.data() + done, line.size() - done);
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) return;
    done += static_cast<size_t>(written);
  }
}

unsigned long requested_mask() {
  const std::string text = variable("ROCFFT_LAYER");
  char* end = nullptr;
  const unsigned long mask = std::strtoul(text.c_str(), &end, 0);
  if (*end == '\0') return mask;
  write_line(STDERR_FILENO,
             "wavefft: ROCFFT_LAYER is \"" + text + "\", which is not a number; logging nothing");
  return 0;
}

// Appending lets two logs share one file.
int open_file(const char* path_variable) {
  const std::string path = variable(path_variable);
  if (path.empty()) return STDERR_FILENO;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  if (file >= 0) return file;
  const std::string reason = std::generic_category().message(errno);
  write_line(STDERR_FILENO, concat("wavefft: cannot open ", path_variable, " \"", path, "\": ", reason,
                                   "; logging to standard error"));
  return STDERR_FILENO;
}

void report_background_failure(const std::string& cause) {
  const std::string message = "a plan stays on the general kernels: " + cause;
  write_log(Log::plan, message);
  if (is_verbose()) write_line(STDERR_FILENO, "wavefft: " + message);
}

[[gnu::constructor]] void hear_of_background_failures() { on_background_failure(report_background_failure); }

}  // namespace

void open_logs() {
  const std::lock_guard lock(mutex_of(Inherited::logs));
  if (logs().users++ > 0) return;
  const unsigned long mask = requested_mask();
  for (const auto& [log, path_variable] :
       {std::pair{Log::trace, "ROCFFT_LOG_TRACE_PATH"}, std::pair{Log::bench, "ROCFFT_LOG_BENCH_PATH"},
        std::pair{Log::plan, "ROCFFT_LOG_PLAN_PATH"}}) {
    if ((mask & static_cast<unsigned long>(log)) != 0) logs().files[log] = open_file(path_variable);
  }
  open_mask = mask;
}

void open_logs_for_good() {
  static std::atomic<bool> is_open{false};
  if (!is_open && !variable("ROCFFT_LAYER").empty() && !is_open.exchange(true)) open_logs();
}

void close_logs() {
  const std::lock_guard lock(mutex_of(Inherited::logs));
  if (logs().users == 0 || --logs().users > 0) return;
  open_mask = 0;
  for (const auto& [log, file] : logs().files) {
    if (file != STDERR_FILENO) close(file);
  }
  logs().files.clear();
}

bool is_set_up() {
  const std::lock_guard lock(mutex_of(Inherited::logs));
  return logs().users != 0;
}

bool is_logged(Log log) { return (open_mask & static_cast<unsigned long>(log)) != 0; }

void write_log(Log log, const std::string& text) {
  const std::lock_guard lock(mutex_of(Inherited::logs));
  if (const auto file = logs().files.find(log); file != logs().files.end()) write_line(file->second, text);
}

std::string exact_text(double value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace wavefft
