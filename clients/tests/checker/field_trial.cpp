#include "checker/field_trial.h"

#include <cstring>
#include <random>

#include "accuracy_test_common.h"
#include "checker/reference.h"

namespace wavefft::client {
namespace {

using Value = std::complex<long double>;

Array array_of(const Transform& transform, int side) {
  return side == 0 ? input_array(transform) : output_array(transform);
}

// Calls visit(index in the packed field, byte in the brick's buffer) for each element.
template <class Visit>
void each_element(const Transform& transform, int side, const TestBrick& brick, Visit visit) {
  const std::vector<size_t> extents = field_extents(transform, side);
  const Array array = array_of(transform, side);
  for (size_t element = 0, volume = brick.volume(); element < volume; ++element) {
    size_t rest = element, packed = 0, scale = 1, place = array.offsets[0];
    for (size_t d = 0; d < extents.size(); scale *= extents[d++]) {
      const size_t extent = brick.upper[d] - brick.lower[d], index = rest % extent;
      rest /= extent;
      packed += (brick.lower[d] + index) * scale;
      place += index * brick.strides[d];
    }
    visit(packed, place * array.element_bytes());
  }
}

size_t reach_bytes(const Transform& transform, int side, const TestBrick& brick) {
  const Array array = array_of(transform, side);
  size_t last = array.offsets[0];
  for (size_t d = 0; d < brick.lower.size(); ++d)
    last += (brick.upper[d] - brick.lower[d] - 1) * brick.strides[d];
  return brick.volume() == 0 ? 0 : (last + 1) * array.element_bytes();
}

template <class Real>
void store(uint8_t* bytes, Value value, bool is_real) {
  const std::complex<Real> rounded(value);
  std::memcpy(bytes, &rounded, is_real ? sizeof(Real) : sizeof rounded);
}

template <class Real>
Value load(const uint8_t* bytes, bool is_real) {
  std::array<Real, 2> parts{};
  std::memcpy(parts.data(), bytes, is_real ? sizeof(Real) : sizeof parts);
  return {parts[0], parts[1]};
}

// Exact in single precision.
std::vector<Value> random_input(const Transform& transform) {
  const Array array = input_array(transform);
  std::mt19937 bits(1);
  const auto next = [&] { return std::ldexp(static_cast<long double>(bits() >> 8), -24) - 0.5L; };
  std::vector<Value> values(array.elements() * transform.batch);
  for (Value& value : values) value = {next(), array.real ? 0 : next()};
  return values;
}

// A real inverse is the real part of the inverse of the spectrum with its mirror image.
std::vector<Value> transformed(const Transform& transform, const std::vector<Value>& input) {
  ReferenceFft<long double> fft(transform.lengths, !transform.is_forward());
  const size_t length = transform.lengths[0], rows = transform.points() / length;
  const size_t in_row = field_extents(transform, 0)[0], out_row = field_extents(transform, 1)[0];
  const size_t height = transform.lengths.size() > 1 ? transform.lengths[1] : 1, depth = rows / height;
  std::vector<Value> output;
  for (size_t entry = 0; entry < transform.batch; ++entry) {
    const Value* const values = &input[entry * rows * in_row];
    for (size_t i = 0; i < transform.points(); ++i) {
      const size_t x = i % length, row = i / length;
      const size_t mirror = (depth - row / height) % depth * height + (height - row % height) % height;
      fft.values()[i] =
          x < in_row ? values[row * in_row + x] : std::conj(values[mirror * in_row + length - x]);
    }
    fft.execute();
    for (size_t i = 0; i < transform.points(); ++i) {
      const Value value = fft.values()[i] * static_cast<long double>(transform.scale);
      if (i % length < out_row)
        output.push_back(transform.operation == Operation::c2r ? value.real() : value);
    }
  }
  return output;
}

}  // namespace

Description describe_fields(const FieldCase& test, int rank, void* comm) {
  rocfft_plan_description made = nullptr;
  require_success(rocfft_plan_description_create(&made));
  Description description(made, rocfft_plan_description_destroy);
  const Array in = input_array(test.transform), out = output_array(test.transform);
  require_success(rocfft_plan_description_set_data_layout(
      made, array_type(test.transform, in), array_type(test.transform, out), in.offsets.data(),
      out.offsets.data(), in.strides.size(), in.strides.data(), in.distance, out.strides.size(),
      out.strides.data(), out.distance));
  require_success(rocfft_plan_description_set_scale_factor(made, test.transform.scale));
  if (comm != nullptr) require_success(rocfft_plan_description_set_comm(made, rocfft_comm_mpi, comm));
  for (const int side : {0, 1}) {
    if (!test.is_given.at(side)) continue;
    rocfft_field field = nullptr;
    require_success(rocfft_field_create(&field));
    for (const TestBrick& own : test.fields.at(side)) {
      if (own.rank != rank) continue;
      rocfft_brick brick = nullptr;
      require_success(rocfft_brick_create(&brick, own.lower.data(), own.upper.data(), own.strides.data(),
                                          own.lower.size(), own.device));
      require_success(rocfft_field_add_brick(field, brick));
      require_success(rocfft_brick_destroy(brick));
    }
    require_success((side == 0 ? rocfft_plan_description_add_infield : rocfft_plan_description_add_outfield)(
        made, field));
    require_success(rocfft_field_destroy(field));
  }
  return description;
}

rocfft_status try_plan(const FieldCase& test, rocfft_plan_description description, FieldPlan& plan) {
  const Transform& transform = test.transform;
  rocfft_plan made = nullptr;
  const rocfft_status status =
      rocfft_plan_create(&made, transform.in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
                         static_cast<rocfft_transform_type>(transform.operation), transform.precision,
                         transform.lengths.size(), transform.lengths.data(), transform.batch, description);
  plan.reset(made);
  return status;
}

FieldPlan plan_fields(const FieldCase& test, int rank, void* comm) {
  FieldPlan plan(nullptr, rocfft_plan_destroy);
  require_success(try_plan(test, describe_fields(test, rank, comm).get(), plan));
  return plan;
}

testing::AssertionResult fits_three_shares(const FieldCase& test) {
  size_t bytes = 0;
  require_success(rocfft_plan_get_work_buffer_size(plan_fields(test).get(), &bytes));
  if (bytes <= 3 * share_bytes(test, 0, 1)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << bytes << " bytes of work for\n" << to_text(test);
}

FieldTrial::FieldTrial(FieldCase test, int rank) : test_(std::move(test)) {
  const Transform& transform = test_.transform;
  std::array<std::vector<size_t>, 2> sizes;
  for (const int side : {0, 1}) {
    for (const TestBrick& brick : test_.fields.at(side)) {
      if (brick.rank != rank) continue;
      const size_t number = own_.at(side).size();
      own_.at(side).push_back(brick);
      std::vector<size_t>& shared = sizes.at(transform.in_place ? 0 : side);
      shared.resize(std::max(shared.size(), number + 1));
      shared[number] = std::max(shared[number], reach_bytes(transform, side, brick));
    }
  }
  for (const int side : {0, 1}) {
    for (const size_t bytes : sizes.at(side)) {
      const GuardedBuffer& buffer =
          buffers_.at(side).emplace_back(side == 0 ? "input" : "output", bytes, 256, 0,
                                         side == 0 ? input_filler : output_filler, Allocator{});
      (side == 0 ? in : out).push_back(bytes == 0 ? nullptr : buffer.device());
    }
  }
  const std::vector<Value> input = random_input(transform);
  const auto write = transform.precision == rocfft_precision_double ? store<double> : store<float>;
  for (size_t number = 0; number < own_[0].size(); ++number) {
    each_element(transform, 0, own_[0][number], [&](size_t index, size_t byte) {
      write(&buffers_[0][number].initial()[byte], input[index], transform.operation == Operation::r2c);
    });
  }
  expected_ = transformed(transform, input);
  reset();
}

void FieldTrial::lend_work_buffer(rocfft_plan plan, rocfft_execution_info info) {
  size_t bytes = 0;
  require_success(rocfft_plan_get_work_buffer_size(plan, &bytes));
  const GuardedBuffer& work = work_.emplace_back("work buffer", bytes, 256, 0, input_filler, Allocator{});
  work.upload();
  require_success(rocfft_execution_info_set_work_buffer(info, work.device(), bytes));
}

bool FieldTrial::holds(const void* address) const {
  for (const auto* buffers : {&buffers_.front(), &buffers_.back(), &work_}) {
    for (const GuardedBuffer& buffer : *buffers) {
      if (reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(buffer.device()) <
          buffer.initial().size())
        return true;
    }
  }
  return false;
}

void FieldTrial::reset() const {
  for (const auto& side : buffers_) {
    for (const GuardedBuffer& buffer : side) buffer.upload();
  }
}

void FieldTrial::verify_nothing_ran() const {
  for (const auto& side : buffers_) {
    for (const GuardedBuffer& buffer : side) buffer.require_initial(buffer.download());
  }
}

// Also requires that nothing but the bricks' own elements was written.
double FieldTrial::squared_error() const {
  const Transform& transform = test_.transform;
  const auto read = transform.precision == rocfft_precision_double ? load<double> : load<float>;
  for (const GuardedBuffer& work : work_) static_cast<void>(work.download());
  long double squares = 0;
  for (const int side : {0, 1}) {
    for (size_t number = 0; number < buffers_.at(side).size(); ++number) {
      const GuardedBuffer& buffer = buffers_.at(side)[number];
      Bytes contents = buffer.download();
      for (const int written : {1, 0}) {
        if (!(transform.in_place || (side == 1 && written == 1)) || number >= own_.at(written).size())
          continue;
        const size_t bytes = array_of(transform, written).element_bytes();
        each_element(transform, written, own_.at(written)[number], [&](size_t index, size_t byte) {
          if (written == 1)
            squares +=
                std::norm(read(&contents[byte], transform.operation == Operation::c2r) - expected_[index]);
          std::memcpy(&contents[byte], &buffer.initial()[byte], bytes);
        });
      }
      buffer.require_initial(contents);
    }
  }
  return static_cast<double>(squares);
}

void FieldTrial::verify(const std::function<double(double)>& sum) const {
  double squares = 0;
  try {
    squares = squared_error();
  } catch (const std::exception&) {
    sum(NAN);
    throw;
  }
  long double reference = 0;
  for (const Value& value : expected_) reference += std::norm(value);
  const double error = std::sqrt(sum(squares) / static_cast<double>(reference));
  if (!(error <= error_bound(test_.transform)))
    throw std::runtime_error("the relative error is " + testing::PrintToString(error));
}

}  // namespace wavefft::client
