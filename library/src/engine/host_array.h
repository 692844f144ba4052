// A strided array in host memory, as the bytes that it would have if it were packed.
#pragma once

#include <vector>

#include "problem/overlap.h"

namespace wavefft {

class HostArray {
 public:
  // The extents are in the packed order, and their strides count elements.
  HostArray(void* first, int element_bytes, const std::vector<Extent>& extents);

  [[nodiscard]] char* first() const { return first_; }
  [[nodiscard]] int64_t bytes() const { return bytes_; }
  [[nodiscard]] bool is_packed() const { return runs_.empty(); }

  // These copy some of those bytes, on as many threads as are free. They touch no gap.
  void pack(int64_t start, int64_t bytes, char* to) const;
  void unpack(int64_t start, int64_t bytes, const char* from) const;

 private:
  template <class Copy>
  void each_run(int64_t start, int64_t bytes, const Copy& copy) const;

  char* first_;
  int64_t run_bytes_, bytes_;
  std::vector<Extent> runs_;  // with strides in bytes
};

}  // namespace wavefft
