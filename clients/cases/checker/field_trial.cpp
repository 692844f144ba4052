#include "cases/checker/field_trial.h"

namespace wavefft::client {
namespace {

Case packed(Case problem) {
  problem.in_place = problem.overwrite = problem.misalign = false;
  if (problem.extended) return problem;
  for (Layout* layout : {&problem.in, &problem.out}) *layout = {{}, 0, {}, layout->planar};
  return resolved(problem);
}

template <class Visit>
void for_each_element(const Brick& brick, const Visit& visit) {
  for (size_t element = 0, volume = brick.volume(); element < volume; ++element) {
    const std::vector<size_t> at = brick.coordinates(element);
    visit(static_cast<ptrdiff_t>(brick.index_of(at)), at);
  }
}

}  // namespace

std::string to_text(const FieldCase& test) {
  std::string text = to_line(test.problem);
  if (test.problem.exchange)
    text += "\nexchange format " + std::to_string(static_cast<int>(*test.problem.exchange));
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
  const Case& problem = test.problem;
  size_t most = problem.arithmetic() == Format::f64 ? 16 : 8;
  for (const Dimension& dimension : problem.dimensions) most *= problem.extent(dimension, spectrum);
  most /= ranks;
  for (const Role side : {input, output}) {
    size_t own = 0;
    for (const Brick& brick : test.fields.at(side)) own += brick.rank == rank ? brick.volume() : 0;
    most = std::max(most, own * problem.element_bytes(side) * problem.planes(side));
  }
  return most;
}

testing::AssertionResult fits_three_shares(const FieldCase& test) {
  const size_t bytes = PlanHandle(plan_fields(test)).work_bytes();
  if (bytes <= 3 * share_bytes(test, 0, 1)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << bytes << " bytes of work for\n" << to_text(test);
}

FieldTrial::FieldTrial(const FieldCase& test, int rank)
    : problem_(test.problem), packed_(packed(problem_)), whole_(packed_) {
  std::array<std::vector<size_t>, 2> sizes;  // in place, the bricks of the two sides share buffers in order
  for (const Role side : {input, output}) {
    for (const Brick& brick : test.fields.at(side)) {
      if (brick.rank != rank) continue;
      std::vector<size_t>& shared = sizes.at(owner(side));
      for (size_t plane = 0; plane < problem_.planes(side); ++plane) {
        const size_t slot = own_.at(side).size() * problem_.planes(side) + plane;
        shared.resize(std::max(shared.size(), slot + 1));
        const size_t bytes = problem_.offset_bytes(side, plane) + brick.span() * problem_.element_bytes(side);
        if (brick.volume() != 0) shared[slot] = std::max(shared[slot], bytes);
      }
      own_.at(side).push_back(brick);
    }
  }
  for (const Role side : {input, output}) {
    for (const size_t bytes : sizes.at(side)) {
      const GuardedBuffer& buffer =
          buffers_.at(side).emplace_back(side == input ? "input" : "output", bytes, margin_bytes, 0,
                                         side == input ? input_filler : output_filler, Allocator{});
      (side == input ? in : out).push_back(bytes == 0 ? nullptr : buffer.device());
    }
    std::vector<GuardedBuffer>& buffers = buffers_.at(owner(side));
    for (size_t number = 0, planes = problem_.planes(side); number < own_.at(side).size(); ++number) {
      const HostArray& array =
          initial_.at(side).emplace_back(problem_, side, buffers[number * planes].initial(),
                                         buffers[number * planes + planes - 1].initial());
      if (side == output && !problem_.accumulates) continue;
      for_each_element(own_.at(side)[number], [&](ptrdiff_t index, const std::vector<size_t>& at) {
        array.copy(index, whole_.initial(side), index_in_whole(side, at));
      });
    }
  }
  reset();
}

ptrdiff_t FieldTrial::index_in_whole(Role role, const std::vector<size_t>& coordinates) const {
  ptrdiff_t index = 0;
  for (size_t d = 0; d < coordinates.size(); ++d) {
    const Dimension& dimension = packed_.dimensions[d];
    index += dimension.is_in(role) ? static_cast<ptrdiff_t>(coordinates[d]) * dimension.stride(role) : 0;
  }
  return index;
}

void FieldTrial::lend_work_buffer(rocfft_plan plan, rocfft_execution_info info) {
  size_t bytes = 0;
  require_success(rocfft_plan_get_work_buffer_size(plan, &bytes));
  add_work_buffer(bytes, 0, {}, info);
}

void FieldTrial::set_arrays(rocfft_plan plan, rocfft_execution_info info) {
  for (const Role side : {input, output}) {
    const Role role = factor_of(side);
    for (size_t number = 0; problem_.has(role) && number < own_.at(side).size(); ++number) {
      const ptrdiff_t start = index_in_whole(role, own_.at(side)[number].lower) *
                              static_cast<ptrdiff_t>(problem_.element_bytes(role));
      require_success(wavefft_execution_info_set_brick_array(
          info, side == input ? wavefft_array_input_factor : wavefft_array_output_factor, number,
          static_cast<char*>(whole_.pointers(role)[0]) + start));
    }
  }
  if (!problem_.convolves()) return;
  if (problem_.has_energy) require_success(wavefft_execution_info_set_energy(info, nullptr, whole_.sums()));
  size_t count = 0;
  require_success(wavefft_plan_get_spectrum_brick_count(plan, &count));
  for (size_t number = 0; number < count; ++number) {
    add_spectrum_brick(plan, number, spectrum, info);
    if (problem_.has_energy) add_spectrum_brick(plan, number, weights, info);
  }
}

void FieldTrial::add_spectrum_brick(rocfft_plan plan, size_t number, Role role, rocfft_execution_info info) {
  const size_t dimensions = problem_.dimensions.size();
  Brick brick{std::vector<size_t>(dimensions), std::vector<size_t>(dimensions), {}};
  std::vector<ptrdiff_t> strides(dimensions);
  require_success(wavefft_plan_get_spectrum_brick(plan, number, dimensions, brick.lower.data(),
                                                  brick.upper.data(), strides.data(), nullptr));
  for (size_t d = 0; d < dimensions; ++d)
    brick.strides.push_back(problem_.dimensions[d].is_in(role) ? strides[d] : 0);
  GuardedBuffer& buffer = buffers_.at(role).emplace_back(
      "spectrum", brick.span() * problem_.element_bytes(role), 0, 0, input_filler, Allocator{});
  Case from_zero = packed_;
  for (Dimension& dimension : from_zero.dimensions) dimension.strides[spectrum] = 0;
  const HostArray array(from_zero, role, buffer.initial(), buffer.initial());
  for_each_element(brick, [&](ptrdiff_t index, const std::vector<size_t>& at) {
    array.copy(index, whole_.initial(role), index_in_whole(role, at));
  });
  buffer.upload();
  require_success(wavefft_execution_info_set_brick_array(
      info, role == spectrum ? wavefft_array_spectrum : wavefft_array_weights, number, buffer.device()));
}

// Also requires that nothing but the bricks' own elements was written.
void FieldTrial::collect(const HostArray& result) const {
  verify_work_margins();
  std::array<std::vector<Bytes>, 2> contents;
  for (const Role side : {input, output})
    contents.at(side) = mapped(buffers_.at(side), &GuardedBuffer::download);
  for (const Role side : {output, input}) {
    if (side == input && !problem_.in_place) break;
    std::vector<Bytes>& all = contents.at(owner(side));
    for (size_t number = 0, planes = problem_.planes(side); number < own_.at(side).size(); ++number) {
      const HostArray array(problem_, side, all[number * planes], all[number * planes + planes - 1]);
      for_each_element(own_.at(side)[number], [&](ptrdiff_t index, const std::vector<size_t>& at) {
        if (side == output) result.copy(index_in_whole(output, at), array, index);
        array.restore(index, initial_.at(side)[number]);
      });
    }
  }
  for (const Role side : {input, output}) {
    for (size_t slot = 0; slot < contents.at(side).size(); ++slot)
      buffers_.at(side)[slot].require_initial(contents.at(side)[slot]);
  }
}

void FieldTrial::verify(const Merge& merge) const {
  std::vector<Bytes> planes(packed_.planes(output), Bytes(packed_.buffer_bytes(output)));
  const HostArray merged(packed_, output, planes.front(), planes.back());
  std::exception_ptr failure;
  try {
    collect(merged);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  for (Bytes& plane : planes) merge(plane);
  if (failure) std::rethrow_exception(failure);

  std::vector<Bytes> filled(planes.size(), Bytes(planes[0].size(), output_filler));
  const HostArray result(packed_, output, filled.front(), filled.back());
  Elements(packed_, output, Elements::whole_array).for_each([&](const Element& at) {
    result.restore(at.index, merged);
  });
  for (size_t plane = 0; plane < filled.size(); ++plane)
    require_success(
        wavefft_memcpy(whole_.pointers(output).at(plane), filled[plane].data(), filled[plane].size()));
  whole_.verify();
}

}  // namespace wavefft::client
