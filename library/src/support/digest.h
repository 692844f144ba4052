#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wavefft {

// FNV-1a. Stored formats depend on its values.
constexpr uint64_t digest(std::string_view bytes) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

// As 16 hexadecimal digits, the least significant first.
inline std::string digest_text(std::string_view bytes) {
  std::string text;
  for (uint64_t hash = digest(bytes); text.size() < 16; hash >>= 4) text += "0123456789abcdef"[hash & 15];
  return text;
}

// For enumerators that a stored key has by their values.
template <class... Enumerators>
constexpr bool numbered_in_order(Enumerators... enumerators) {
  int next = 0;
  return ((static_cast<int>(enumerators) == next++) && ...);
}

// Numbers as one word, for a key.
template <class... Numbers>
std::string joined_numbers(Numbers... numbers) {
  return ((std::to_string(static_cast<int64_t>(numbers)) + ',') + ...);
}

}  // namespace wavefft
