#pragma once

#include <string>
#include <vector>

namespace wavefft::test {

// One thread of a specialised kernel.
using ThreadBody = void (*)(const void* arguments);

// Compiles those that this process has not yet, with the system's compiler and its sanitizers. Many at a time
// are much cheaper than one by one.
std::vector<ThreadBody> native_kernels(const std::vector<std::string>& texts);

}  // namespace wavefft::test
