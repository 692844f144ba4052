#include "runtime/kernel_cache.h"

namespace wavefft {

std::vector<CompiledKernel> KernelCache::get(const std::vector<std::string>& texts) {
  std::vector<CompiledKernel> found;
  std::unique_lock lock(mutex_);
  while (found.size() < texts.size()) {
    // Also takes over from a thread that failed, since the fault may have been in another of its kernels.
    compile_missing(texts, lock);
    const std::string& id = texts[found.size()];
    changed_.wait(lock, [&] { return kernels_.count(id) == 0 || kernels_.at(id).has_value(); });
    if (kernels_.count(id) != 0) found.push_back(*kernels_.at(id));
  }
  return found;
}

void KernelCache::compile_missing(const std::vector<std::string>& texts, std::unique_lock<std::mutex>& lock) {
  std::vector<std::string> claimed;
  try {
    for (const std::string& id : texts) {
      if (kernels_.count(id) != 0) continue;
      claimed.push_back(id);
      kernels_.emplace(id, std::nullopt);
    }
    if (claimed.empty()) return;
    lock.unlock();
    std::vector<CompiledKernel> compiled = compile_(claimed);
    lock.lock();
    for (size_t i = 0; i < claimed.size(); ++i) kernels_.at(claimed[i]) = std::move(compiled[i]);
  } catch (...) {
    if (!lock.owns_lock()) lock.lock();
    for (const std::string& id : claimed) kernels_.erase(id);
    changed_.notify_all();
    throw;
  }
  changed_.notify_all();
}

}  // namespace wavefft
