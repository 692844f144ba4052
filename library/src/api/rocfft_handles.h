// What the handles of rocfft.h point to.
#pragma once

#include <array>
#include <vector>

#include "api/boundary.h"
#include "api/executable.h"

// Holds what the caller gave, unchecked: planning checks it.
struct rocfft_plan_description_t {
  struct Layout {
    int array_type = rocfft_array_type_unset;
    std::array<size_t, 2> offsets{};
    size_t stride_count = 0;
    std::vector<size_t> strides;  // the first three at most; none for the default
    size_t distance = 0;          // 0 for the default

    [[nodiscard]] bool is_planar() const {
      return array_type == rocfft_array_type_complex_planar ||
             array_type == rocfft_array_type_hermitian_planar;
    }
    [[nodiscard]] std::vector<size_t> used_offsets() const {
      return {offsets.begin(), offsets.begin() + (is_planar() ? 2 : 1)};
    }
  };

  Layout in, out;
  double scale = 1;
  std::optional<wavefft::Effort> effort;
};

inline wavefft::Precision precision_of(rocfft_precision precision) {
  using wavefft::Precision;
  return std::array{Precision::f32, Precision::f64, Precision::f16}.at(precision);
}

struct rocfft_plan_t : wavefft::Executable {
  using Executable::Executable;
};

struct rocfft_execution_info_t : wavefft::ExecutionOptions {};
