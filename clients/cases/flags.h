// A problem as rocfft-bench's flags describe it. The library's bench log has such lines.
#pragma once

#include <CLI/CLI.hpp>

#include "cases/case.h"

namespace wavefft::client {

// Unsigned options would otherwise take -1 as 2^64 - 1.
const CLI::Validator& whole_number();

// The flags of one side. Strides are slowest first.
struct SideFlags {
  int type = rocfft_array_type_unset;
  std::vector<size_t> strides, offsets{0};
  size_t distance = 0;
};

struct ProblemFlags {
  Case given;
  size_t batch = 1;
  int type = 0;
  std::string transpose, precision = "single";
  bool is_double = false, out_of_place = false;
  SideFlags in, out;

  // All but --length.
  void add_to(CLI::App& group);
  // The lengths are slowest first.
  [[nodiscard]] Case to_case(const std::vector<size_t>& lengths) const;
};

}  // namespace wavefft::client
