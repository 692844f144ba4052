#include "distributed/execution/prepared.h"

#include <set>

#include "plan/roots.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

// See four_step.h.
template <class Real>
std::shared_ptr<void> chirp_table(int64_t count, int64_t period, Device& device) {
  const RootTable root(2 * period);
  std::vector<kernels::Complex<Real>> table(2 * count);
  for (int64_t m = 0, square = 0; m < count; square = (square + 2 * m++ + 1) % (2 * period)) {
    table[m] = rounded<Real>(root(square));
    table[count + m] = {table[m].re, -table[m].im};
  }
  const size_t bytes = table.size() * sizeof table[0];
  std::shared_ptr<void> memory = owned(device, bytes);
  device.transfer(memory.get(), table.data(), bytes);
  return memory;
}

std::vector<Action> actions_of(const RankProgram& program) {
  std::vector<Action> actions;
  const auto compute = [&](const std::vector<LocalStep>& steps) {
    if (!steps.empty()) actions.push_back({Action::compute, nullptr, &steps});
  };
  const auto has_messages = [](const Piece& piece) {
    return !piece.sends.empty() || !piece.receives.empty();
  };
  const auto send_off = [&](const Piece& piece, size_t number) {
    if (has_messages(piece) || !piece.peer_copies.empty()) actions.push_back({Action::depart, &piece});
    if (has_messages(piece)) actions.push_back({Action::post, &piece, nullptr, number % 2});
  };
  for (const std::vector<Piece>& phase : program.phases) {
    compute(phase[0].produce);
    send_off(phase[0], 0);
    if (phase.size() > 1) compute(phase[1].produce);
    for (size_t i = 0; i < phase.size(); ++i) {
      if (!phase[i].peer_copies.empty()) actions.push_back({Action::follow_copies});
      if (i + 1 < phase.size()) send_off(phase[i + 1], i + 1);
      if (has_messages(phase[i])) actions.push_back({Action::arrive, nullptr, nullptr, i % 2});
      compute(phase[i].consume);
      if (i + 2 < phase.size()) compute(phase[i + 2].produce);
    }
  }
  return actions;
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

Prepared::Prepared(RankProgram program, const Distribution& all, int rank, const PlanOptions& options)
    : program_(std::move(program)),
      plans_(program_, all.share_bytes(rank), options),
      actions_(actions_of(program_)) {
  for (const auto& [ordinal, areas] : program_.area_bytes) {
    Device& device = device_at(ordinal);
    for (const auto& [other, peer] : workspaces_) {
      device.enable_peer_access(*peer.device);
      peer.device->enable_peer_access(device);
    }
    Workspace& workspace = workspaces_[ordinal];
    workspace.device = &device;
    for (int area = 0; area < device_areas; ++area) {
      workspace.starts.at(area) = workspace.bytes;
      workspace.bytes += aligned_up(areas.at(area));
    }
    require(static_cast<size_t>(workspace.bytes) <= device.memory_bytes(), Fault::memory,
            "the work memory would take ", workspace.bytes, " bytes, but ", device.name(), " has ",
            device.memory_bytes());
    workspace.pool = std::make_unique<WorkPool>(device, workspace.bytes);
    const auto make_chirps =
        all.problem.arithmetic() == Precision::f64 ? chirp_table<double> : chirp_table<float>;
    if (program_.chirps != 0) workspace.chirps = make_chirps(program_.chirps, program_.chirp_period, device);
  }
}

std::string Prepared::text() const {
  std::string lines;
  for (const auto& [ordinal, workspace] : workspaces_)
    lines += concat("work bytes: ", workspace.bytes, " on device ", ordinal, '\n');
  if (program_.chirps != 0) lines += "algorithm: four-step\n";
  for (size_t phase = 0; phase < program_.phases.size(); ++phase)
    lines += concat("phase ", phase + 1, ": ", phase_text(program_.phases[phase]), '\n');
  return lines + plans_.text();
}

}  // namespace wavefft::distributed
