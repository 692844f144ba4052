#include "distributed/field_plan.h"

#include <charconv>
#include <set>
#include <sstream>

#include "problem/error.h"
#include "problem/validate.h"
#include "runtime/environment.h"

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

// What a leg does, in a line.
std::string leg_text(const std::vector<Piece>& leg) {
  std::set<size_t> transforms, packs, unpacks;
  std::set<int> ranks;
  int64_t sent = 0, copied = 0;
  for (const Piece& piece : leg) {
    for (const Step& step : piece.produce) {
      if (step.problem) (step.problem->kind == Kind::copy ? packs : transforms).insert(step.plan + 1);
    }
    for (const Step& step : piece.consume) {
      if (step.problem) unpacks.insert(step.plan + 1);
    }
    for (const Message& message : piece.sends) {
      sent += message.bytes;
      ranks.insert(message.rank);
    }
    for (const Step& copy : piece.peer_copies) copied += copy.from.device != copy.to.device ? copy.bytes : 0;
  }
  const auto plans = [](const char* job, const std::set<size_t>& numbers) {
    std::string text = numbers.empty() ? concat("no ", job) : concat(job, " by local plan");
    for (const size_t number : numbers) text += concat(' ', number);
    return text;
  };
  return concat(plans("transform", transforms), ", ", plans("packing", packs), ", ", sent, " bytes to ",
                ranks.size(), " ranks and ", copied, " to other devices in ", leg.size(), " pieces, ",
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
    script_ = choose_script(all, ranks.rank(), pieces_, staged_,
                            [&](double value) { return ranks.largest_in_step(value); });
    prepare(all.share_bytes(ranks.rank()));
  });
}

void FieldPlan::read_variables() {
  const std::string buffers = variable("WAVEFFT_MPI_BUFFERS"), pieces = variable("WAVEFFT_EXCHANGE_PIECES");
  require(buffers.empty() || buffers == "device" || buffers == "host", Fault::failure,
          "WAVEFFT_MPI_BUFFERS is '", buffers, "'; it must be device or host");
  staged_ = buffers.empty() ? !communicator_->reaches_memory_of(current_device().traits().vendor)
                            : buffers == "host";
  const char* const end = pieces.data() + pieces.size();
  require(pieces.empty() ||
              (std::from_chars(pieces.data(), end, pieces_).ptr == end && pieces_ >= 1 && pieces_ <= 64),
          Fault::failure, "WAVEFFT_EXCHANGE_PIECES is '", pieces, "'; it must be from 1 to 64");
}

void FieldPlan::prepare(int64_t share_bytes) {
  plans_.emplace(script_, share_bytes, effort_in_force(request_.effort));

  for (const auto& [ordinal, areas] : script_.area_bytes) {
    Workshop& workshop = workshops_[ordinal];
    workshop.device = &device_at(ordinal);
    for (int area = 0; area < device_areas; ++area) {
      workshop.starts.at(area) = workshop.bytes;
      workshop.bytes += aligned_up(areas.at(area));
    }
    require(static_cast<size_t>(workshop.bytes) <= workshop.device->memory_bytes(), Fault::memory,
            "the work memory would take ", workshop.bytes, " bytes, but ", workshop.device->name(), " has ",
            workshop.device->memory_bytes());
    workshop.copy_stream = workshop.device->private_stream();
  }
  for (int area = device_areas; area < all_areas; ++area) {
    const int64_t bytes = script_.pinned_bytes.at(area);
    if (bytes != 0) pinned_.at(area) = workshops_.begin()->second.device->pinned_memory(bytes);
  }
}

std::map<int, size_t> FieldPlan::work_sizes() const {
  std::map<int, size_t> sizes;
  for (const auto& [ordinal, workshop] : workshops_) sizes[ordinal] = workshop.bytes;
  return sizes;
}

size_t FieldPlan::work_bytes() const {
  for (const int ordinal : {current_device().ordinal(), home_}) {
    if (workshops_.count(ordinal) != 0) return workshops_.at(ordinal).bytes;
  }
  return 0;
}

std::string FieldPlan::text() const {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << request_.parameters << "rank: " << communicator_->rank() << " of " << communicator_->size() << '\n';
  for (const bool is_input : {true, false}) {
    for (const Brick& brick : is_input ? own().in : own().out) {
      out << side_name(is_input) << " brick: " << box_text(brick.box, own().dimensions) << " on device "
          << brick.site.device << '\n';
    }
  }
  if (communicator_->size() > 1)
    out << "MPI buffers: " << (staged_ ? "pinned host memory" : "device pointers") << '\n';
  out << "work buffer bytes: " << work_bytes() << '\n';
  for (const auto& [ordinal, workshop] : workshops_)
    out << "work bytes: " << workshop.bytes << " on device " << ordinal << '\n';
  for (size_t leg = 0; leg < script_.legs.size(); ++leg)
    out << "stage " << leg + 1 << ": " << leg_text(script_.legs[leg]) << '\n';
  plans_->print(out);
  return out.str();
}

Station FieldPlan::station(int ordinal, Workshop& workshop, const Call& call) const {
  const Loan loan = call.loans->on(ordinal);
  Station station{workshop.device, loan.stream, workshop.copy_stream.get()};
  require(workshop.device->queue(station.stream).capture == 0, Fault::unsupported,
          "a plan with fields waits for its work, so it cannot be captured in a graph");
  const bool is_lent = loan.work != nullptr;
  if (!is_lent && !workshop.memory && workshop.bytes != 0)
    workshop.memory = owned(*workshop.device, workshop.bytes);
  char* const work = static_cast<char*>(is_lent ? loan.work : workshop.memory.get());
  for (int area = 0; area < all_areas; ++area) {
    station.areas.at(area) =
        area < device_areas ? work + workshop.starts.at(area) : static_cast<char*>(pinned_.at(area).get());
  }
  return station;
}

void FieldPlan::execute(const std::function<Call()>& call) const {
  const std::lock_guard lock(executing_);
  Call checked;
  const auto take_stations = [&] {
    checked = call();
    for (auto& [ordinal, workshop] : workshops_) stations_[ordinal] = station(ordinal, workshop, checked);
  };
  communicator_->agree(std::ref(take_stations));  // a reference spares std::function an allocation
  const std::exception_ptr failure =
      perform(script_, {*plans_, *communicator_, checked.in, checked.out, checked.timers, stations_});
  communicator_->agree([&] {
    if (failure) std::rethrow_exception(failure);
  });
}

}  // namespace wavefft::distributed
