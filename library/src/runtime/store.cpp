#include "runtime/store.h"

#include <deque>
#include <map>
#include <mutex>

#include "runtime/disk_cache.h"

namespace wavefft {
namespace {

class Memory {
 public:
  Value find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(key);
    return found == values_.end() ? nullptr : found->second;
  }

  void put(const Record& record, Keep keep) {
    constexpr size_t most_recent = 256;
    const std::lock_guard lock(mutex_);
    const auto [place, is_new] = values_.insert_or_assign(record.key, record.value);
    if (is_new && keep == Keep::recent) recent_.push_back(place);
    if (recent_.size() <= most_recent) return;
    values_.erase(recent_.front());
    recent_.pop_front();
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
  std::deque<std::map<std::string, Value>::iterator> recent_;
};

// Never destroyed: plans may be made from static destructors.
Memory& memory() {
  static Memory& only = *new Memory;
  return only;
}

}  // namespace

Value find_in_store(const std::string& key, Keep keep) {
  Value value = memory().find(key);
  if (value) return value;
  value = read_from_disk(key);
  if (value) memory().put({key, value}, keep);
  return value;
}

void put_in_store(const Record& record, Keep keep) {
  write_to_disk(record);
  memory().put(record, keep);
}

std::string serialize_store() { return encode(memory().all()); }

void merge_into_store(std::string_view bytes) {
  for (const Record& record : decode(bytes)) memory().put(record, Keep::always);
}

}  // namespace wavefft
