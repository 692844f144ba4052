#include "engine/host_array.h"

#include <cstring>

#include "support/numbers.h"
#include "support/thread_pool.h"

namespace wavefft {

HostArray::HostArray(void* first, int element_bytes, const std::vector<Extent>& extents)
    : first_(static_cast<char*>(first)), run_bytes_(element_bytes), bytes_(element_bytes) {
  for (const auto [length, stride] : extents) {
    bytes_ *= length;
    if (length == 1) continue;
    if (runs_.empty() && stride * element_bytes == run_bytes_) {
      run_bytes_ *= length;
    } else {
      runs_.push_back({length, stride * element_bytes});
    }
  }
}

// Calls copy(address, bytes since `start`, count) for each contiguous part.
template <class Copy>
void HostArray::each_run(int64_t start, int64_t bytes, const Copy& copy) const {
  constexpr int64_t share = 256 << 10;
  for_each_on_threads(ceil_div(bytes, share), [&](size_t number) {
    int64_t done = static_cast<int64_t>(number) * share;
    const int64_t end = std::min(bytes, done + share);
    int64_t rest = (start + done) / run_bytes_, within = (start + done) % run_bytes_, offset = 0;
    std::vector<int64_t> indices;
    indices.reserve(runs_.size());
    for (const auto [length, stride] : runs_) {
      offset += indices.emplace_back(rest % length) * stride;
      rest /= length;
    }
    for (; done < end; within = 0) {
      const int64_t count = std::min(run_bytes_ - within, end - done);
      copy(first_ + (offset + within), done, count);
      done += count;
      for (size_t i = 0; i < runs_.size(); indices[i++] = 0) {
        offset += runs_[i].stride;
        if (++indices[i] < runs_[i].length) break;
        offset -= runs_[i].length * runs_[i].stride;
      }
    }
  });
}

void HostArray::pack(int64_t start, int64_t bytes, char* to) const {
  each_run(start, bytes,
           [&](const char* run, int64_t done, int64_t count) { std::memcpy(to + done, run, count); });
}

void HostArray::unpack(int64_t start, int64_t bytes, const char* from) const {
  each_run(start, bytes,
           [&](char* run, int64_t done, int64_t count) { std::memcpy(run, from + done, count); });
}

}  // namespace wavefft
