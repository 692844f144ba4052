#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace wavefft {

struct CompiledKernel {
  std::shared_ptr<const std::vector<char>> code;  // an ELF file, which may hold other kernels too
  std::string symbol;
};

// Compiled kernels by KernelSpec::text(). Threads that want the same kernel compile it once, and others do
// not wait for them. A failure is not remembered.
class KernelCache {
 public:
  // Returns a kernel for each text, in order.
  using Compile = std::function<std::vector<CompiledKernel>(const std::vector<std::string>&)>;

  explicit KernelCache(Compile compile) : compile_(std::move(compile)) {}

  std::vector<CompiledKernel> get(const std::vector<std::string>& texts);
  // Whether get() would return it at once.
  bool has(const std::string& text);
  void add(const std::string& text, const CompiledKernel& kernel);

 private:
  void compile_missing(const std::vector<std::string>& texts, std::unique_lock<std::mutex>& lock);

  Compile compile_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::unordered_map<std::string, std::optional<CompiledKernel>> kernels_;  // empty while being compiled
};

// Under any of the compilers' identities.
std::optional<CompiledKernel> kernel_in_store(const std::vector<std::string>& identities,
                                              const std::string& text);

// Takes what it can from the store. The rest is compiled at once, and stored under the first identity.
std::vector<CompiledKernel> through_store(const std::vector<std::string>& identities,
                                          const std::vector<std::string>& texts,
                                          const KernelCache::Compile& compile);

}  // namespace wavefft
