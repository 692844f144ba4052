#include "tools/code_object.h"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <string_view>

#include "support/error.h"

namespace wavefft::client {
namespace {

constexpr size_t none = std::string_view::npos;

template <class T>
T read(std::string_view bytes, size_t offset) {
  require(offset + sizeof(T) <= bytes.size(), Fault::failure, "the code object is cut short");
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

class Elf {
 public:
  explicit Elf(std::string_view file) : file_(file), header_(read<Elf64_Ehdr>(file, 0)) {
    const auto section = [&](size_t i) {
      return read<Elf64_Shdr>(file, header_.e_shoff + i * header_.e_shentsize);
    };
    const std::string_view names = file.substr(section(header_.e_shstrndx).sh_offset);
    for (size_t i = 0; i < header_.e_shnum; ++i)
      sections_[names.substr(section(i).sh_name).data()] = section(i);
  }

  [[nodiscard]] bool is_amd() const { return header_.e_machine == EM_AMDGPU; }
  [[nodiscard]] int64_t size(const std::string& section) const {
    return sections_.count(section) != 0 ? static_cast<int64_t>(sections_.at(section).sh_size) : 0;
  }
  [[nodiscard]] std::string_view contents(const std::string& section) const {
    require(size(section) != 0, Fault::failure, "the code object has no section ", section);
    return file_.substr(sections_.at(section).sh_offset, size(section));
  }

 private:
  std::string_view file_;
  Elf64_Ehdr header_;
  std::map<std::string, Elf64_Shdr> sections_;
};

// The MessagePack number or boolean after the key that starts at `position`.
int64_t packed_value(std::string_view note, std::string_view key, size_t position) {
  require(position != none, Fault::failure, "the code object does not give ", key);
  position += key.size();
  const auto tag = read<uint8_t>(note, position);
  if (tag < 0x80) return tag;
  if (tag == 0xc2 || tag == 0xc3) return tag - 0xc2;
  require(tag >= 0xcc && tag <= 0xcf, Fault::failure, "the code object's ", key, " is not a number");
  int64_t value = 0;
  for (int i = 1; i <= 1 << (tag - 0xcc); ++i) value = value << 8 | read<uint8_t>(note, position + i);
  return value;
}

// The note has a map for each kernel, with sorted keys, so a kernel's values are the nearest to its ".name".
Resources amd_resources(const Elf& elf, const std::string& symbol) {
  const std::string_view note = elf.contents(".note");
  const size_t name = note.find(symbol);
  require(name != none, Fault::failure, "the code object does not describe ", symbol);
  const auto before = [&](std::string_view key) { return packed_value(note, key, note.rfind(key, name)); };
  const auto after = [&](std::string_view key) { return packed_value(note, key, note.find(key, name)); };
  Resources resources;
  resources.static_shared_bytes = before(".group_segment_fixed_size");
  resources.launch_bound = before(".max_flat_workgroup_size");
  resources.private_bytes = after(".private_segment_fixed_size");
  resources.registers = after(".vgpr_count");
  resources.scalar_registers = after(".sgpr_count");
  if (note.find(".agpr_count") != none) resources.accumulators = before(".agpr_count");
  // An older compiler has no such key, and makes room for the stack in the private segment.
  resources.dynamic_stack = note.find(".uses_dynamic_stack") != none && after(".uses_dynamic_stack") != 0;
  return resources;
}

// The largest value of a cubin's attribute, or -1. A record is a format, an attribute, and 16 bits that in
// format 4 count the bytes that follow.
int64_t cubin_attribute(std::string_view records, uint8_t attribute, size_t word) {
  int64_t largest = -1;
  for (size_t at = 0; at < records.size();) {
    const size_t size = read<uint8_t>(records, at) == 4 ? read<uint16_t>(records, at + 2) : 0;
    if (read<uint8_t>(records, at + 1) == attribute) {
      largest = std::max<int64_t>(largest, read<uint32_t>(records.substr(at + 4, size), 4 * word));
    }
    at += 4 + size;
  }
  return largest;
}

Resources nvidia_resources(const Elf& elf, const std::string& symbol) {
  constexpr uint8_t max_threads = 0x05, frame_size = 0x11, stack_size = 0x12, register_count = 0x2f;
  constexpr int64_t reserved_shared_bytes = 1024;  // the system's own, which no limit counts
  const std::string_view functions = elf.contents(".nv.info");
  const int64_t stack = cubin_attribute(functions, stack_size, 1);
  Resources resources;
  resources.registers = cubin_attribute(functions, register_count, 1);
  resources.dynamic_stack = stack == UINT32_MAX;
  resources.private_bytes = resources.dynamic_stack ? cubin_attribute(functions, frame_size, 1) : stack;
  require(resources.registers >= 0 && stack >= 0, Fault::failure, "the cubin does not describe ", symbol);
  resources.static_shared_bytes =
      std::max<int64_t>(0, elf.size(".nv.shared." + symbol) - reserved_shared_bytes);
  resources.instructions = elf.size(".text." + symbol) / 16;
  resources.launch_bound =
      std::max<int64_t>(0, cubin_attribute(elf.contents(".nv.info." + symbol), max_threads, 0));
  return resources;
}

}  // namespace

Resources read_resources(const CompiledKernel& kernel) {
  const Elf elf({kernel.code->data(), kernel.code->size()});
  return elf.is_amd() ? amd_resources(elf, kernel.symbol) : nvidia_resources(elf, kernel.symbol);
}

std::string broken_rules(const Resources& resources, const KernelSpec& spec, const Traits& traits,
                         bool calls_pointers) {
  std::string broken;
  const auto rule = [&](bool holds, const char* otherwise) {
    if (!holds) broken += concat(broken.empty() ? "" : ", ", otherwise);
  };
  // There, a general kernel trades a few spills for more resident threads.
  const int may_spill = spec.is_general && traits.vendor == Vendor::nvidia ? 256 : 0;
  rule(calls_pointers || resources.private_bytes <= may_spill, "spills");
  rule(calls_pointers || !resources.dynamic_stack, "dynamic stack");
  if (calls_pointers) {
    // What AMD's compiler may give a function that it compiles for work-groups of 1024 threads
    const bool cdna = traits.wave_size == 64;
    rule(resources.registers - resources.accumulators >= (cdna ? 128 : 192) &&
             (!cdna || (resources.accumulators >= 64 && resources.scalar_registers >= 102)),
         "too few registers for a callback");
  }
  const int64_t waves = (spec.threads + traits.wave_size - 1) / traits.wave_size;
  rule((waves + 3) / 4 * 4 * traits.wave_size * resources.registers <= traits.unit_registers,
       "more registers than a compute unit has");
  rule(resources.static_shared_bytes + spec.shared_bytes <= traits.group_shared_bytes,
       "too much shared memory");
  rule(spec.threads <= traits.max_group_threads, "too many threads");
  rule(spec.threads <= resources.launch_bound, "threads beyond the launch bound");
  return broken;
}

}  // namespace wavefft::client
