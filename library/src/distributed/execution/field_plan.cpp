#include "distributed/execution/field_plan.h"

#include <charconv>
#include <set>
#include <sstream>

#include "problem/validate.h"
#include "support/environment.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

void require_equal(const std::string& own, const std::string& first) {
  std::istringstream own_lines(own), first_lines(first);
  for (std::string line, other; std::getline(own_lines, line);) {
    std::getline(first_lines, other);
    require(line == other, Fault::failure, "the parameters differ between ranks: \"", line,
            "\", but on rank 0 \"", other, "\"");
  }
}

// What a phase does, in a line.
std::string phase_text(const std::vector<Piece>& phase) {
  std::set<size_t> transforms, packs, unpacks;
  std::set<int> ranks;
  int64_t sent = 0, copied = 0;
  for (const Piece& piece : phase) {
    for (const LocalStep& step : piece.produce) {
      if (step.problem) (step.problem->kind == Kind::copy ? packs : transforms).insert(step.plan + 1);
    }
    for (const LocalStep& step : piece.consume) {
      if (step.problem) unpacks.insert(step.plan + 1);
    }
    for (const Message& message : piece.sends) {
      sent += message.bytes;
      ranks.insert(message.rank);
    }
    for (const LocalStep& copy : piece.peer_copies)
      copied += copy.from.device != copy.to.device ? copy.bytes : 0;
  }
  const auto plans = [](const char* job, const std::set<size_t>& numbers) {
    std::string text = numbers.empty() ? concat("no ", job) : concat(job, " by local plan");
    for (const size_t number : numbers) text += concat(' ', number);
    return text;
  };
  return concat(plans("transform", transforms), ", ", plans("packing", packs), ", ", sent, " bytes to ",
                ranks.size(), " ranks and ", copied, " to other devices in ", phase.size(), " pieces, ",
                plans("unpacking", unpacks));
}

}  // namespace

FieldPlan::FieldPlan(std::unique_ptr<Communicator> communicator, const std::function<Request()>& request)
    : communicator_(std::move(communicator)) {
  Communicator& ranks = *communicator_;
  ranks.agree([&] {
    request_ = request();
    home_ = current_device().ordinal();
    read_variables();
  });
  const std::string parameters = concat(request_.parameters, "WAVEFFT_EXCHANGE_PIECES: ", pieces_, '\n');
  const std::string first = ranks.broadcast(parameters, 0);
  ranks.agree([&] { require_equal(parameters, first); });

  const std::vector<int64_t> encodings = ranks.gather(encoded_bricks(own(), home_));
  ranks.agree([&] {
    const Distribution all = with_all_bricks(own(), ranks.rank(), encodings);
    check_tiling(all);
    program_ = choose_program(all, ranks.rank(), pieces_, via_host_,
                              [&](double value) { return ranks.largest_in_step(value); });
    prepare(all.share_bytes(ranks.rank()));
  });
}

void FieldPlan::read_variables() {
  const std::string buffers = variable("WAVEFFT_MPI_BUFFERS"), pieces = variable("WAVEFFT_EXCHANGE_PIECES");
  require(buffers.empty() || buffers == "device" || buffers == "host", Fault::failure,
          "WAVEFFT_MPI_BUFFERS is '", buffers, "'; it must be device or host");
  via_host_ = buffers.empty() ? !communicator_->reaches_memory_of(current_device().traits().vendor)
                              : buffers == "host";
  const char* const end = pieces.data() + pieces.size();
  require(pieces.empty() ||
              (std::from_chars(pieces.data(), end, pieces_).ptr == end && pieces_ >= 1 && pieces_ <= 64),
          Fault::failure, "WAVEFFT_EXCHANGE_PIECES is '", pieces, "'; it must be from 1 to 64");
}

