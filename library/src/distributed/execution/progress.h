// Keeps the executions over ranks going that a program has started and not yet waited for.
#pragma once

#include <future>

#include "distributed/execution/execution.h"

namespace wavefft::distributed {

// Advances all that have no thread of their own, until this one is done.
void run_to_end(Execution& execution);

class Progress : NotCopied {
 public:
  // With no thread, it advances only within the calls of this header, for whichever execution.
  Progress(Execution& execution, bool has_thread);
  ~Progress();

  bool is_done();
  void wait();

 private:
  Execution& execution_;
  std::future<bool> thread_;
};

}  // namespace wavefft::distributed
