#include "cache/store.h"

#include <map>
#include <mutex>
#include <utility>

#include "cache/disk_cache.h"

namespace wavefft {
namespace {

class Memory {
 public:
  Value find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : found->second;
  }

  void put(const Record& record) {
    const std::lock_guard lock(mutex_);
    values_.insert_or_assign(record.key, record.value);
  }

  std::string exchange_failure(std::string failure) {
    const std::lock_guard lock(mutex_);
    return std::exchange(disk_failure_, std::move(failure));
  }

  std::vector<Record> all() {
    const std::lock_guard lock(mutex_);
    std::vector<Record> records;
    records.reserve(values_.size());
    for (const auto& [key, value] : values_) records.push_back({key, value});
    return records;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Value> values_;
  std::string disk_failure_;
};

// Never destroyed: plans may be made from static destructors.
Memory& memory() {
  static Memory& only = *new Memory;
  return only;
}

}  // namespace

Value find_in_store(const std::string& key) {
  Value value = memory().find(key);
  if (value) return value;
  value = read_from_disk(key);
  if (value) memory().put({key, value});
  return value;
}

void put_in_store(const Record& record) {
  if (std::string failure = write_to_disk(record); !failure.empty())
    memory().exchange_failure(std::move(failure));
  memory().put(record);
}

std::string take_disk_failure() { return memory().exchange_failure({}); }

std::string serialize_store() { return encode(memory().all()); }

void merge_into_store(std::string_view bytes) {
  for (const Record& record : decode(bytes)) memory().put(record);
}

}  // namespace wavefft
