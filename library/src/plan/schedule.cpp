#include "plan/schedule.h"

#include <set>

namespace wavefft {

size_t Schedule::table_bytes() const {
  std::set<TableSpec> tables;
  for (const Launch& launch : launches) {
    for (const PassSetup& setup : launch.passes) tables.insert(setup.tables.begin(), setup.tables.end());
  }
  size_t bytes = 0;
  for (const TableSpec& table : tables) bytes += table.bytes();
  return bytes;
}

std::vector<KernelSpec> kernel_specs(const std::vector<Launch>& launches) {
  return mapped(launches, &Launch::kernel);
}

void compile_together(const std::vector<const Schedule*>& schedules, Device& device) {
  std::vector<KernelSpec> specs;
  for (const Schedule* schedule : schedules) append(specs, kernel_specs(*schedule));
  device.load(specs);
}

}  // namespace wavefft
