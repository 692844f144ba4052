// What the setters of wavefft.h have been given, and the checks that several of them make.
#pragma once

#include <optional>

#include "api/rocfft/handles.h"

// Each setter checks its own arguments. Planning checks that they go together.
struct wavefft_problem_t {
  using Strides = std::array<std::optional<int64_t>, wavefft::max_rank>;

  wavefft_kind kind{};
  wavefft::Problem problem;  // but for its kind, its storage, and what the members below have
  std::array<rocfft_array_type, 2> array_types{rocfft_array_type_unset, rocfft_array_type_unset};
  // These have defaults that depend on later calls.
  Strides spectrum_axis_strides, spectrum_loop_strides;
  std::array<Strides, 2> factor_axis_strides, factor_loop_strides;  // by side
  std::optional<wavefft::Domain> spectrum;
  Strides resampled_lengths;
  wavefft::GivenOptions options;
  std::array<wavefft::distributed::GivenField, 2> bricks;  // by side, and unchecked
  std::shared_ptr<const void> mpi_comm;
  std::optional<wavefft::Precision> exchange;

  [[nodiscard]] bool is_distributed() const { return mpi_comm || !bricks[0].empty() || !bricks[1].empty(); }
  [[nodiscard]] bool halves() const {
    return kind == wavefft_kind_real_forward || kind == wavefft_kind_real_inverse ||
           kind == wavefft_kind_real_convolution || kind == wavefft_kind_real_correlation;
  }
};

namespace wavefft {

distributed::GivenFields fields_of(const wavefft_problem_t& request);

inline Problem& problem_in(wavefft_problem handle) { return not_null(handle, "problem")->problem; }
Problem& convolution_in(wavefft_problem handle);
Side& side_in(wavefft_problem handle, const wavefft_side& side);

Axis& numbered(std::vector<Axis>& list, size_t index, const char* name);
int64_t checked_stride(ptrdiff_t stride, bool is_applied, const char* name);
void require_room_in(const std::vector<Axis>& list);

}  // namespace wavefft
