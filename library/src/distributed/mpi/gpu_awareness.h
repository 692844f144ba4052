// Whether an MPI takes device pointers. A wrong yes is a crash, and a wrong no only a copy.
#pragma once

#include <functional>
#include <string_view>

#include "target/traits.h"

namespace wavefft::distributed {

// Gives the address of one of the MPI's extensions, or null if it lacks that one.
using FindSymbol = std::function<void*(const char* name)>;

// `version` is from MPI_Get_library_version.
bool takes_pointers_of(Vendor vendor, std::string_view version, const FindSymbol& find);

}  // namespace wavefft::distributed
