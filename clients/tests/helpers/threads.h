#pragma once

#include <functional>
#include <future>
#include <vector>

namespace wavefft::client {

// Calls `work` with each index below `count`, each on a thread of its own, and passes on an exception.
inline void on_threads(size_t count, const std::function<void(size_t)>& work) {
  std::vector<std::future<void>> calls(count);
  for (size_t index = 0; index < count; ++index) calls[index] = std::async(std::launch::async, work, index);
  for (std::future<void>& call : calls) call.get();
}

}  // namespace wavefft::client
