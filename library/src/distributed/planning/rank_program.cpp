#include "distributed/planning/rank_program.h"

#include <numeric>

#include "distributed/geometry/four_step.h"
#include "distributed/planning/device_writer.h"

namespace wavefft::distributed {
namespace {

LocalStep plain_copy(const Address& from, const Address& to, int64_t bytes) {
  return {from, to, std::nullopt, bytes};
}

// Moves messages to a pinned area, and returns the copies between their old and new places.
std::vector<LocalStep> through_pinned(std::vector<Message>& messages, int area, bool sending,
                                      RankProgram& program) {
  std::vector<LocalStep> steps;
  int64_t used = 0;
  for (Message& message : messages) {
    const Address pinned{Buffer::work, message.address.device, area, used};
    const LocalStep step = sending ? plain_copy(message.address, pinned, message.bytes)
                                   : plain_copy(pinned, message.address, message.bytes);
    const auto continues = [&](Address LocalStep::*end) {
      const Address after = steps.back().*end + steps.back().bytes;
      return after.shares_a_base_with(step.*end) && after.bytes == (step.*end).bytes;
    };
    if (!steps.empty() && continues(&LocalStep::from) && continues(&LocalStep::to)) {
      steps.back().bytes += step.bytes;
    } else {
      steps.push_back(step);
    }
    message.address = pinned;
    used += message.bytes;
  }
  program.pinned_bytes.at(area) = std::max(program.pinned_bytes.at(area), used);
  return steps;
}

void add_traffic(const Reshape& reshape, const Traffic& traffic, Piece& piece) {
  for (const auto& [bricks, ends] : traffic) {
    if (ends.from && ends.to) {
      piece.peer_copies.push_back(
          plain_copy(ends.from->data.address, ends.to->data.address, ends.to->bytes()));
    } else if (ends.from) {
      piece.sends.push_back(
          {ends.from->data.address, ends.from->bytes(), reshape.targets[bricks.second].owner.rank});
    } else {
      piece.receives.push_back(
          {ends.to->data.address, ends.to->bytes(), reshape.sources[bricks.first].owner.rank});
    }
  }
}

}  // namespace

int64_t RankProgram::work_bytes() const {
  int64_t bytes = 0;
  for (const auto& [device, areas] : area_bytes) bytes = std::accumulate(areas.begin(), areas.end(), bytes);
  return bytes;
}

RankProgram write_program(const Distribution& distribution, const Route& route, int rank, int pieces,
                          bool via_host) {
  RankProgram program;
  if (distribution.is_four_step) {
    program.chirps = chirp_count(distribution);
    program.chirp_period = distribution.dimension(0).length * distribution.dimension(1).length;
  }
  std::vector<DeviceWriter> writers;
  for (const Owner& owner : distribution.workers) {
    if (owner.rank == rank && program.area_bytes.count(owner.device) == 0)
      writers.emplace_back(distribution, route, owner, program);
  }
  for (size_t phase = 0; phase + 1 < route.size(); ++phase) {
    const Reshape reshape(distribution, route, phase, pieces);
    std::vector<Piece>& own = program.phases.emplace_back(reshape.pieces);
    std::vector<Traffic> traffic(reshape.pieces);
    for (DeviceWriter& writer : writers) writer.write(phase, reshape, own, traffic);
    for (int number = 0; number < reshape.pieces; ++number) {
      Piece& piece = own[number];
      add_traffic(reshape, traffic[number], piece);
      if (!via_host) continue;
      const std::vector<LocalStep> out =
          through_pinned(piece.sends, pinned_outgoing_area + number % 2, true, program);
      const std::vector<LocalStep> in =
          through_pinned(piece.receives, pinned_incoming_area + number % 2, false, program);
      append(piece.produce, out);
      piece.consume.insert(piece.consume.begin(), in.begin(), in.end());
    }
  }
  std::vector<Piece>& last = program.phases.emplace_back(1);
  for (DeviceWriter& writer : writers) writer.finish(last[0].produce);
  return program;
}

}  // namespace wavefft::distributed
