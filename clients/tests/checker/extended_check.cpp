#include <atomic>

#include "checker/cases.h"
#include "checker/extended_trial.h"
#include "checker/tasks.h"

namespace wavefft::client {
namespace {

constexpr double callbacks_factor = -2;

template <class T>
T negated(T* buffer, size_t index, void* /*data*/, void* /*shared*/) {
  return -buffer[index];
}

template <class T>
void doubled(T* buffer, size_t index, T value, void* stores, void* /*shared*/) {
  ++*static_cast<std::atomic<size_t>*>(stores);
  buffer[index] = value + value;
}

// As the library passes it: std::complex goes by another calling convention.
template <class Real>
struct Pair {
  Real re, im;
  Pair operator-() const { return {-re, -im}; }
  Pair operator+(Pair other) const { return {re + other.re, im + other.im}; }
};

template <class Real>
void set_pointers(const Extended& problem, rocfft_execution_info info, void* stores) {
  void* load = problem.is_real(input) ? reinterpret_cast<void*>(negated<Real>)
                                      : reinterpret_cast<void*>(negated<Pair<Real>>);
  void* store = problem.is_real(output) ? reinterpret_cast<void*>(doubled<Real>)
                                        : reinterpret_cast<void*>(doubled<Pair<Real>>);
  wavefft::check(rocfft_execution_info_set_load_callback(info, &load, nullptr, 0));
  wavefft::check(rocfft_execution_info_set_store_callback(info, &store, &stores, 0));
}

size_t kept_outputs(const Extended& problem) {
  size_t count = 1;
  for (const Dimension& dimension : problem.dimensions) {
    const size_t kept = dimension.windows[output].first + dimension.windows[output].last;
    count *= kept != 0 ? kept : problem.extent(dimension, output);
  }
  return count;
}

void run(const Extended& problem, Through through, const wavefft::plan& plan) {
  ExtendedTrial trial(problem);
  const wavefft::execution_info info = trial.make_info(plan.work_bytes());
  std::atomic<size_t> stores{0};
  if (through == Through::pointers)
    (problem.format == Format::f64 ? set_pointers<double> : set_pointers<float>)(problem, info.get(),
                                                                                 &stores);
  plan.execute(trial.pointers(input), trial.pointers(output), info);
  wavefft::check(wavefft_synchronize(nullptr));
  trial.verify(through == Through::memory ? 1 : callbacks_factor);
  if (through == Through::pointers && stores != kept_outputs(problem))
    throw std::runtime_error("the store callback was called " + std::to_string(stores) + " times");
}

}  // namespace

testing::AssertionResult check(const Extended& problem, Through through) {
  return check(problem, through, [&] {
    return wavefft::plan(describe(through == Through::source ? with_sources(problem) : problem));
  });
}

testing::AssertionResult check(const Extended& problem, Through through,
                               const std::function<wavefft::plan()>& make_plan) {
  try {
    run(problem, through, make_plan());
    return testing::AssertionSuccess();
  } catch (const std::exception& error) {
    return testing::AssertionFailure() << to_line(problem) << "\n    " << error.what();
  }
}

testing::AssertionResult check_all(const std::vector<Extended>& cases, Through through) {
  constexpr size_t bytes_a_point = 200;
  std::vector<Task> tasks;
  tasks.reserve(cases.size());
  for (const Extended& problem : cases)
    tasks.push_back({problem.points(), bytes_a_point * problem.points(),
                     [&problem, through] { return check(problem, through); }});
  return run_all(std::move(tasks));
}

std::vector<Extended> expand_extended(std::initializer_list<std::string> patterns) {
  std::vector<Extended> cases;
  for (const std::string& line : spelled_lines(patterns)) cases.push_back(parse_extended(line));
  return cases;
}

}  // namespace wavefft::client
