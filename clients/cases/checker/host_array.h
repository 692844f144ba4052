// The elements of a case's arrays, and their values in host memory.
#pragma once

#include <complex>
#include <cstdint>
#include <map>

#include "cases/case.h"

namespace wavefft::client {

using Bytes = std::vector<uint8_t>;

struct Element {
  ptrdiff_t index = 0;  // in its array, from the offset
  size_t point = 0;     // in a packed array of the full lengths
  bool kept = true;     // by the windows
};

// Every element that an array has room for, with the first dimension fastest.
class Elements {
 public:
  enum Extent { whole_array, one_entry };  // an entry has one index in each loop

  Elements(const Case& problem, Role role, Extent extent);

  // The entries are counted with the first loop fastest.
  template <class Visit>
  void for_each(const Visit& visit, size_t entry = 0) const {
    walk(ranges_.size(), {start_of(entry)}, visit);
  }

 private:
  struct Range {
    size_t extent, stored, point_stride;
    ptrdiff_t stride;
    Window window;
  };

  [[nodiscard]] ptrdiff_t start_of(size_t entry) const;

  template <class Visit>
  void walk(size_t count, const Element& at, const Visit& visit) const {
    if (count == 0) return visit(at);
    const auto [extent, stored, point_stride, stride, window] = ranges_[count - 1];
    for (size_t i = 0; i < stored; ++i) {
      const size_t position = i < window.first ? i : i + extent - stored;
      const bool kept =
          window.first + window.last == 0 || i < window.first || position >= extent - window.last;
      const Element next{at.index + static_cast<ptrdiff_t>(i) * stride, at.point + position * point_stride,
                         at.kept && kept};
      count == 1 ? visit(next) : walk(count - 1, next, visit);
    }
  }

  std::vector<Range> ranges_, skipped_loops_;
};

// A view of an array in host copies of its buffers.
class HostArray {
 public:
  HostArray(const Case& problem, Role role, Bytes& first_plane, Bytes& last_plane);

  [[nodiscard]] std::complex<double> read(ptrdiff_t index) const;
  // A real array drops the imaginary part.
  void write(ptrdiff_t index, std::complex<double> value) const;
  // Takes an element's bits from another view of the same array.
  void restore(ptrdiff_t index, const HostArray& original) const { copy(index, original, index); }
  // The same from any array with the same sort of elements.
  void copy(ptrdiff_t index, const HostArray& source, ptrdiff_t source_index) const;

 private:
  Format format_;
  ptrdiff_t element_bytes_;
  size_t part_count_;
  bool is_imaginary_;
  std::array<uint8_t*, 2> parts_{};  // the real and the imaginary part of element 0
};

using HostArrays = std::map<Role, HostArray>;

}  // namespace wavefft::client
