#include "plan/loans.h"

#include <algorithm>

#include "support/error.h"

namespace wavefft {
namespace {

int work_alignment(Precision precision) { return scalar_bytes(std::max(precision, Precision::f32)); }

}  // namespace

void Loan::set_work_buffer(void* buffer, size_t bytes) {
  require(buffer != nullptr || bytes == 0, Fault::work_buffer, "work_buffer is NULL");
  work = bytes == 0 ? nullptr : buffer;
  work_bytes = bytes;
}

bool Loan::has_work_for(size_t needed_bytes, Precision precision) const {
  return work_bytes >= needed_bytes && reinterpret_cast<uintptr_t>(work) % work_alignment(precision) == 0;
}

void Loan::check_work_buffer(size_t needed_bytes, Precision precision) const {
  if (work == nullptr || needed_bytes == 0) return;
  require(work_bytes >= needed_bytes, Fault::work_buffer, "the work buffer has ", work_bytes,
          " bytes, but the plan needs ", needed_bytes);
  require(has_work_for(needed_bytes, precision), Fault::work_buffer, "the work buffer is at ", work,
          ", which is not aligned to ", work_alignment(precision), " bytes");
}

void Loans::set_work_buffer(void* buffer, size_t bytes) {
  Loan checked;
  checked.set_work_buffer(buffer, bytes);
  Device& device = current_device();
  const int owner = checked.work != nullptr ? device.ordinal_of_memory(buffer) : device.ordinal();
  file(buffers_, {owner, device.ordinal(), checked.work, bytes});
}

void Loans::set_stream(Stream stream) {
  Device& device = current_device();
  file(streams_, {device.ordinal_of_stream(stream), device.ordinal(), stream, 0});
}

void Loans::file(std::vector<Entry>& entries, Entry entry) {
  const auto is_replaced = [&](const Entry& old) {
    return old.owner == entry.owner || (entry.handle == nullptr && old.set_from == entry.set_from);
  };
  erase_if(entries, is_replaced);
  if (entry.handle != nullptr) entries.push_back(entry);
}

Loan Loans::on(int ordinal) const {
  Loan loan;
  for (const Entry& buffer : buffers_) {
    if (buffer.owner == ordinal) loan.set_work_buffer(buffer.handle, buffer.bytes);
  }
  for (const Entry& stream : streams_) {
    if (stream.owner == ordinal) loan.stream = stream.handle;
  }
  return loan;
}

}  // namespace wavefft
