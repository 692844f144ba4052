#include "runtime/kernel_cache.h"

#include "runtime/store.h"

namespace wavefft {

namespace {

// A record's value is the code, a NUL and the symbol. A loader ignores what follows an ELF file.
CompiledKernel kernel_in(const Value& value) {
  const std::string_view bytes = text_of(value);
  return {value, std::string(bytes.substr(bytes.rfind('\0') + 1))};
}

std::string key_of(const std::string& identity, const std::string& text) {
  return "kernel 1\n" + identity + '\n' + text;
}

}  // namespace

std::vector<CompiledKernel> through_store(const std::vector<std::string>& identities,
                                          const std::vector<std::string>& texts,
                                          const KernelCache::Compile& compile) {
  std::vector<Value> values(texts.size());
  std::vector<std::string> missing;
  for (size_t i = 0; i < texts.size(); ++i) {
    for (const std::string& identity : identities) {
      if (!values[i]) values[i] = find_in_store(key_of(identity, texts[i]), Keep::always);
    }
    if (!values[i]) missing.push_back(texts[i]);
  }
  const std::vector<CompiledKernel> compiled =
      missing.empty() ? std::vector<CompiledKernel>{} : compile(missing);
  auto next = compiled.begin();
  std::vector<CompiledKernel> kernels;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!values[i]) {
      values[i] = value_of(std::string(text_of(next->code)) + '\0' + next->symbol);
      put_in_store({key_of(identities[0], texts[i]), values[i]}, Keep::always);
      ++next;
    }
    kernels.push_back(kernel_in(values[i]));
  }
  return kernels;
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
