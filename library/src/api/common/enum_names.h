// The names of the C enumerations' values, for messages and logs, and so which values exist.
#pragma once

#include <array>
#include <cstring>
#include <string>

#include "api/common/boundary.h"
#include "engine/engine.h"

namespace wavefft {

template <class Enum>
inline constexpr std::array<const char*, 0> enum_names{};
template <>
inline constexpr std::array enum_names<rocfft_transform_type>{"complex_forward", "complex_inverse",
                                                              "real_forward", "real_inverse"};
template <>
inline constexpr std::array enum_names<rocfft_precision>{"single", "double", "half"};
template <>
inline constexpr std::array enum_names<rocfft_result_placement>{"inplace", "notinplace"};
template <>
inline constexpr std::array enum_names<rocfft_array_type>{
    "complex_interleaved", "complex_planar", "real", "hermitian_interleaved", "hermitian_planar", "unset"};
template <>
inline constexpr std::array enum_names<rocfft_comm_type>{"none", "mpi"};
template <>
inline constexpr std::array enum_names<rocfft_transpose_precision>{"single", "double"};
template <>
inline constexpr std::array enum_names<rocfft_transpose_placement>{"inplace", "notinplace"};
template <>
inline constexpr std::array enum_names<rocfft_transpose_array_type>{
    "complex_interleaved_to_complex_interleaved",
    "complex_interleaved_to_complex_planar",
    "complex_planar_to_complex_planar",
    "complex_planar_to_complex_interleaved",
    "real_to_real",
    "hermitian_interleaved",
    "hermitian_planar"};
template <>
inline constexpr std::array enum_names<wavefft_kind>{
    "complex_forward", "complex_inverse",     "real_forward",        "real_inverse",     "copy",
    "real_to_real",    "complex_convolution", "complex_correlation", "real_convolution", "real_correlation"};
template <>
inline constexpr std::array enum_names<wavefft_transform>{"fourier", "dct1", "dct2", "dct3", "dct4",
                                                          "dst1",    "dst2", "dst3", "dst4"};
template <>
inline constexpr std::array enum_names<wavefft_effort> = effort_names;
template <>
inline constexpr std::array enum_names<wavefft_side>{"input", "output"};
template <>
inline constexpr std::array enum_names<wavefft_storage>{"full", "compact"};
template <>
inline constexpr std::array enum_names<wavefft_half_format>{"ieee", "bfloat16"};
template <>
inline constexpr std::array enum_names<wavefft_format>{"bfloat16", "half", "single", "double"};
template <>
inline constexpr std::array enum_names<wavefft_values>{"complex", "real", "imaginary"};
template <>
inline constexpr std::array enum_names<wavefft_array>{"spectrum", "input_factor", "output_factor", "weights"};

// C may pass any int as an enumeration, and C++ may not load one that is out of range.
template <class Enum>
int raw_value(const Enum& value) {
  static_assert(sizeof(Enum) == sizeof(int));
  int raw = 0;
  std::memcpy(&raw, &value, sizeof raw);
  return raw;
}

template <class Enum>
bool is_known(int raw) {
  return raw >= 0 && static_cast<size_t>(raw) < enum_names<Enum>.size();
}

template <class Enum>
std::string name_of(const Enum& value) {
  const int raw = raw_value(value);
  return is_known<Enum>(raw) ? enum_names<Enum>.at(raw) : std::to_string(raw);
}

template <class Enum>
Enum checked_enum(int raw, const std::string& name, Fault fault = Fault::argument) {
  require(is_known<Enum>(raw), fault, name, " is ", raw, ", but must be from 0 to ",
          enum_names<Enum>.size() - 1);
  return static_cast<Enum>(raw);
}

template <class Enum>
void require_known(const Enum& value, const std::string& name) {
  checked_enum<Enum>(raw_value(value), name);
}

}  // namespace wavefft
