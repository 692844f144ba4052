// Compiles in another process. A compiler on a thread of the program's could crash at exit, hold up a fork,
// or, with hipRTC, make the program's own compiles wait. The process outlives a program that ends first, and
// leaves the kernels in the cache.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "device/hip/compiler.h"

namespace wavefft {

// Starts it. The function that is returned waits, and then puts the kernels in the store, or throws.
std::function<void()> start_compiling(const Compiler& compiler, const std::vector<std::string>& texts);

// All that the other process does. Its standard input is a socket.
void serve_compile_request();

}  // namespace wavefft
