#include "distributed/execution/execution.h"

#include <chrono>
#include <future>

#include "distributed/planning/products.h"

namespace wavefft::distributed {
namespace {

std::map<int, size_t> work_bytes_of(const Prepared& prepared) {
  std::map<int, size_t> bytes;
  for (const auto& [ordinal, workspace] : prepared.workspaces()) bytes[ordinal] = workspace.bytes;
  return bytes;
}

Activity activity_of(const LocalStep& step) {
  return !step.problem ? exchanging : step.problem->kind == Kind::copy ? packing : computing;
}

}  // namespace

template <class Function>
void Execution::attempt(const Function& function) {
  try {
    function();
  } catch (const std::exception&) {
    if (!failure_) failure_ = std::current_exception();
  }
}

template <class Function>
void Execution::on_each_device(const Function& function) {
  for (auto& entry : contexts_) attempt([&] { function(entry.second); });
}

template <class Function>
void Execution::timed(Activity activity, const Function& function) {
  if (timers_ == Timers{}) return function();
  has_reached(true);
  const auto start = std::chrono::steady_clock::now();
  function();
  for (const size_t batch : {0, 1}) mailbox_->has_completed(batch, true);
  on_each_device([](Context& context) { context.device->synchronize(context.copy_stream.get()); });
  has_reached(true);
  seconds_[activity] += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Execution::Execution(const Distribution& own, const Prepared& prepared, Communicator& ranks)
    : own_(own),
      prepared_(prepared),
      ranks_(ranks),
      mailbox_(ranks.mailbox()),
      buffers_(own, prepared.program().spectrum, work_bytes_of(prepared)) {
  for (const auto& [ordinal, workspace] : prepared.workspaces()) {
    contexts_[ordinal].workspace = &workspace;
    contexts_[ordinal].device = workspace.device;
  }
}

// Whatever can fail is made here and not by the constructor, where the other ranks would not hear of it.
void Execution::take(const Call& call) {
  buffers_.take(call);
  for (auto& [ordinal, context] : contexts_) {
    const Loan loan = call.options.loans.on(ordinal);
    context.stream = loan.stream;
    context.work = static_cast<char*>(loan.work);
    if (context.copied) continue;
    context.copy_stream = context.device->private_stream();
    context.reached = context.device->event();
    context.copied = context.device->event();
  }
  for (int area = device_areas; area < all_areas; ++area) {
    const int64_t bytes = prepared_.program().pinned_bytes.at(area);
    if (bytes != 0 && !pinned_.at(area))
      pinned_.at(area) = contexts_.begin()->second.device->pinned_memory(bytes);
  }
  size_t entries = own_.problem.has_energy ? 1 : 0;
  for (const Axis& loop : own_.problem.loops) entries *= loop.channels == Channels::none ? loop.length : 1;
  energies_.assign(entries, 0);
  timers_ = call.options.timers;
  seconds_ = {};
  next_action_ = 0;
}

void Execution::enqueue(const Call& call) {
  failure_ = nullptr;
  take(call);
  const bool waits = timers_ != Timers{} || own_.problem.has_energy;
  for (auto& [ordinal, context] : contexts_) {
    if (context.device->queue(context.stream).capture == 0) continue;
    require(
        contexts_.size() == 1 && !waits, Fault::unsupported,
        "a plan with fields can be captured in a graph only on one device, and with no energy and no timers");
    if (context.workspace->chirps) context.device->give_to_graph(context.stream, context.workspace->chirps);
  }
  enqueue_with_work(contexts_.begin());
  if (waits) has_reached(true);
  finish();
}

void Execution::enqueue_with_work(Contexts::iterator next) {
  if (next == contexts_.end()) {
    for (const Action& action : prepared_.actions()) perform(action, true);
    return;
  }
  Context& context = next++->second;
  if (context.work != nullptr || context.workspace->bytes == 0) return enqueue_with_work(next);
  const Queue queue = context.device->queue(context.stream);
  context.workspace->pool->area_for(queue).use(context.stream, queue, [&](void* work) {
    context.work = static_cast<char*>(work);
    enqueue_with_work(next);
  });
}

void Execution::start(const Call& call, bool aside, const std::function<void()>& check) {
  failure_ = nullptr;
  attempt([&] {
    check();
    take(call);
    for (auto& [ordinal, context] : contexts_) {
      Device& device = *context.device;
      require(device.queue(context.stream).capture == 0, Fault::unsupported,
              "a plan over ranks waits for its messages, so it cannot be captured in a graph");
      if (context.work == nullptr && !context.own_work)
        context.own_work = owned(device, context.workspace->bytes);
      if (context.work == nullptr) context.work = static_cast<char*>(context.own_work.get());
      if (!aside) continue;
      if (!context.own_stream) context.own_stream = device.private_stream();
      context.reached->record(std::exchange(context.stream, context.own_stream.get()));
      context.reached->hold_back(context.stream, ordinal);
    }
  });
  mailbox_->open(failure_ != nullptr);
  stage_ = Stage::opening;
}

bool Execution::advance(bool may_wait) {
  if (stage_ == Stage::opening) {
    if (!mailbox_->has_completed(0, may_wait)) return false;
    stage_ = mailbox_->has_any_failed() ? Stage::done : Stage::running;
  }
  if (stage_ == Stage::running) {
    for (const std::vector<Action>& actions = prepared_.actions(); next_action_ < actions.size();
         ++next_action_) {
      if (!perform(actions[next_action_], may_wait)) return false;
    }
    depart({});
    stage_ = Stage::ending;
  }
  if (stage_ == Stage::ending && has_reached(may_wait)) stage_ = Stage::done;
  return stage_ == Stage::done;
}

void Execution::finish() {
  ranks_.agree([&] {
    if (failure_) std::rethrow_exception(failure_);
  });
  for (int activity = 0; activity < activities; ++activity) {
    if (timers_[activity] != nullptr) *timers_[activity] = seconds_[activity];
  }
  if (energies_.empty()) return;
  add_energies(own_, prepared_.program(), static_cast<const char*>(pinned_[pinned_energy_area].get()),
               energies_);
  ranks_.add_up(energies_);
  ranks_.agree([&] {
    contexts_.begin()->second.device->transfer(buffers_.energies(), energies_.data(),
                                               energies_.size() * sizeof(double));
  });
}

bool Execution::is_lent(const void* work) const {
  return work != nullptr && any_of(contexts_, [&](const auto& entry) { return entry.second.work == work; });
}

bool Execution::perform(const Action& action, bool may_wait) {
  switch (action.verb) {
    case Action::compute: compute_beside_messages(*action.steps); break;
    case Action::depart: timed(exchanging, [&] { depart(*action.piece); }); break;
    case Action::post:
      while (!has_reached(false)) {
        const bool is_idle = has_no_messages();
        if (!may_wait) return false;
        if (is_idle) has_reached(true);
      }
      timed(exchanging, [&] { post(*action.piece, action.batch); });
      break;
    case Action::follow_copies: follow_copies(); break;
    case Action::arrive: return mailbox_->has_completed(action.batch, may_wait);
  }
  return true;
}

// Most MPIs move messages only while they are being called, as they are here.
bool Execution::has_no_messages() {
  const bool has_first = !mailbox_->has_completed(0, false);
  return mailbox_->has_completed(1, false) && !has_first;
}

// A GPU leaves this thread free. On the host back end, that takes another thread.
void Execution::compute_beside_messages(const std::vector<LocalStep>& steps) {
  if (contexts_.begin()->second.device->traits().vendor != Vendor::host || has_no_messages())
    return compute(steps);
  const std::future<void> work = std::async([&] { compute(steps); });
  while (work.wait_for(std::chrono::microseconds(100)) == std::future_status::timeout) has_no_messages();
  work.wait();
}

void Execution::compute(const std::vector<LocalStep>& steps) {
  for (auto next = steps.begin(); next != steps.end() && !failure_;) {
    const Activity activity = activity_of(*next);
    timed(activity, [&] {
      for (; next != steps.end() && activity_of(*next) == activity && !failure_; ++next)
        attempt([&] { enqueue(*next); });
    });
  }
}

void Execution::enqueue(const LocalStep& step) {
  const Context& context = contexts_.at(step.to.device);
  if (!step.problem)
    return context.device->enqueue_copy(pointer(step.to), pointer(step.from), step.bytes, nullptr,
                                        context.stream);
  Operands operands;
  operands.in = {pointer(step.from), pointer(step.from, 1)};
  operands.out = {pointer(step.to), pointer(step.to, 1)};
  for (const Operand& array : step.arrays) operands.arrays[array.role] = pointer(array.address);
  operands.work = pointer({Buffer::work, step.to.device, local_area});
  operands.stream = context.stream;
  prepared_.plans().plan_of(step).enqueue(operands);
}

void Execution::depart(const Piece& piece) {
  on_each_device([](Context& context) { context.reached->record(context.stream); });
  if (piece.peer_copies.empty()) return;
  on_each_device([&](Context& context) {
    for (const auto& [ordinal, other] : contexts_)
      context.reached->hold_back(other.copy_stream.get(), ordinal);
  });
  for (const LocalStep& copy : piece.peer_copies) {
    const Context& target = contexts_.at(copy.to.device);
    attempt([&] {
      target.device->enqueue_copy(pointer(copy.to), pointer(copy.from), copy.bytes,
                                  contexts_.at(copy.from.device).device, target.copy_stream.get());
    });
  }
  on_each_device([](Context& context) { context.copied->record(context.copy_stream.get()); });
}

bool Execution::has_reached(bool may_wait) {
  bool has_passed = true;
  on_each_device([&](Context& context) {
    may_wait ? context.device->synchronize(context.stream)
             : void(has_passed &= context.reached->has_passed());
  });
  return has_passed;
}

void Execution::post(const Piece& piece, size_t batch) {
  for (const Message& message : piece.receives)
    mailbox_->receive(pointer(message.address), message.bytes, message.rank, batch);
  // Each rank starts with the one after it, so that they do not all send to the same one at once.
  for (const bool is_later : {true, false}) {
    for (const Message& message : piece.sends) {
      if ((message.rank > ranks_.rank()) == is_later)
        mailbox_->send(pointer(message.address), message.bytes, message.rank, batch);
    }
  }
}

void Execution::follow_copies() {
  on_each_device([&](Context& context) {
    for (const auto& [ordinal, other] : contexts_) context.copied->hold_back(other.stream, ordinal);
  });
}

char* Execution::pointer(const Address& address, int plane) const {
  if (address.space != Buffer::work) return buffers_.pointer(address, plane);
  if (plane != 0) return nullptr;
  const Context& context = contexts_.at(address.device);
  if (address.index < device_areas)
    return context.work + context.workspace->starts.at(address.index) + address.bytes;
  return static_cast<char*>(
             (address.index == chirp_area ? context.workspace->chirps : pinned_.at(address.index)).get()) +
         address.bytes;
}

}  // namespace wavefft::distributed
