#include "cases/checker/accuracy.h"

#include <cmath>
#include <unordered_map>

#include "cases/checker/reference.h"
#include "support/error.h"

namespace wavefft::client {
namespace {

Case uncropped(Case problem) {
  for (Dimension& dimension : problem.dimensions) dimension.windows = {};
  return problem;
}

// A loop of channels, within the numbering of the entries.
struct Channels {
  size_t count = 1, step = 1;

  Channels(const Case& problem, Role side) {
    for (const Dimension& dimension : problem.dimensions) {
      if (dimension.channels_of == side) {
        count = dimension.length;
        return;
      }
      step *= dimension.is_loop ? dimension.length : 1;
    }
  }
  [[nodiscard]] bool is_first(size_t entry) const { return entry / step % count == 0; }
};

// Each entry is judged alone, and against its whole result, of which a window may keep little. Those that are
// accumulated are judged together, since they may overlap.
template <class Real>
class Judge {
 public:
  Judge(const Case& problem, const HostArrays& initial, const Outcome& outcome)
      : problem_(problem), initial_(initial), outcome_(outcome), reference_(problem, initial) {}

  void verify() {
    const Channels inputs(problem_, input), outputs(problem_, output);
    const size_t entries = problem_.batch() * (problem_.is_copy() ? problem_.points() : 1);
    for (size_t entry = 0, energy = 0; entry < entries; ++entry) {
      if (!inputs.is_first(entry) || entry == outcome_.lost_entry) continue;
      expect(entry, inputs);
      if (problem_.has_energy && outputs.is_first(entry)) verify_energy(energy++);
      const auto add = [&](const Element& at) {
        if (!at.kept) return;
        problem_.accumulates ? void(sums_[at.index] += expected_[at.point])
                             : add_error(at.index, expected_[at.point]);
      };
      stored_.for_each(add, entry);
      if (!problem_.accumulates) verify_errors(concat("batch entry ", entry));
    }
    for (const auto& [index, sum] : sums_) {
      const Value before(initial_.at(output).read(index));
      squares_ += std::norm(before);
      add_error(index, before + sum);
    }
    if (problem_.accumulates) verify_errors("the sum");
  }

 private:
  using Value = std::complex<Real>;

  void expect(size_t entry, const Channels& inputs) {
    // A window may keep only inputs that add little to a real result, so there the reference counts in full.
    const bool norm_is_real = is_real_ && !problem_.extended;
    const auto scale = static_cast<Real>(outcome_.scale);
    for (size_t channel = 0; channel < inputs.count; ++channel) {
      const std::vector<Value>& values = reference_.result(entry + channel * inputs.step);
      expected_.resize(values.size());
      all_.for_each([&](const Element& at) {
        const Value value = values[at.point] * scale;
        squares_ += norm_is_real ? std::norm(value.real()) : std::norm(value);
        expected_[at.point] = channel == 0 ? value : expected_[at.point] + value;
      });
    }
    const auto multiply = [&](const Element& at) {
      if (at.kept) expected_[at.point] *= Value(initial_.at(output_factor).read(at.index));
    };
    if (problem_.has(output_factor)) factors_.for_each(multiply, entry);
  }

  void add_error(ptrdiff_t index, Value expected) {
    error_squares_ += std::norm(Value(outcome_.result.read(index)) - (is_real_ ? expected.real() : expected));
  }

  void verify_errors(const std::string& what) {
    const Real error = std::sqrt(std::exchange(error_squares_, 0)),
               norm = std::sqrt(std::exchange(squares_, 0));
    if (error <= bound_ * norm) return;
    throw std::runtime_error(
        concat(what, " has a relative error of ", error / norm, ", above the bound of ", bound_));
  }

  // Squaring doubles the error of one transform, which a convolution's bound has room for.
  void verify_energy(size_t index) const {
    const auto [sum, magnitudes] = reference_.energy();
    const double bound = bound_ / problem_.epsilon() *
                         epsilon_of(std::min(problem_.arithmetic(), problem_.exchange.value_or(Format::f64)));
    if (std::abs(outcome_.energies.at(index) - sum) <= bound * magnitudes) return;
    throw std::runtime_error(concat("energy ", index, " is ", outcome_.energies[index], ", and not ", sum));
  }

  const Case& problem_;
  const HostArrays& initial_;
  const Outcome& outcome_;
  Reference<Real> reference_;
  Elements all_{uncropped(problem_), output, Elements::one_entry},
      stored_{problem_, output, Elements::one_entry}, factors_{problem_, output_factor, Elements::one_entry};
  bool is_real_ = problem_.is_real(output);
  double bound_ = error_bound(problem_);
  std::vector<Value> expected_;                // of one entry, by point
  std::unordered_map<ptrdiff_t, Value> sums_;  // by index in the output
  Real squares_ = 0, error_squares_ = 0;
};

}  // namespace

void verify_accuracy(const Case& problem, const HostArrays& initial, const Outcome& outcome) {
  problem.format_of(output) == Format::f64 || (problem.has_energy && problem.arithmetic() == Format::f64)
      ? Judge<long double>(problem, initial, outcome).verify()
      : Judge<double>(problem, initial, outcome).verify();
}

}  // namespace wavefft::client
