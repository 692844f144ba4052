#include "cases/checker/trial.h"

#include <cmath>
#include <cstring>
#include <random>

#include "cases/checker/accuracy.h"
#include "support/error.h"

namespace wavefft::client {
namespace {

constexpr size_t disturbed_entry = 1;

// Makes a uniform number in [-0.5, 0.5) into a value of the signal.
double shaped(double value, const Case& problem, Role role, Signal signal, bool is_disturbed) {
  if (signal == Signal::bytes) return std::floor(value * 256) / 256;
  // A subnormal half has no relative accuracy, and a short transform passes its values straight on. A window
  // may keep a single value, and a small factor in a spectrum would hide an error.
  if (problem.extended) {
    value += std::copysign(is_side(role) ? 0x1p-4 : 0.5, value);
    if (role == input_factor || role == output_factor) value *= 0.7;  // so that it magnifies no error
  } else if (problem.format == Format::f16 && std::abs(value) < 0x1p-8) {
    value += 0.25;
  }
  if (!is_disturbed) return value;
  return signal == Signal::nan_entry ? std::nan("") : value * 1e6;
}

// `style` chooses between only zeros, only subnormal numbers, and a mixture.
double delicate(double value, Format format, size_t style, uint64_t chance) {
  const double least_normal = format == Format::f64 ? 0x1p-1022 : format == Format::f16 ? 0x1p-14 : 0x1p-126;
  const std::array choices{std::copysign(0.0, value), value * least_normal, value, value};
  return choices.at(style % 3 == 2 ? chance % choices.size() : style % 3);
}

}  // namespace

Trial::Trial(Case problem, Signal signal, Allocator allocator)
    : problem_(std::move(problem)), signal_(signal), allocator_(allocator) {
  for (const Role role : all_roles) {
    if (!problem_.has(role)) continue;
    const bool is_written = role == output || (role == input && (problem_.in_place || problem_.overwrite));
    std::vector<GuardedBuffer>& planes = buffers_.at(owner(role));
    // A buffer that is only read has no margins, so that a sanitizer sees reads past its end.
    for (size_t plane = planes.size(); plane < problem_.planes(role); ++plane) {
      planes.emplace_back(
          std::array{"input", "output", "spectrum", "input's factor", "output's factor", "weights"}.at(role),
          problem_.buffer_bytes(role, plane), is_written ? margin_bytes : 0,
          problem_.misalign ? problem_.scalar_bytes(role) : 0, is_written ? output_filler : input_filler,
          allocator);
    }
    initial_.try_emplace(role, problem_, role, planes.front().initial(), planes.back().initial());
    if (role != output || problem_.accumulates) fill(role);
  }
  if (problem_.has_energy) {
    size_t bytes = sizeof(double);
    for (const Dimension& loop : problem_.dimensions)
      bytes *= loop.is_loop && !loop.channels_of ? loop.length : 1;
    buffers_[energies].emplace_back("energies", bytes, margin_bytes, 0, output_filler, allocator);
  }
  reset();
}

void Trial::fill(Role role) const {
  const size_t points = problem_.points();
  const bool is_real = problem_.is_real(role);
  std::mt19937_64 bits(points * (problem_.extended ? problem_.batch() : 1) + role);
  Elements(problem_, role, Elements::whole_array).for_each([&](const Element& at) {
    if (!at.kept) return;
    const bool is_disturbed = (signal_ == Signal::nan_entry || signal_ == Signal::loud_entry) &&
                              at.point / points == disturbed_entry;
    const auto next = [&] {
      if (signal_ == Signal::delicate && role == input) {
        const double value = static_cast<double>(bits() >> 11) * 0x1p-53 - 0.5;
        return delicate(value, problem_.format_of(input), points + at.point / points, bits());
      }
      return shaped(static_cast<double>(bits() >> 11) * 0x1p-53 - 0.5, problem_, role, signal_, is_disturbed);
    };
    initial_.at(role).write(at.index, {next(), is_real ? 0 : next()});
  });
}

Planes Trial::pointers(Role role) const {
  const std::vector<GuardedBuffer>& buffers = buffers_.at(owner(role));
  Planes planes{};
  for (size_t plane = 0; plane < buffers.size(); ++plane)
    planes.at(plane) = static_cast<char*>(buffers[plane].device()) - problem_.reach(role).first;
  return planes;
}

double* Trial::sums() const {
  return problem_.has_energy ? static_cast<double*>(buffers_[energies][0].device()) : nullptr;
}

void Trial::lend_work_buffer(size_t bytes, rocfft_execution_info info) {
  const size_t scalar_bytes =
      problem_.has_energy || problem_.arithmetic() == Format::f64 ? sizeof(double) : problem_.scalar_bytes();
  // Programs written for rocFFT allocate it as an array of complex numbers.
  if (!problem_.extended && bytes % (2 * scalar_bytes) != 0)
    throw std::runtime_error(concat("the work size, ", bytes, ", is not in whole complex elements"));
  add_work_buffer(bytes, problem_.misalign ? std::max(scalar_bytes, sizeof(float)) : 0, allocator_, info);
}

execution_info Trial::make_info(size_t work_bytes) {
  execution_info info;
  ArrayPointers arrays{};
  for (const Role role : all_roles) arrays.at(role) = problem_.has(role) ? pointers(role)[0] : nullptr;
  set_arrays(problem_, arrays, sums(), info);
  lend_work_buffer(work_bytes, info.get());
  return info;
}

std::vector<Bytes> Trial::result() const {
  std::vector<Bytes> all = download(owner(output));
  append(all, download(energies));
  return all;
}

std::vector<Bytes> Trial::download(size_t role) const {
  std::vector<Bytes> planes;
  for (const GuardedBuffer& buffer : buffers_.at(role)) planes.push_back(buffer.download());
  return planes;
}

// Undoes every write that the plan may make to a role's buffers, so that only stray ones remain.
void Trial::verify_untouched(Role role, std::vector<Bytes> contents) const {
  for (const Role side : {input, output}) {
    if (owner(side) != role || (side == input && !problem_.in_place && !problem_.overwrite)) continue;
    const HostArray array(problem_, side, contents.front(), contents.back());
    Elements(problem_, side, Elements::whole_array).for_each([&](const Element& at) {
      if (at.kept || !problem_.accumulates || side == input) array.restore(at.index, initial_.at(side));
    });
  }
  for (size_t plane = 0; plane < contents.size(); ++plane)
    buffers_.at(role)[plane].require_initial(contents[plane]);
}

std::vector<Bytes> Trial::verify() const {
  verify_work_margins();
  std::vector<Bytes> planes = download(owner(output));
  for (const Role role : all_roles) verify_untouched(role, role == owner(output) ? planes : download(role));

  const HostArray result(problem_, output, planes.front(), planes.back());
  const double scale = problem_.scale * (problem_.through == Through::memory ? 1 : -2);
  if (problem_.is_copy() && !problem_.is_operator()) {
    verify_copied(result, scale);
    return planes;
  }
  Outcome outcome{result, {}, scale, std::nullopt};
  if (signal_ == Signal::nan_entry || (signal_ == Signal::loud_entry && problem_.format == Format::f16))
    outcome.lost_entry = disturbed_entry;
  const std::vector<Bytes> sums = download(energies);
  for (const Bytes& bytes : sums) {
    outcome.energies.resize(bytes.size() / sizeof(double));
    std::memcpy(outcome.energies.data(), bytes.data(), bytes.size());
  }
  verify_accuracy(problem_, initial_, outcome);
  append(planes, sums);
  return planes;
}

void Trial::verify_copied(const HostArray& result, double scale) const {
  // A copy has only loops, so each of its entries is one element.
  const Elements targets(problem_, output, Elements::one_entry);
  const bool is_real = problem_.is_real(output);
  Elements(problem_, input, Elements::whole_array).for_each([&](const Element& from) {
    const std::complex<double> value = initial_.at(input).read(from.index) * scale;
    const auto verify_element = [&](const Element& to) {
      if (result.read(to.index) == (is_real ? value.real() : value)) return;
      throw std::runtime_error(concat("input element ", from.index, " was not copied to element ", to.index));
    };
    targets.for_each(verify_element, from.point);
  });
}

std::vector<Trial> trials_of(const Case& problem, size_t count) {
  std::vector<Trial> trials;
  while (trials.size() < count) trials.emplace_back(problem);
  return trials;
}

}  // namespace wavefft::client
