// A specialised kernel is passed only the words of its arguments that may be other than 0, which are about
// one in eight. That shortens a launch, and the kernel then fetches a few cache lines of them, which on some
// AMD cards lie in host memory. The compiler also sees the zeros, and drops the code that they would serve.
#pragma once

#include "kernels/platform/memory.h"

namespace wavefft::kernels {

// `numbers` says which words these are.
template <int... numbers>
struct Passed {
  Word words[sizeof...(numbers)];

  // The result takes no memory, since a specialised kernel indexes it only by constants.
  template <class Arguments>
  [[nodiscard]] WAVEFFT_INLINE Arguments as() const {
    struct {
      Word words[sizeof(Arguments) / sizeof(Word)];
    } all{};
    int next = 0;
    ((all.words[numbers] = words[next++]), ...);
    return __builtin_bit_cast(Arguments, all);
  }
};

}  // namespace wavefft::kernels
