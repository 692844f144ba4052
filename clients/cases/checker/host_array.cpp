#include "cases/checker/host_array.h"

#include <cstring>

namespace wavefft::client {
namespace {

// The upper half of a float. Storing truncates.
struct Bfloat {
  uint16_t bits = 0;

  Bfloat() = default;
  explicit Bfloat(double value) : bits(__builtin_bit_cast(uint32_t, static_cast<float>(value)) >> 16) {}
  explicit operator double() const { return __builtin_bit_cast(float, uint32_t{bits} << 16); }
};

// Calls `visit` with a value of the format's type.
template <class Visit>
auto with_scalar(Format format, const Visit& visit) {
  switch (format) {
    case Format::bf16: return visit(Bfloat{});
    case Format::f16: return visit(_Float16{});
    case Format::f32: return visit(float{});
    default: return visit(double{});
  }
}

}  // namespace

Elements::Elements(const Case& problem, Role role, Extent extent) {
  size_t points = 1;
  for (const Dimension& dimension : problem.dimensions) {
    const bool is_skipped = extent == one_entry && dimension.is_loop;
    (is_skipped ? skipped_loops_ : ranges_)
        .push_back({problem.extent(dimension, role), problem.stored(dimension, role), points,
                    dimension.is_in(role) ? dimension.stride(role) : 0, dimension.window(role)});
    if (!is_skipped) points *= dimension.length;
  }
}

ptrdiff_t Elements::start_of(size_t entry) const {
  ptrdiff_t start = 0;
  for (const Range& loop : skipped_loops_) {
    start += static_cast<ptrdiff_t>(entry % loop.extent) * loop.stride;
    entry /= loop.extent;
  }
  return start;
}

HostArray::HostArray(const Case& problem, Role role, Bytes& first_plane, Bytes& last_plane)
    : format_(problem.format_of(role)),
      element_bytes_(static_cast<ptrdiff_t>(problem.element_bytes(role))),
      part_count_(problem.is_real(role) ? 1 : 2),
      is_imaginary_(problem.values(role) == wavefft_values_imaginary) {
  const auto start = [&](Bytes& buffer, size_t plane) {
    return buffer.data() - problem.reach(role).first + problem.offset_bytes(role, plane);
  };
  parts_[0] = start(first_plane, 0);
  parts_[1] = problem.planes(role) == 2 ? start(last_plane, 1) : parts_[0] + problem.scalar_bytes(role);
}

std::complex<double> HostArray::read(ptrdiff_t index) const {
  return with_scalar(format_, [&](auto scalar) {
    std::array<double, 2> values{};
    for (size_t part = 0; part < part_count_; ++part) {
      std::memcpy(&scalar, parts_[part] + index * element_bytes_, sizeof scalar);
      values[part] = static_cast<double>(scalar);
    }
    return is_imaginary_ ? std::complex(0.0, values[0]) : std::complex(values[0], values[1]);
  });
}

void HostArray::write(ptrdiff_t index, std::complex<double> value) const {
  with_scalar(format_, [&](auto scalar) {
    for (size_t part = 0; part < part_count_; ++part) {
      scalar = static_cast<decltype(scalar)>(part == 0 ? value.real() : value.imag());
      std::memcpy(parts_[part] + index * element_bytes_, &scalar, sizeof scalar);
    }
  });
}

void HostArray::copy(ptrdiff_t index, const HostArray& source, ptrdiff_t source_index) const {
  with_scalar(format_, [&](auto scalar) {
    for (size_t part = 0; part < part_count_; ++part)
      std::memcpy(parts_[part] + index * element_bytes_, source.parts_[part] + source_index * element_bytes_,
                  sizeof scalar);
  });
}

}  // namespace wavefft::client
