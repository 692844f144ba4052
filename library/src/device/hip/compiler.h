#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "cache/kernel_cache.h"
#include "codegen/kernel_headers.h"

namespace wavefft {

// Instantiates kernel templates with hipRTC or NVRTC. It needs no GPU.
class Compiler {
 public:
  // `target` is such as "sm_90", "gfx942" or "gfx942:sramecc+:xnack-". One header is named "kernels/entry.h".
  explicit Compiler(std::string target, std::vector<KernelHeader> headers = kernel_headers());

  // A kernel for each KernelSpec::text(), in order. Those that have a source have the same one. An error's
  // message has the compiler's log.
  [[nodiscard]] std::vector<CompiledKernel> compile(const std::vector<std::string>& texts) const;
  // The same, but it compiles only what is not stored, and keeps that in the store.
  [[nodiscard]] std::vector<CompiledKernel> stored_or_compiled(const std::vector<std::string>& texts) const;
  // From the store, or from those that come with the library.
  [[nodiscard]] std::optional<CompiledKernel> stored(const std::string& text) const;

  [[nodiscard]] const std::string& target() const { return target_; }
  [[nodiscard]] const std::string& sources_digest() const { return sources_digest_; }
  // Under which its kernels may be stored.
  [[nodiscard]] const std::vector<std::string>& identities() const;
  // Of hipRTC or NVRTC.
  static std::string library_file();

 private:
  [[nodiscard]] std::vector<CompiledKernel> compile_program(const std::vector<std::string>& texts) const;

  std::string target_;
  std::vector<KernelHeader> headers_;
  std::string sources_digest_;
  mutable std::once_flag identified_;
  mutable std::vector<std::string> identities_;
};

}  // namespace wavefft
