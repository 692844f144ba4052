// The work buffer and the stream that a caller lends to executions, one of each for every device.
#pragma once

#include <vector>

#include "device/device.h"
#include "problem/problem.h"

namespace wavefft {

struct Loan {
  void* work = nullptr;
  size_t work_bytes = 0;
  Stream stream = nullptr;

  void set_work_buffer(void* buffer, size_t bytes);
  [[nodiscard]] bool has_work_for(size_t needed_bytes, Precision precision) const;
  // Throws if there is a buffer, but it will not do.
  void check_work_buffer(size_t needed_bytes, Precision precision) const;
};

// A buffer or a stream is filed under the device that owns it, whichever device is current when it is set.
// Setting a null one takes back what the current device owns, and what was set while it was current.
class Loans {
 public:
  void set_work_buffer(void* buffer, size_t bytes);
  void set_stream(Stream stream);
  void set_work_buffer_of(int ordinal, void* buffer, size_t bytes) {
    file(buffers_, {ordinal, ordinal, buffer, bytes});
  }

  [[nodiscard]] Loan on(int ordinal) const;

 private:
  struct Entry {
    int owner, set_from;
    void* handle;
    size_t bytes;
  };

  static void file(std::vector<Entry>& entries, Entry entry);

  std::vector<Entry> buffers_, streams_;
};

}  // namespace wavefft
