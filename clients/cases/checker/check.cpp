#include "cases/checker/check.h"

#include <atomic>

#include "cases/checker/tasks.h"

namespace wavefft::client {
namespace {

// As the library passes it: std::complex goes by another calling convention.
template <class Real>
struct Pair {
  Real re, im;
  Pair operator-() const { return {-re, -im}; }
  Pair operator+(Pair other) const { return {re + other.re, im + other.im}; }
};

template <class T>
T negated(T* buffer, size_t index, void* /*data*/, void* /*shared*/) {
  return -buffer[index];
}

template <class T>
void doubled(T* buffer, size_t index, T value, void* stores, void* /*shared*/) {
  ++*static_cast<std::atomic<size_t>*>(stores);
  buffer[index] = value + value;
}

template <class Real>
void set_callbacks(const Case& problem, rocfft_execution_info info, void* stores) {
  void* load = problem.is_real(input) ? reinterpret_cast<void*>(negated<Real>)
                                      : reinterpret_cast<void*>(negated<Pair<Real>>);
  void* store = problem.is_real(output) ? reinterpret_cast<void*>(doubled<Real>)
                                        : reinterpret_cast<void*>(doubled<Pair<Real>>);
  require_success(rocfft_execution_info_set_load_callback(info, &load, nullptr, 0));
  require_success(rocfft_execution_info_set_store_callback(info, &store, &stores, 0));
}

// Roughly what checking a case takes: several copies of each buffer, and the reference.
size_t memory_needed(const Case& problem) {
  size_t bytes = 64 * problem.points();
  for (const Role side : {input, output}) bytes += 4 * problem.planes(side) * problem.buffer_bytes(side);
  return bytes;
}

}  // namespace

testing::AssertionResult passes(const Case& problem, const std::function<void()>& body) {
  try {
    body();
    return testing::AssertionSuccess();
  } catch (const std::exception& error) {
    return testing::AssertionFailure() << "wavefft-bench '" << to_line(problem) << "'\n    " << error.what();
  }
}

void run_and_verify(const Case& problem, const PlanHandle& plan, const CheckOptions& options) {
  Trial trial(problem, options.signal, options.allocator);
  const auto run = [&](rocfft_execution_info info) {
    plan.execute(trial.in(), trial.out(), info);
    require_success(wavefft_synchronize(nullptr));
    return trial.verify();
  };
  const execution_info info = trial.make_info(plan.work_bytes());
  const bool calls_pointers = problem.through == Through::pointers;
  std::atomic<size_t> stores{0};
  if (calls_pointers)
    (problem.format == Format::f64 ? set_callbacks<double> : set_callbacks<float>)(problem, info.get(),
                                                                                   &stores);
  const std::vector<Bytes> first = run(info.get());
  if (calls_pointers && stores != problem.kept_elements(output))
    throw std::runtime_error("the store callback was called " + std::to_string(stores) + " times");
  if (!options.repeat) return;
  trial.reset();
  if (run(problem.extended ? trial.make_info().get() : nullptr) != first)
    throw std::runtime_error("a second run gave different bits");
}

testing::AssertionResult check(const Case& problem, const CheckOptions& options) {
  return passes(problem, [&] { run_and_verify(problem, PlanHandle(problem), options); });
}

testing::AssertionResult all_pass(const std::vector<Case>& cases,
                                  const std::function<void(const Case&)>& verify) {
  return run_all(mapped(cases, [&](const Case& problem) {
    return Task{problem.points() * problem.batch(), memory_needed(problem),
                [&] { return passes(problem, [&] { verify(problem); }); }};
  }));
}

testing::AssertionResult check_all(const std::vector<Case>& cases, const CheckOptions& options) {
  return all_pass(cases, [&](const Case& problem) { run_and_verify(problem, PlanHandle(problem), options); });
}

}  // namespace wavefft::client
