#include "cache/records.h"

#include "support/digest.h"
#include "support/error.h"

namespace wavefft {
namespace {

constexpr std::string_view magic{"wavefft\0", 8};
constexpr uint64_t version = 1;
constexpr size_t word = 8;

void put(std::string& bytes, uint64_t number) {
  for (size_t i = 0; i < word; ++i) bytes += static_cast<char>(number >> 8 * i);
}

std::string_view take(std::string_view& bytes, uint64_t count) {
  require(count <= bytes.size(), Fault::failure, "the cache is damaged: it ends too soon");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

uint64_t take_number(std::string_view& bytes) {
  const std::string_view taken = take(bytes, word);
  uint64_t number = 0;
  for (size_t i = 0; i < word; ++i) number |= uint64_t{static_cast<unsigned char>(taken[i])} << 8 * i;
  return number;
}

}  // namespace

std::string encode(const std::vector<Record>& records) {
  std::string bytes(magic);
  put(bytes, version);
  for (const Record& record : records) {
    for (const std::string_view part : {std::string_view(record.key), text_of(record.value)}) {
      put(bytes, part.size());
      bytes += part;
    }
  }
  put(bytes, digest(bytes));
  return bytes;
}

std::vector<Record> decode(std::string_view bytes) {
  require(bytes.size() >= magic.size() + 2 * word && bytes.substr(0, magic.size()) == magic, Fault::failure,
          "this is not a cache of wavefft's");
  std::string_view rest = bytes.substr(0, bytes.size() - word), checksum = bytes.substr(rest.size());
  const bool intact = take_number(checksum) == digest(rest);
  rest.remove_prefix(magic.size());
  const uint64_t found = take_number(rest);
  require(found == version, Fault::failure, "the cache has version ", found, ", but this library reads ",
          version);
  require(intact, Fault::failure, "the cache is damaged: its checksum is wrong");
  std::vector<Record> records;
  while (!rest.empty()) {
    const std::string_view key = take(rest, take_number(rest));
    records.push_back({std::string(key), value_of(take(rest, take_number(rest)))});
  }
  return records;
}

}  // namespace wavefft
