#include "distributed/execution/field_plan.h"

#include <charconv>
#include <sstream>

#include "distributed/execution/progress.h"
#include "distributed/mpi/path.h"
#include "problem/validate.h"
#include "support/environment.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

// Some lines are left out where they have their default, so those of one place may name different things.
void require_equal(const std::string& own, const std::string& first) {
  const auto name_in = [](const std::string& line) { return line.substr(0, line.find(':') + 1); };
  std::istringstream own_lines(own), first_lines(first);
  for (std::string line, other; std::getline(own_lines, line);) {
    std::getline(first_lines, other);
    if (line == other) continue;
    const char* const differ = "the parameters differ between ranks: \"";
    require(name_in(line) != name_in(other), Fault::failure, differ, line, "\", but on rank 0 \"", other,
            '"');
    const std::string rest_of_first(std::istreambuf_iterator<char>(first_lines), {});
    require(concat('\n', rest_of_first).find('\n' + name_in(line)) != std::string::npos, Fault::failure,
            differ, line, "\", which rank 0 lacks");
    fail(Fault::failure, differ, other, "\" on rank 0, which this rank lacks");
  }
}

// 0 leaves the choice to the planner.
int pieces_from_environment() {
  const std::string text = variable("WAVEFFT_EXCHANGE_PIECES");
  const char* const end = text.data() + text.size();
  int pieces = 0;
  require(
      text.empty() || (std::from_chars(text.data(), end, pieces).ptr == end && pieces >= 1 && pieces <= 64),
      Fault::failure, "WAVEFFT_EXCHANGE_PIECES is '", text, "'; it must be from 1 to 64");
  return pieces;
}

}  // namespace

class FieldPlan::OverRanks final : public Started, private NotCopied {
 public:
  OverRanks(std::shared_ptr<const FieldPlan> plan, Executions::iterator execution, bool has_thread)
      : plan_(std::move(plan)), execution_(execution), progress_(std::in_place, *execution, has_thread) {}
  ~OverRanks() override {
    progress_.reset();
    plan_->retire(execution_);
  }

  bool is_done() override { return progress_->is_done(); }
  void wait() override {
    progress_->wait();
    const std::lock_guard lock(plan_->mutex_);
    execution_->finish();
  }

 private:
  std::shared_ptr<const FieldPlan> plan_;
  Executions::iterator execution_;
  std::optional<Progress> progress_;
};

FieldPlan::FieldPlan(std::unique_ptr<Communicator> communicator, const std::function<Request()>& request)
    : communicator_(std::move(communicator)) {
  Communicator& ranks = *communicator_;
  int pieces = 0;
  Device* home = nullptr;
  ranks.agree([&] {
    request_ = request();
    home_ = current_device().ordinal();
    const auto held = find_if(own().in, [](const Brick& brick) { return brick.box.volume() != 0; });
    home = &device_at(held != own().in.end() ? held->owner.device : home_);
    pieces = pieces_from_environment();
  });
  const std::string parameters = concat(request_.parameters, "WAVEFFT_EXCHANGE_PIECES: ", pieces, '\n');
  const std::string first = ranks.broadcast(parameters, 0);
  ranks.agree([&] { require_equal(parameters, first); });

  path_ = chosen_path(ranks, *home);
  const std::vector<int64_t> encodings = ranks.gather(encoded_bricks(own(), home_));
  ranks.agree([&] {
    const Distribution all = with_all_bricks(own(), ranks.rank(), encodings);
    check_tiling(all);
    prepared_.emplace(choose_program(all, ranks.rank(), pieces, path_ == Path::pinned,
                                     [&](double value) { return ranks.largest_in_step(value); }),
                      all, ranks.rank(), request_.options);
    idle_.emplace_back(own(), *prepared_, ranks);
  });
}

size_t FieldPlan::work_bytes() const {
  const int current = current_device().ordinal();
  return work_bytes_on(prepared_->workspaces().count(current) != 0 ? current : home_);
}

size_t FieldPlan::work_bytes_on(int ordinal) const {
  return prepared_->workspaces().count(ordinal) != 0 ? prepared_->workspaces().at(ordinal).bytes : 0;
}

std::string FieldPlan::text() const {
  std::string lines =
      concat(request_.parameters, "rank: ", communicator_->rank(), " of ", communicator_->size(), '\n');
  for (const auto& [name, field] :
       {std::pair{"input", &own().in}, {"output", &own().out}, {"spectrum", &spectrum()}}) {
    for (const Brick& brick : *field)
      lines += concat(name, " brick: ", own().box_text(brick.box), " on device ", brick.owner.device, '\n');
  }
  if (communicator_->size() > 1)
    lines += concat("MPI buffers: ", path_ == Path::pinned ? "pinned host memory" : "device pointers", '\n');
  return concat(lines, "work buffer bytes: ", work_bytes(), '\n', prepared_->text());
}

FieldPlan::Executions::iterator FieldPlan::started(const Call& call, bool aside,
                                                   const std::function<void()>& check) const {
  const std::lock_guard lock(mutex_);
  if (idle_.empty()) idle_.emplace_back(own(), *prepared_, *communicator_);
  const auto check_all = [&] {
    check();
    for (const auto& [ordinal, workspace] : prepared_->workspaces()) {
      const void* const work = workspace.bytes != 0 ? call.options.loans.on(ordinal).work : nullptr;
      require(!any_of(busy_, [&](const Execution& other) { return other.is_lent(work); }), Fault::work_buffer,
              "the work buffer is still in use by an execution that has not been waited for");
    }
  };
  idle_.front().start(call, aside, std::ref(check_all));  // a reference spares std::function an allocation
  busy_.splice(busy_.begin(), idle_, idle_.begin());
  return busy_.begin();
}

void FieldPlan::retire(Executions::iterator execution) const {
  const std::lock_guard lock(mutex_);
  idle_.splice(idle_.begin(), busy_, execution);
}

void FieldPlan::execute(const Call& call) const {
  const std::lock_guard lock(mutex_);
  if (!request_.has_ranks) return idle_.front().enqueue(call);
  const auto execution = started(call, false, [] {});
  const auto put_back = [&](Execution* /*same*/) { retire(execution); };
  const std::unique_ptr<Execution, decltype(put_back)> running(&*execution, put_back);
  run_to_end(*running);
  running->finish();
}

std::unique_ptr<Started> FieldPlan::start(const Call& call, const std::function<void()>& check) const {
  if (request_.has_ranks) {
    const bool has_thread = communicator_->allows_threads();
    return std::make_unique<OverRanks>(shared_from_this(), started(call, true, check), has_thread);
  }
  check();
  auto enqueued = std::make_unique<Enqueued>();
  for (const auto& [ordinal, workspace] : prepared_->workspaces())
    enqueued->add(*workspace.device, call.options.loans.on(ordinal).stream);
  execute(call);
  enqueued->mark_end();
  return enqueued;
}

}  // namespace wavefft::distributed
