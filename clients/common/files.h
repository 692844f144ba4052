#pragma once

#include <string>

namespace wavefft::client {

// The file gets all of the text, or stays as it was and this throws.
void replace_file(const std::string& path, const std::string& text);
// Throws if some of what was printed has been lost, as on a full disk.
void flush_standard_output();

}  // namespace wavefft::client
