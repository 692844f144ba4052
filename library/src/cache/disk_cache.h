// Records as files, one each. Any number of processes may share a folder: a file appears whole, by a rename,
// or not at all. Nothing that a file system does is an error here, only a miss.
#pragma once

#include <string>

#include "cache/records.h"

namespace wavefft {

// Looks in the read-only cache that may be installed beside the library, and then in the user's. Null if
// neither has the key.
Value read_from_disk(const std::string& key);
// Returns why it failed, or nothing.
std::string write_to_disk(const Record& record);

// Waits until no other process that shares the folder has any of these names, and keeps them until this one
// ends. Where files cannot be locked, it returns at once.
void wait_for_turn_at(const std::vector<std::string>& names);

// The user's folder, as the environment chooses it now; empty if there is none.
std::string cache_folder();

}  // namespace wavefft
