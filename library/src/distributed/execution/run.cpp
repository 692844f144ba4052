#include "distributed/execution/run.h"

#include <chrono>

namespace wavefft::distributed {
namespace {

class Execution {
 public:
  explicit Execution(const Run& run) : run_(run), is_timed_(run.timers != Timers{}) {}

  std::exception_ptr execute_program(const RankProgram& program) {
    if (is_timed_) synchronize(&DeviceContext::stream);
    for (const std::vector<Piece>& phase : program.phases) {
      enqueue(phase.front().produce);
      for (size_t i = 0; i < phase.size(); ++i) {
        const Piece& piece = phase[i];
        const bool travels = !piece.sends.empty() || !piece.receives.empty() || !piece.peer_copies.empty();
        if (travels) {
          // After this, the piece is produced, and the areas that it arrives in are free again.
          synchronize(&DeviceContext::stream);
          timed(exchanging, [&] {
            start(piece);
            if (is_timed_) wait(piece);
          });
        }
        if (i > 0) enqueue(phase[i - 1].consume);
        if (i + 1 < phase.size()) enqueue(phase[i + 1].produce);
        if (!is_timed_ && travels) wait(piece);
      }
      enqueue(phase.back().consume);
    }
    synchronize(&DeviceContext::stream);
    for (int activity = 0; activity < activities; ++activity) {
      if (run_.timers[activity] != nullptr) *run_.timers[activity] = seconds_[activity];
    }
    return failure_;
  }

 private:
  [[nodiscard]] char* pointer(const Address& address) const {
    void* const base = address.space == Space::work ? run_.contexts.at(address.device).areas.at(address.index)
                       : address.space == Space::input ? run_.in[address.index]
                                                       : run_.out[address.index];
    return static_cast<char*>(base) + address.bytes;
  }

  template <class Action>
  void attempt(Action action) {
    try {
      action();
    } catch (const std::exception&) {
      if (!failure_) failure_ = std::current_exception();
    }
  }

  template <class Action>
  void timed(Activity activity, Action action) {
    if (!is_timed_) return action();
    const auto start = std::chrono::steady_clock::now();
    action();
    synchronize(&DeviceContext::stream);
    seconds_[activity] += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  void synchronize(Stream DeviceContext::*stream) {
    for (const auto& entry : run_.contexts)
      attempt([&] { entry.second.device->synchronize(entry.second.*stream); });
  }

  void enqueue(const LocalStep& step) const {
    const DeviceContext& context = run_.contexts.at(step.to.device);
    if (!step.problem)
      return context.device->enqueue_copy(pointer(step.to), pointer(step.from), step.bytes, nullptr,
                                          context.stream);
    Operands operands;
    operands.in[0] = pointer(step.from);
    operands.out[0] = pointer(step.to);
    operands.work = context.areas[local_area];
    operands.stream = context.stream;
    run_.plans.plan_of(step).execute(operands);
  }

  void enqueue(const std::vector<LocalStep>& steps) {
    const auto activity_of = [](const LocalStep& step) {
      return !step.problem ? exchanging : step.problem->kind == Kind::copy ? packing : computing;
    };
    for (auto next = steps.begin(); next != steps.end() && !failure_;) {
      const Activity activity = activity_of(*next);
      timed(activity, [&] {
        for (; next != steps.end() && activity_of(*next) == activity && !failure_; ++next)
          attempt([&] { enqueue(*next); });
      });
    }
  }

  void start(const Piece& piece) {
    Communicator& communicator = run_.communicator;
    for (const Message& message : piece.receives)
      communicator.receive(pointer(message.address), message.bytes, message.rank);
    // Each rank starts with the one after it, so that they do not all send to the same one at once.
    for (const bool is_later : {true, false}) {
      for (const Message& message : piece.sends) {
        if ((message.rank > communicator.rank()) == is_later)
          communicator.send(pointer(message.address), message.bytes, message.rank);
      }
    }
    for (const LocalStep& copy : piece.peer_copies) {
      const DeviceContext& context = run_.contexts.at(copy.to.device);
      attempt([&] {
        context.device->enqueue_copy(pointer(copy.to), pointer(copy.from), copy.bytes,
                                     run_.contexts.at(copy.from.device).device, context.copy_stream);
      });
    }
  }

  void wait(const Piece& piece) {
    run_.communicator.wait();
    if (!piece.peer_copies.empty()) synchronize(&DeviceContext::copy_stream);
  }

  const Run& run_;
  bool is_timed_;
  std::array<double, activities> seconds_{};
  std::exception_ptr failure_;
};

}  // namespace

std::exception_ptr execute_program(const RankProgram& program, const Run& run) {
  return Execution(run).execute_program(program);
}

}  // namespace wavefft::distributed
