#include "distributed/script.h"

#include <numeric>

#include "distributed/exchange.h"
#include "distributed/view.h"
#include "problem/error.h"
#include "problem/validate.h"

namespace wavefft::distributed {
namespace {

using Views = std::map<size_t, View>;  // by the index of their brick
using Copies = std::vector<std::pair<View, View>>;

// The ends of a parcel that lie on this rank.
struct Ends {
  std::optional<View> from, to;
};
using Traffic = std::map<std::pair<size_t, size_t>, Ends>;  // in the order that matches sends to receives

bool is_valid(const Problem& problem) {
  try {
    validate(problem);
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Follows the data on one device of this rank, and writes that device's steps.
class SiteWriter {
 public:
  SiteWriter(const Distribution& distribution, const Route& route, Site site, Script& script)
      : distribution_(distribution),
        route_(route),
        site_(site),
        area_bytes_(script.area_bytes[site.device]),
        held_(callers_views(Space::input)) {
    for (size_t stop = 0; stop < route.size(); ++stop)
      last_transform_ = route[stop].axes != 0 ? stop : last_transform_;
  }

  void write(size_t stop, const Exchange& exchange, std::vector<Piece>& pieces,
             std::vector<Traffic>& traffic) {
    stop_ = stop;
    exchange_ = &exchange;
    const std::vector<Parcel> leaving = exchange.parcels(site_, true),
                              arriving = exchange.parcels(site_, false);
    const auto stays = [&](const Parcel& parcel) {
      return exchange.sources[parcel.source].site == exchange.targets[parcel.target].site;
    };
    if (std::all_of(leaving.begin(), leaving.end(), stays) &&
        std::all_of(arriving.begin(), arriving.end(), stays))
      return rearrange(leaving, pieces[0].produce);

    for (int piece = 0; piece < exchange.pieces; ++piece)
      produce(piece, in_piece(leaving, piece), pieces[piece].produce, traffic[piece]);
    for (int piece = 0; piece < exchange.pieces; ++piece)
      consume(piece, in_piece(arriving, piece), pieces[piece].consume, traffic[piece]);
    held_ = next_views();
    area_ = free_area();
  }

  void finish(std::vector<Step>& steps) {
    stop_ = route_.size() - 1;
    Copies copies;
    for (const auto& [brick, output] : callers_views(Space::output)) {
      const View& view = held_.at(brick);
      if (route_.back().axes != 0) {
        steps.push_back(transform(view, output));
      } else if (view.address.space == Space::work) {
        copies.emplace_back(view, output);
      }
    }
    add_copy_steps(copies, steps);
  }

 private:
  [[nodiscard]] Views callers_views(Space space) const {
    const bool is_input = space == Space::input;
    const Field& field = is_input ? distribution_.in : distribution_.out;
    Views views;
    for (size_t i = 0; i < field.size(); ++i) {
      const Brick& brick = field[i];
      if (!(brick.site == site_)) continue;
      const bool is_real = distribution_.has_real_side(is_input);
      const Address address{distribution_.in_place ? Space::input : space, site_.device, brick.number,
                            brick.offset * distribution_.element_bytes(is_real)};
      views[i] = {brick.box, brick.strides, address, is_real, distribution_.precision};
    }
    return views;
  }

  [[nodiscard]] int free_area() const { return area_ == first_area ? second_area : first_area; }

  // An uncut exchange hands its data from one large area to the other at each step, and so needs no others.
  int area_for(int piece_area) {
    if (exchange_->pieces > 1) return piece_area;
    return area_ = free_area();
  }

  // Packs a box at `next` in the order of the messages, and moves `next` past it.
  [[nodiscard]] View laid_out(const Box& box, Address& next) const {
    const View view{box, packed_strides(box, exchange_->order), next, exchange_->is_real,
                    distribution_.precision};
    next = next + view.bytes();
    return view;
  }

  View reserved(const Box& box, Address& next) {
    const View view = laid_out(box, next);
    area_bytes_.at(next.index) = std::max(area_bytes_.at(next.index), next.bytes);
    return view;
  }

  [[nodiscard]] Address start_of(int area) const { return {Space::work, site_.device, area}; }

  // The caller's output cannot hold the data before a real transform, or while it is still the input.
  [[nodiscard]] bool arrives_in_output() const {
    return stop_ + 2 == route_.size() && !(distribution_.is_real() && has(route_.back().axes, 0)) &&
           !(distribution_.in_place && stop_ == 0);
  }

  Views next_views() {
    if (arrives_in_output()) return callers_views(Space::output);
    Views views;
    Address next = start_of(free_area());
    for (size_t i = 0; i < exchange_->targets.size(); ++i) {
      if (exchange_->targets[i].site == site_) views[i] = reserved(exchange_->targets[i].box, next);
    }
    return views;
  }

  [[nodiscard]] Step transform(const View& from, const View& to) const {
    return transform_step(distribution_, route_[stop_].axes,
                          stop_ == last_transform_ ? distribution_.scale : 1, from, to);
  }

  [[nodiscard]] std::vector<Parcel> in_piece(const std::vector<Parcel>& parcels, int piece) const {
    std::vector<Parcel> found;
    for (Parcel parcel : parcels) {
      parcel.box = overlap(parcel.box, exchange_->piece_of(parcel.source, piece));
      if (parcel.box.volume() != 0) found.push_back(parcel);
    }
    return found;
  }

  // Transforms one of `pieces` of each brick into an area.
  Views transformed(int piece, int pieces, int area, std::vector<Step>& steps) {
    Views views;
    Address next = start_of(area);
    for (const auto& [brick, view] : held_) {
      const Box box = part_of(exchange_->sources[brick].box, exchange_->piece_dimension, piece, pieces);
      if (box.volume() == 0) continue;
      views[brick] = reserved(box, next);
      steps.push_back(
          transform(view.part(part_of(view.box, exchange_->piece_dimension, piece, pieces)), views[brick]));
    }
    return views;
  }

  // Whether the whole transform can be done where each input brick lies, and if so does it.
  bool transforms_in_place(const std::vector<Parcel>& parcels, std::vector<Step>& steps) {
    if (!distribution_.in_place || route_.size() != 2 || route_.back().axes != 0) return false;
    Views outputs = callers_views(Space::output);
    std::vector<Step> found;
    for (const Parcel& parcel : parcels) {
      const Step& step = found.emplace_back(transform(held_.at(parcel.source), outputs.at(parcel.target)));
      if (!(parcel.box == outputs.at(parcel.target).box) || !step.problem->in_place ||
          !is_valid(*step.problem))
        return false;
    }
    steps.insert(steps.end(), found.begin(), found.end());
    held_ = std::move(outputs);
    return true;
  }

  // An exchange in which nothing leaves or reaches this device.
  void rearrange(const std::vector<Parcel>& parcels, std::vector<Step>& steps) {
    const bool stores_directly = exchange_->axes != 0 && parcels.size() == held_.size();
    if (stores_directly && transforms_in_place(parcels, steps)) return;
    if (exchange_->axes != 0 && !stores_directly) {
      area_ = free_area();
      held_ = transformed(0, 1, area_, steps);
    }
    Views targets = next_views();
    Copies copies;
    for (const Parcel& parcel : parcels) {
      const View &from = held_.at(parcel.source), to = targets.at(parcel.target).part(parcel.box);
      if (stores_directly) {
        steps.push_back(transform(from, to));
      } else {
        copies.emplace_back(from.part(parcel.box), to);
      }
    }
    add_copy_steps(copies, steps);
    held_ = std::move(targets);
    area_ = free_area();
  }

  void produce(int piece, const std::vector<Parcel>& parcels, std::vector<Step>& steps, Traffic& traffic) {
    const bool transforms = exchange_->axes != 0;
    const bool packs = std::any_of(parcels.begin(), parcels.end(), [&](const Parcel& parcel) {
      Address anywhere;
      const View whole = transforms ? laid_out(exchange_->piece_of(parcel.source, piece), anywhere)
                                    : held_.at(parcel.source);
      return !whole.part(parcel.box).is_packed(exchange_->order);
    });
    const int outgoing = outgoing_area + piece % 2;
    const Views views =
        transforms ? transformed(piece, exchange_->pieces, area_for(packs ? unpacked_area : outgoing), steps)
                   : held_;
    Address next = start_of(packs ? area_for(outgoing) : outgoing);
    Copies copies;
    for (const Parcel& parcel : parcels) {
      const View part = views.at(parcel.source).part(parcel.box);
      traffic[{parcel.source, parcel.target}].from =
          packs ? copies.emplace_back(part, reserved(parcel.box, next)).second : part;
    }
    add_copy_steps(copies, steps);
  }

  void consume(int piece, const std::vector<Parcel>& parcels, std::vector<Step>& steps, Traffic& traffic) {
    Views targets = next_views();
    const bool unpacks = std::any_of(parcels.begin(), parcels.end(), [&](const Parcel& parcel) {
      return !targets.at(parcel.target).part(parcel.box).is_packed(exchange_->order);
    });
    Address next;
    if (unpacks) {
      next = start_of(area_for(incoming_area + piece % 2));
      targets = next_views();
    }
    Copies copies;
    for (const Parcel& parcel : parcels) {
      const View part = targets.at(parcel.target).part(parcel.box);
      traffic[{parcel.source, parcel.target}].to =
          unpacks ? copies.emplace_back(reserved(parcel.box, next), part).first : part;
    }
    add_copy_steps(copies, steps);
  }

  const Distribution& distribution_;
  const Route& route_;
  Site site_;
  std::array<int64_t, device_areas>& area_bytes_;
  size_t last_transform_ = 0;
  size_t stop_ = 0;
  const Exchange* exchange_ = nullptr;
  Views held_;
  int area_ = second_area;  // the large area that is in use, if either is
};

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
