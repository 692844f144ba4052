#pragma once

#include "plan/tables.h"

namespace wavefft {

// A TableMaker. The device itself makes the tables of a long Bluestein transform, and the host all others.
std::shared_ptr<const void> made_where_quickest(const TableSpec& spec, Device& device);

}  // namespace wavefft
