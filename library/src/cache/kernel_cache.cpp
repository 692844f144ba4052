#include "cache/kernel_cache.h"

#include "cache/store.h"
#include "support/digest.h"
#include "support/ranges.h"

namespace wavefft {

namespace {

std::string kernel_key(const std::string& identity, const std::string& text) {
  return "kernel 2\n" + identity + '\n' + text;
}

std::string code_key(std::string_view name) { return "code 1\n" + std::string(name); }

// A kernel's record has the name of its code, and on the next line its symbol.
std::optional<CompiledKernel> stored_kernel(const std::string& key) {
  const Value value = find_in_store(key);
  if (!value) return std::nullopt;
  const std::string_view text = text_of(value), name = text.substr(0, text.find('\n'));
  const Value code = name.size() < text.size() ? find_in_store(code_key(name)) : nullptr;
  if (!code) return std::nullopt;
  return CompiledKernel{code, std::string(text.substr(name.size() + 1))};
}

// Kernels that were compiled together have one code object, which is stored once, and so loaded once.
void store_kernels(const std::string& identity, const std::vector<std::string>& texts,
                   const std::vector<CompiledKernel>& kernels) {
  std::string name;
  for (size_t i = 0; i < kernels.size(); ++i) {
    if (i == 0 || kernels[i].code != kernels[i - 1].code) {
      name = digest_text(text_of(kernels[i].code)) + ' ' + std::to_string(kernels[i].code->size());
      put_in_store({code_key(name), kernels[i].code});
    }
    put_in_store({kernel_key(identity, texts[i]), value_of(name + '\n' + kernels[i].symbol)});
  }
}

}  // namespace

std::optional<CompiledKernel> kernel_in_store(const std::vector<std::string>& identities,
                                              const std::string& text) {
  for (const std::string& identity : identities) {
    if (auto kernel = stored_kernel(kernel_key(identity, text))) return kernel;
  }
  return std::nullopt;
}

std::vector<CompiledKernel> through_store(const std::vector<std::string>& identities,
                                          const std::vector<std::string>& texts,
                                          const KernelCache::Compile& compile) {
  std::vector<std::optional<CompiledKernel>> stored(texts.size());
  std::vector<std::string> missing;
  for (size_t i = 0; i < texts.size(); ++i) {
    stored[i] = kernel_in_store(identities, texts[i]);
    if (!stored[i]) missing.push_back(texts[i]);
  }
  const std::vector<CompiledKernel> compiled =
      missing.empty() ? std::vector<CompiledKernel>{} : compile(missing);
  store_kernels(identities[0], missing, compiled);
  auto next = compiled.begin();
  return mapped(stored, [&](const auto& kernel) { return kernel ? *kernel : *next++; });
}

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

bool KernelCache::has(const std::string& text) {
  const std::lock_guard lock(mutex_);
  const auto known = kernels_.find(text);
  return known != kernels_.end() && known->second.has_value();
}

void KernelCache::add(const std::string& text, const CompiledKernel& kernel) {
  const std::lock_guard lock(mutex_);
  kernels_.try_emplace(text, kernel);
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
