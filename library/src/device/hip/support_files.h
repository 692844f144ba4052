// What is installed with the library, in a folder beside it: the general kernels, and the program that
// compiles in the background. Both are optional.
#pragma once

#include <optional>
#include <string>

#include "cache/kernel_cache.h"

namespace wavefft {

// Empty if it is not there.
std::string compiler_program();

// `sources` is the digest of the kernels' source. Any compiler may have made them.
std::optional<CompiledKernel> shipped_kernel(const std::string& architecture, const std::string& sources,
                                             const std::string& template_id);
void ship_kernel(const std::string& architecture, const std::string& sources, const std::string& template_id,
                 const CompiledKernel& kernel);

}  // namespace wavefft
