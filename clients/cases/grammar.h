// What the two grammars share.
#pragma once

#include <algorithm>
#include <charconv>
#include <sstream>

#include "cases/text.h"

namespace wavefft::client::grammar {

using Words = std::vector<std::string>;

// In the order of Format.
inline constexpr std::array formats{"bf16", "f16", "f32", "f64"};
// In the order of wavefft_kind. The last two of rocFFT's are transposes.
inline constexpr std::array rocfft_kinds{"c2c", "c2c-inv", "r2c", "c2r", "real", "complex"};
inline constexpr std::array extended_kinds{"forward",       "inverse",       "real-forward", "real-inverse",
                                           "copy",          "r2r",           "convolve",     "correlate",
                                           "real-convolve", "real-correlate"};

Case parse_rocfft(const Words& words);
// The form that starts with a class: CLASS KIND PRECISION LENGTHS BATCH.
Case parse_packed(const Words& words);
// A line of the library's bench log, with the program's name first.
Case parse_command(const Words& words);
Case parse_extended(const Words& words);
// What follows the placement in a line, up to the options that both grammars have.
std::string rocfft_details(const Case& problem);
std::string extended_details(const Case& problem);

// Returns whether the word is one of the options that both grammars have.
bool read_shared_option(const std::string& word, Case& problem);
Words split(const std::string& text, char separator);
[[noreturn]] void refuse(const std::string& what, const std::string& text, const std::string& expected);

template <class Values>
std::string join(const Values& values, const std::string& separator) {
  std::ostringstream text;
  for (size_t i = 0; i < values.size(); ++i) text << (i == 0 ? "" : separator) << values[i];
  return text.str();
}

template <class Names>
size_t parse_choice(const std::string& what, const std::string& text, const Names& names) {
  const auto found = std::find(names.begin(), names.end(), text);
  if (found == names.end()) refuse(what, text, "one of " + join(names, ", "));
  return found - names.begin();
}

inline bool parse_in_place(const std::string& text) {
  return parse_choice("placement", text, std::array{"op", "ip"}) == 1;
}

template <class Number = size_t>
Number parse_number(const std::string& what, const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) refuse(what, text, "a number in range");
  return value;
}

template <class Number = size_t>
std::vector<Number> parse_numbers(const std::string& what, const std::string& text, char separator,
                                  size_t most) {
  std::vector<Number> values;
  for (const std::string& part : split(text, separator)) values.push_back(parse_number<Number>(what, part));
  if (values.size() > most) refuse(what, text, "at most " + std::to_string(most) + " values");
  return values;
}

}  // namespace wavefft::client::grammar
