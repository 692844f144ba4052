#include "cases/checker/guarded_buffer.h"

#include <algorithm>

#include "common/status.h"

namespace wavefft::client {

GuardedBuffer::GuardedBuffer(std::string name, size_t bytes, size_t margin, size_t shift, uint8_t filler,
                             Allocator allocator)
    : name_(std::move(name)),
      before_(margin + shift),
      after_(margin),
      filler_(filler),
      initial_(bytes, filler),
      memory_(nullptr, allocator.release) {
  void* memory = nullptr;
  require_success(allocator.allocate(&memory, before_ + bytes + after_));
  memory_.reset(memory);
  const Bytes fill(before_, filler);
  require_success(wavefft_memcpy(memory, fill.data(), before_));
  require_success(wavefft_memcpy(static_cast<uint8_t*>(device()) + bytes, fill.data(), after_));
}

void GuardedBuffer::upload() const {
  require_success(wavefft_memcpy(device(), initial_.data(), initial_.size()));
}

Bytes GuardedBuffer::download() const {
  Bytes margins(before_ + after_), contents(initial_.size());
  require_success(wavefft_memcpy(margins.data(), memory_.get(), before_));
  require_success(
      wavefft_memcpy(margins.data() + before_, static_cast<uint8_t*>(device()) + contents.size(), after_));
  if (margins != Bytes(margins.size(), filler_))
    throw std::runtime_error("memory around the " + name_ + " was written");
  require_success(wavefft_memcpy(contents.data(), device(), contents.size()));
  return contents;
}

void GuardedBuffer::require_initial(const Bytes& contents) const {
  if (contents == initial_) return;
  const auto byte =
      std::mismatch(contents.begin(), contents.end(), initial_.begin()).first - contents.begin();
  throw std::runtime_error("byte " + std::to_string(byte) + " of the " + name_ + " was written");
}

void GuardedBuffers::reset() const {
  for (const auto& some : buffers_) {
    for (const GuardedBuffer& buffer : some) buffer.upload();
  }
}

void GuardedBuffers::verify_nothing_ran() const {
  for (const auto& some : buffers_) {
    for (const GuardedBuffer& buffer : some) buffer.require_initial(buffer.download());
  }
}

bool GuardedBuffers::holds(const void* address) const {
  for (const auto& some : buffers_) {
    for (const GuardedBuffer& buffer : some) {
      const auto byte = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(buffer.device());
      if (byte < buffer.initial().size()) return true;
    }
  }
  return false;
}

void GuardedBuffers::add_work_buffer(size_t bytes, size_t shift, Allocator allocator,
                                     rocfft_execution_info info) {
  if (bytes == 0) return;
  GuardedBuffer& buffer =
      buffers_[work].emplace_back("work buffer", bytes, margin_bytes, shift, output_filler, allocator);
  buffer.initial().assign(bytes, input_filler);
  buffer.upload();
  require_success(rocfft_execution_info_set_work_buffer(info, buffer.device(), bytes));
}

void GuardedBuffers::verify_work_margins() const {
  for (const GuardedBuffer& buffer : buffers_[work]) static_cast<void>(buffer.download());
}

}  // namespace wavefft::client
