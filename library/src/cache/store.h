// What is worth keeping from one plan, or one process, to the next: in memory, and behind that on disk.
#pragma once

#include "cache/records.h"

namespace wavefft {

// Null if there is none.
Value find_in_store(const std::string& key);
void put_in_store(const Record& record);
// Why a record that was put since the last call is not on disk. Empty if all are, or if none was meant to be.
std::string take_disk_failure();

// The records in memory: those that this process has made, read or been given.
std::string serialize_store();
// Throws, and takes nothing, unless the bytes are sound.
void merge_into_store(std::string_view bytes);

}  // namespace wavefft
