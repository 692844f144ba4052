// What the tests of results share.
#pragma once

#include "cases/checker/check.h"
#include "cases/generators/generators.h"
#include "common/device_memory.h"
#include "tests/helpers/settings.h"

namespace wavefft::client {

// Checks the cases that the patterns spell, or in the quick scope `quick_count` of them.
inline testing::AssertionResult are_right(size_t quick_count, std::initializer_list<std::string> patterns) {
  return check_all(sampled(expand(patterns), quick_count));
}

}  // namespace wavefft::client
