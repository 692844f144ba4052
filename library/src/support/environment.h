#pragma once

#include <string>
#include <vector>

namespace wavefft {

// Empty if it is not set. A set-user-ID program has none, since they name files to write and code to load.
std::string variable(const char* name);

// Whether the library is asked to name itself, and to print why calls fail.
bool is_verbose() noexcept;

// Every variable, as NAME=value.
std::vector<std::string> all_variables();

// A thread of the library's own must not read the environment, since the program may be changing it. From
// this call on, the calling thread sees these variables instead.
void freeze_variables(std::vector<std::string> variables);

// The folder of the file that has the library's code. It is empty if that cannot be found.
std::string library_folder();
// The file that has a function's code, with all links resolved.
std::string file_of(void* function);

}  // namespace wavefft
