#include "cache/store.h"

#include <map>
#include <mutex>
#include <utility>

#include "cache/disk_cache.h"
#include "support/forks.h"
#include "support/lifetime.h"
#include "support/lines.h"

namespace wavefft {
namespace {

struct Kept {
  std::map<std::string, Value> values;
  std::string disk_failure;
};

template <class Use>
auto with_memory(const Use& use) {
  auto& memory = everlasting<Kept>();
  const std::lock_guard lock(mutex_of(Inherited::store));
  return use(memory);
}

void keep_in_memory(const Record& record) {
  with_memory([&](Kept& in) { in.values.insert_or_assign(record.key, record.value); });
}

}  // namespace

Value find_in_store(const std::string& key) {
  Value value = with_memory([&](Kept& in) { return in.values.count(key) != 0 ? in.values[key] : nullptr; });
  if (value) return value;
  value = read_from_disk(key);
  if (value) keep_in_memory({key, value});
  return value;
}

void put_in_store(const Record& record) {
  const std::string failure = write_to_disk(record);
  if (!failure.empty()) with_memory([&](Kept& in) { in.disk_failure = failure; });
  keep_in_memory(record);
}

std::string take_disk_failure() {
  return with_memory([](Kept& in) { return std::exchange(in.disk_failure, {}); });
}

std::string serialize_store(std::string_view prefix) {
  const auto record = [](const auto& entry) { return Record{entry.first, entry.second}; };
  std::vector<Record> records = with_memory([&](Kept& in) { return mapped(in.values, record); });
  erase_if(records, [&](const Record& one) { return !starts_with(one.key, prefix); });
  return encode(records);
}

void merge_into_store(std::string_view bytes, std::string_view prefix) {
  for (const Record& record : decode(bytes)) {
    if (starts_with(record.key, prefix)) keep_in_memory(record);
  }
}

void forget_in_memory(std::string_view prefix) {
  with_memory([&](Kept& in) {
    auto at = in.values.lower_bound(std::string(prefix));
    while (at != in.values.end() && starts_with(at->first, prefix)) at = in.values.erase(at);
  });
}

}  // namespace wavefft
