// The memory of fftw_malloc.
#pragma once

#include <cstddef>

namespace wavefft::fftw {

void* allocate_on_host(size_t bytes);
void release_on_host(void* memory);

}  // namespace wavefft::fftw
