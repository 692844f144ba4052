#include "accuracy_test_common.h"
#include "checker/tasks.h"

namespace wavefft::client {
namespace {

// Roughly what checking a case takes: several copies of each buffer, and the reference.
size_t memory_needed(const Transform& transform) {
  const Array in = input_array(transform), out = output_array(transform);
  return 4 * (in.planes() * in.bytes() + out.planes() * out.bytes()) + 64 * transform.points();
}

}  // namespace

testing::AssertionResult passes(const Transform& transform, const std::function<void()>& body) {
  try {
    body();
    return testing::AssertionSuccess();
  } catch (const std::exception& error) {
    return testing::AssertionFailure() << bench_command(transform) << "\n    " << error.what();
  }
}

testing::AssertionResult check(const Transform& transform, const CheckOptions& options) {
  return passes(transform, [&] {
    const PlanHandle plan(transform);
    Trial trial(transform, options);
    const auto run = [&](rocfft_execution_info info) {
      plan.execute(trial.in(), trial.out(), info);
      require_success(wavefft_synchronize(nullptr));
      return trial.verify();
    };
    const ExecutionInfo info = make_execution_info();
    trial.lend_work_buffer(plan.work_bytes(), info.get());
    const std::vector<Bytes> first = run(info.get());
    if (!options.repeat) return;
    trial.reset();
    if (run(nullptr) != first) throw std::runtime_error("a second run gave different bits");
  });
}

testing::AssertionResult check_all(const std::vector<Transform>& cases, const Check& check_one) {
  std::vector<Task> tasks;
  tasks.reserve(cases.size());
  for (const Transform& transform : cases)
    tasks.push_back({transform.points() * transform.batch, memory_needed(transform),
                     [&] { return check_one(transform); }});
  return run_all(std::move(tasks));
}

testing::AssertionResult check_all(const std::vector<Transform>& cases, const CheckOptions& options) {
  return check_all(cases, [&](const Transform& transform) { return check(transform, options); });
}

}  // namespace wavefft::client
