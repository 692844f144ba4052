// The format of a cache file and of a serialised cache. docs/reference/formats.md describes it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "support/ranges.h"

namespace wavefft {

using Value = std::shared_ptr<const std::vector<char>>;

inline Value value_of(std::string_view bytes) {
  return std::make_shared<std::vector<char>>(bytes.begin(), bytes.end());
}
inline std::string_view text_of(const Value& value) { return {value->data(), value->size()}; }

struct Record {
  std::string key;
  Value value;
};

std::string encode(const std::vector<Record>& records);
// Throws an Error that says what is wrong, unless all of it is sound.
std::vector<Record> decode(std::string_view bytes);

}  // namespace wavefft
