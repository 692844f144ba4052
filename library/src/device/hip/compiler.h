#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "cache/kernel_cache.h"
#include "codegen/kernel_headers.h"

namespace wavefft {

// Instantiates kernel templates with hipRTC or NVRTC. It needs no GPU.
class Compiler {
 public:
  // `target` is such as "sm_90", "gfx942" or "gfx942:sramecc+:xnack-". One header is named "kernels/entry.h".
  explicit Compiler(std::string target, std::vector<KernelHeader> headers = kernel_headers())
      : target_(std::move(target)), headers_(std::move(headers)) {}

  // A kernel for each KernelSpec::text(), in order. Those that have a source have the same one. An error's
  // message has the compiler's log.
  [[nodiscard]] std::vector<CompiledKernel> compile(const std::vector<std::string>& texts) const;
  // The same, but it compiles only what the store lacks, and keeps that there.
  [[nodiscard]] std::vector<CompiledKernel> stored_or_compiled(const std::vector<std::string>& texts) const;

 private:
  [[nodiscard]] std::vector<CompiledKernel> compile_program(const std::vector<std::string>& texts) const;

  std::string target_;
  std::vector<KernelHeader> headers_;
  mutable std::once_flag identified_;
  mutable std::vector<std::string> identities_;  // under which its kernels may be stored
};

}  // namespace wavefft
