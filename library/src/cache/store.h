// What is worth keeping from one plan, or one process, to the next: in memory, and behind that on disk.
#pragma once

#include "cache/records.h"

namespace wavefft {

// Null if there is none.
Value find_in_store(const std::string& key);
void put_in_store(const Record& record);
// Why a record that was put since the last call is not on disk. Empty if all are, or if none was meant to be.
std::string take_disk_failure();

// The records in memory: those that this process has made, read or been given. Each of these three keeps to
// the keys that start with `prefix`.
std::string serialize_store(std::string_view prefix = {});
// Throws, and takes nothing, unless the bytes are sound.
void merge_into_store(std::string_view bytes, std::string_view prefix = {});
void forget_in_memory(std::string_view prefix);

}  // namespace wavefft
