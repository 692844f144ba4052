// One problem as a client sees it, shared by the tests, the benchmark and the tuner.
// Everything here reports failure by throwing std::runtime_error.
#pragma once

#include <array>
#include <cstddef>
#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "rocfft/rocfft.h"
#include "rocfft/rocfft_transpose.h"

namespace wavefft::client {

// The first four have the values of rocfft_transform_type.
enum class Operation { c2c, c2c_inverse, r2c, c2r, transpose_real, transpose_complex };

// One side as the user gives it. No strides, or a distance of 0, mean the default.
struct Layout {
  std::vector<size_t> strides;
  size_t distance = 0;
  std::array<size_t, 2> offsets{};  // the second is the imaginary plane's
  bool planar = false;
};

struct Transform {
  Operation operation = Operation::c2c;
  rocfft_precision precision = rocfft_precision_single;
  bool in_place = false;
  std::vector<size_t> lengths;  // fastest first; a transpose has its input's {columns, rows}
  size_t batch = 1;
  Layout in, out;  // a transpose's output strides are in the output's own order
  double scale = 1;
  bool misalign = false;  // buffers start one scalar past a 16-byte boundary

  [[nodiscard]] bool is_transpose() const { return operation >= Operation::transpose_real; }
  [[nodiscard]] bool is_real_fft() const {
    return operation == Operation::r2c || operation == Operation::c2r;
  }
  [[nodiscard]] bool is_forward() const { return operation == Operation::c2c || operation == Operation::r2c; }
  [[nodiscard]] size_t points() const;  // the product of the lengths
};

// One side with its defaults resolved.
struct Array {
  std::vector<size_t> lengths;  // as stored: halved if Hermitian, swapped for a transpose's output
  std::vector<size_t> strides;
  size_t batch = 1;
  size_t distance = 0;
  std::array<size_t, 2> offsets{};
  bool real = false;
  bool planar = false;
  size_t scalar_bytes = 0;

  [[nodiscard]] size_t planes() const { return planar ? 2 : 1; }
  [[nodiscard]] size_t element_bytes() const { return real || planar ? scalar_bytes : 2 * scalar_bytes; }
  [[nodiscard]] size_t elements() const;  // of one batch entry
  // From the start of a plane's buffer to the end of its last element.
  [[nodiscard]] size_t bytes(size_t plane = 0) const;

  // Calls visit(index) for every element in packed order. The index leaves out the offset.
  template <class Visit>
  void for_each(Visit visit) const {
    const auto length = [&](size_t axis) { return axis < lengths.size() ? lengths[axis] : 1; };
    const auto stride = [&](size_t axis) { return axis < strides.size() ? strides[axis] : 0; };
    for (size_t b = 0; b < batch; ++b) {
      for (size_t z = 0; z < length(2); ++z) {
        for (size_t y = 0; y < length(1); ++y) {
          const size_t row = b * distance + z * stride(2) + y * stride(1);
          for (size_t x = 0; x < lengths[0]; ++x) visit(row + x * strides[0]);
        }
      }
    }
  }
};

size_t scalar_bytes(rocfft_precision precision);
Array input_array(const Transform& transform);
Array output_array(const Transform& transform);
rocfft_array_type array_type(const Transform& transform, const Array& array);
// What a plane's input buffer must hold: in place, that is the output too.
size_t input_buffer_bytes(const Transform& transform, size_t plane = 0);
// The largest batch that keeps the bigger side within 512 MiB, and at least 1.
size_t filling_batch(Transform transform);

// Throws, with the library's message, unless the status is success.
void require_success(rocfft_status status);
void require_success(rocfft_transpose_status status);

// The plan of a Transform, made through the public C interfaces.
class PlanHandle {
 public:
  explicit PlanHandle(const Transform& transform);

  [[nodiscard]] rocfft_plan fft() const { return fft_.get(); }  // null for a transpose
  [[nodiscard]] size_t work_bytes() const;
  // An FFT is only enqueued. A transpose ignores `info`, and waits.
  void execute(std::array<void*, 2> in, std::array<void*, 2> out, rocfft_execution_info info = nullptr) const;

 private:
  std::unique_ptr<rocfft_plan_t, decltype(&rocfft_plan_destroy)> fft_{nullptr, rocfft_plan_destroy};
  std::unique_ptr<rocfft_transpose_plan_t, decltype(&rocfft_transpose_plan_destroy)> transpose_{
      nullptr, rocfft_transpose_plan_destroy};
};

using ExecutionInfo = std::unique_ptr<rocfft_execution_info_t, decltype(&rocfft_execution_info_destroy)>;
ExecutionInfo make_execution_info();

// Reads one line, in either of two forms. Lengths are joined by x, and everything is fastest first.
//   KIND PRECISION ip|op LENGTHS [OPTION...]
//   CLASS KIND PRECISION LENGTHS BATCH|fill
// KIND is c2c, c2c-inv, r2c or c2r, or real or complex for a transpose. PRECISION is f16, f32 or f64. The
// options are batch=N, is= and os= (strides), id= and od= (distances), ioff= and ooff= (offsets), iplanar,
// oplanar, scale=F and misalign.
Transform parse_transform(const std::string& line);

struct SuiteEntry {
  std::string class_name;  // empty for a line of the first form
  Transform transform;
};

// Reads a file of such lines, skipping blank ones and # comments. Errors start with "name:line: ".
std::vector<SuiteEntry> read_suite(std::istream& text, const std::string& name);

// The line, in the first form, that parses back to this transform.
std::string to_line(const Transform& transform);
// The wavefft-bench command that runs it. There, lengths and strides are slowest first.
std::string bench_command(const Transform& transform);

}  // namespace wavefft::client
