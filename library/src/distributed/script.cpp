#include "distributed/script.h"

#include <numeric>

#include "distributed/site_writer.h"

namespace wavefft::distributed {
namespace {

Step plain_copy(const Address& from, const Address& to, int64_t bytes) {
  Step step;
  step.from = from;
  step.to = to;
  step.bytes = bytes;
  return step;
}

// Moves messages to a pinned area, and returns the copies between their old and new places.
std::vector<Step> stage(std::vector<Message>& messages, int area, bool sending, Script& script) {
  std::vector<Step> steps;
  int64_t used = 0;
  for (Message& message : messages) {
    const Address pinned{Space::work, message.address.device, area, used};
    const Step step = sending ? plain_copy(message.address, pinned, message.bytes)
                              : plain_copy(pinned, message.address, message.bytes);
    const auto continues = [&](Address Step::*end) {
      const Address after = steps.back().*end + steps.back().bytes;
      return after.shares_a_base_with(step.*end) && after.bytes == (step.*end).bytes;
    };
    if (!steps.empty() && continues(&Step::from) && continues(&Step::to)) {
      steps.back().bytes += step.bytes;
    } else {
      steps.push_back(step);
    }
    message.address = pinned;
    used += message.bytes;
  }
  script.pinned_bytes.at(area) = std::max(script.pinned_bytes.at(area), used);
  return steps;
}

void add_traffic(const Exchange& exchange, const Traffic& traffic, Piece& piece) {
  for (const auto& [bricks, ends] : traffic) {
    if (ends.from && ends.to) {
      piece.peer_copies.push_back(plain_copy(ends.from->address, ends.to->address, ends.to->bytes()));
    } else if (ends.from) {
      piece.sends.push_back(
          {ends.from->address, ends.from->bytes(), exchange.targets[bricks.second].site.rank});
    } else {
      piece.receives.push_back(
          {ends.to->address, ends.to->bytes(), exchange.sources[bricks.first].site.rank});
    }
  }
}

}  // namespace

int64_t Script::work_bytes() const {
  int64_t bytes = 0;
  for (const auto& [device, areas] : area_bytes) bytes = std::accumulate(areas.begin(), areas.end(), bytes);
  return bytes;
}

Script write_script(const Distribution& distribution, const Route& route, int rank, int pieces, bool staged) {
  Script script;
  std::vector<SiteWriter> writers;
  for (const Site& site : distribution.workers) {
    if (site.rank == rank && script.area_bytes.count(site.device) == 0)
      writers.emplace_back(distribution, route, site, script);
  }
  for (size_t stop = 0; stop + 1 < route.size(); ++stop) {
    const Exchange exchange(distribution, route, stop, pieces);
    std::vector<Piece>& leg = script.legs.emplace_back(exchange.pieces);
    std::vector<Traffic> traffic(exchange.pieces);
    for (SiteWriter& writer : writers) writer.write(stop, exchange, leg, traffic);
    for (int number = 0; number < exchange.pieces; ++number) {
      Piece& piece = leg[number];
      add_traffic(exchange, traffic[number], piece);
      if (!staged) continue;
      const std::vector<Step> out = stage(piece.sends, pinned_outgoing_area + number % 2, true, script);
      const std::vector<Step> in = stage(piece.receives, pinned_incoming_area + number % 2, false, script);
      piece.produce.insert(piece.produce.end(), out.begin(), out.end());
      piece.consume.insert(piece.consume.begin(), in.begin(), in.end());
    }
  }
  std::vector<Piece>& last = script.legs.emplace_back(1);
  for (SiteWriter& writer : writers) writer.finish(last[0].produce);
  return script;
}

}  // namespace wavefft::distributed