void FieldPlan::prepare(int64_t share_bytes) {
  plans_.emplace(program_, share_bytes, request_.options);
  std::map<int, size_t> work_bytes;
  for (const auto& [ordinal, areas] : program_.area_bytes) {
    Workspace& workspace = workspaces_[ordinal];
    workspace.device = &device_at(ordinal);
    for (int area = 0; area < device_areas; ++area) {
      workspace.starts.at(area) = workspace.bytes;
      workspace.bytes += aligned_up(areas.at(area));
    }
    require(static_cast<size_t>(workspace.bytes) <= workspace.device->memory_bytes(), Fault::memory,
            "the work memory would take ", workspace.bytes, " bytes, but ", workspace.device->name(), " has ",
            workspace.device->memory_bytes());
    work_bytes[ordinal] = workspace.bytes;
    workspace.copy_stream = workspace.device->private_stream();
  }
  buffers_.emplace(own(), std::move(work_bytes));
  for (int area = device_areas; area < all_areas; ++area) {
    const int64_t bytes = program_.pinned_bytes.at(area);
    if (bytes != 0) pinned_.at(area) = workspaces_.begin()->second.device->pinned_memory(bytes);
  }
}

size_t FieldPlan::work_bytes() const {
  const int current = current_device().ordinal();
  return work_bytes_on(workspaces_.count(current) != 0 ? current : home_);
}

size_t FieldPlan::work_bytes_on(int ordinal) const {
  return workspaces_.count(ordinal) != 0 ? workspaces_.at(ordinal).bytes : 0;
}

std::string FieldPlan::text() const {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << request_.parameters << "rank: " << communicator_->rank() << " of " << communicator_->size() << '\n';
  for (const bool is_input : {true, false}) {
    for (const Brick& brick : is_input ? own().in : own().out) {
      out << side_name(is_input) << " brick: " << box_text(brick.box, own().dimensions) << " on device "
          << brick.owner.device << '\n';
    }
  }
  if (communicator_->size() > 1)
    out << "MPI buffers: " << (via_host_ ? "pinned host memory" : "device pointers") << '\n';
  out << "work buffer bytes: " << work_bytes() << '\n';
  for (const auto& [ordinal, workspace] : workspaces_)
    out << "work bytes: " << workspace.bytes << " on device " << ordinal << '\n';
  for (size_t phase = 0; phase < program_.phases.size(); ++phase)
    out << "phase " << phase + 1 << ": " << phase_text(program_.phases[phase]) << '\n';
  return out.str() + plans_->text();
}

DeviceContext FieldPlan::context(Workspace& workspace, const Loan& loan) const {
  DeviceContext context{workspace.device, loan.stream, workspace.copy_stream.get()};
  require(workspace.device->queue(context.stream).capture == 0, Fault::unsupported,
          "a plan with fields waits for its work, so it cannot be captured in a graph");
  const bool is_lent = loan.work != nullptr;
  if (!is_lent && !workspace.memory && workspace.bytes != 0)
    workspace.memory = owned(*workspace.device, workspace.bytes);
  char* const work = static_cast<char*>(is_lent ? loan.work : workspace.memory.get());
  for (int area = 0; area < all_areas; ++area) {
    context.areas.at(area) =
        area < device_areas ? work + workspace.starts.at(area) : static_cast<char*>(pinned_.at(area).get());
  }
  return context;
}

void FieldPlan::execute(void* const* in, void* const* out, const Loans& loans,
                        const ExecutionOptions& options, const Timers& timers) const {
  const std::lock_guard lock(executing_);
  const auto take_contexts = [&] {
    require(options.load.function == nullptr && options.store.function == nullptr, Fault::unsupported,
            "callbacks cannot be used with fields");
    buffers_->check(in, out, loans);
    for (auto& [ordinal, workspace] : workspaces_) contexts_[ordinal] = context(workspace, loans.on(ordinal));
  };
  communicator_->agree(std::ref(take_contexts));  // a reference spares std::function an allocation
  const std::exception_ptr failure =
      execute_program(program_, {*plans_, *communicator_, in, out, timers, contexts_});
  communicator_->agree([&] {
    if (failure) std::rethrow_exception(failure);
  });
}

}  // namespace wavefft::distributed
