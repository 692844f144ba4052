#include "cases/checker/field_trial.h"

#include <random>

#include "cases/checker/reference.h"

namespace wavefft::client {

std::string to_text(const FieldCase& test) {
  std::string text = to_line(test.problem);
  for (const Role side : {input, output}) {
    for (const Brick& brick : test.fields.at(side)) {
      text += std::string(side == input ? "\nin " : "\nout ") +
              (test.is_given.at(side) ? "" : "(not given) ") +
              testing::PrintToString(
                  std::tuple(brick.lower, brick.upper, brick.strides, brick.rank, brick.device));
    }
  }
  return text;
}

size_t share_bytes(const FieldCase& test, int rank, int ranks) {
  size_t most = 0;
  for (const Role side : {input, output}) {
    size_t own = 0, all = 0;
    for (const Brick& brick : test.fields.at(side)) {
      const size_t bytes = brick.volume() * test.problem.element_bytes(side);
      all += bytes;
      own += brick.rank == rank ? bytes : 0;
    }
    most = std::max({most, own, all / ranks});
  }
  return most;
}

testing::AssertionResult fits_three_shares(const FieldCase& test) {
  const size_t bytes = PlanHandle(plan_fields(test)).work_bytes();
  if (bytes <= 3 * share_bytes(test, 0, 1)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << bytes << " bytes of work for\n" << to_text(test);
}

// Calls visit(index in the brick, index in the packed field).
template <class Visit>
void FieldTrial::for_each_element(Role side, const Brick& brick, const Visit& visit) const {
  const Brick whole = even_field(problem_, side, 1, 1).front();
  for (size_t element = 0, volume = brick.volume(); element < volume; ++element) {
    const std::vector<size_t> at = brick.coordinates(element);
    visit(static_cast<ptrdiff_t>(brick.index_of(at)), static_cast<ptrdiff_t>(whole.index_of(at)));
  }
}

FieldTrial::FieldTrial(const FieldCase& test, int rank) : problem_(test.problem) {
  std::array<std::vector<size_t>, 2> sizes;  // in place, the bricks of the two sides share buffers in order
  for (const Role side : {input, output}) {
    for (const Brick& brick : test.fields.at(side)) {
      if (brick.rank != rank) continue;
      const size_t number = own_.at(side).size();
      own_.at(side).push_back(brick);
      std::vector<size_t>& shared = sizes.at(owner(side));
      shared.resize(std::max(shared.size(), number + 1));
      const size_t bytes = problem_.offset_bytes(side, 0) + brick.span() * problem_.element_bytes(side);
      if (brick.volume() != 0) shared[number] = std::max(shared[number], bytes);
    }
  }
  for (const Role side : {input, output}) {
    for (const size_t bytes : sizes.at(side)) {
      const GuardedBuffer& buffer =
          buffers_.at(side).emplace_back(side == input ? "input" : "output", bytes, margin_bytes, 0,
                                         side == input ? input_filler : output_filler, Allocator{});
      (side == input ? in : out).push_back(bytes == 0 ? nullptr : buffer.device());
    }
    for (GuardedBuffer& buffer : buffers_.at(owner(side)))
      initial_.at(side).emplace_back(problem_, side, buffer.initial(), buffer.initial());
  }

  Case packed = problem_;
  packed.in = packed.out = {};
  packed.in_place = false;
  packed = resolved(packed);
  Bytes memory(packed.buffer_bytes(input));
  const HostArray signal(packed, input, memory, memory);
  std::mt19937 bits(1);
  const auto next = [&] { return std::ldexp(bits() >> 8, -24) - 0.5; };
  Elements(packed, input, Elements::whole_array).for_each([&](const Element& at) {
    signal.write(at.index, {next(), packed.is_real(input) ? 0 : next()});
  });
  for (size_t number = 0; number < own_[input].size(); ++number) {
    for_each_element(input, own_[input][number], [&](ptrdiff_t index, ptrdiff_t in_field) {
      initial_[input][number].write(index, signal.read(in_field));
    });
  }
  const HostArrays arrays{{input, signal}};
  Reference<long double> reference(packed, arrays);
  for (size_t entry = 0; entry < packed.batch(); ++entry) {
    const auto& values = reference.result(entry);
    Elements(packed, output, Elements::one_entry).for_each([&](const Element& at) {
      const std::complex<long double> value = values[at.point] * static_cast<long double>(packed.scale);
      expected_.push_back(packed.is_c2r() ? value.real() : value);
    });
  }
  reset();
}

void FieldTrial::lend_work_buffer(rocfft_plan plan, rocfft_execution_info info) {
  size_t bytes = 0;
  require_success(rocfft_plan_get_work_buffer_size(plan, &bytes));
  add_work_buffer(bytes, 0, {}, info);
}

// Also requires that nothing but the bricks' own elements was written.
double FieldTrial::squared_error() const {
  verify_work_margins();
  long double squares = 0;
  for (const Role role : {input, output}) {
    for (size_t number = 0; number < buffers_.at(role).size(); ++number) {
      Bytes contents = buffers_.at(role)[number].download();
      for (const Role side : {output, input}) {
        const bool is_written = owner(side) == role && (side == output || problem_.in_place);
        if (!is_written || number >= own_.at(side).size()) continue;
        const HostArray array(problem_, side, contents, contents);
        for_each_element(side, own_.at(side)[number], [&](ptrdiff_t index, ptrdiff_t in_field) {
          if (side == output)
            squares += std::norm(std::complex<long double>(array.read(index)) - expected_[in_field]);
          array.restore(index, initial_.at(side)[number]);
        });
      }
      buffers_.at(role)[number].require_initial(contents);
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
  for (const auto& value : expected_) reference += std::norm(value);
  const double error = std::sqrt(sum(squares) / static_cast<double>(reference));
  if (!(error <= error_bound(problem_)))
    throw std::runtime_error("the relative error is " + testing::PrintToString(error));
}

}  // namespace wavefft::client
