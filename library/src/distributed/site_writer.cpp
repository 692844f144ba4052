#include "distributed/site_writer.h"

#include "problem/error.h"
#include "problem/validate.h"

namespace wavefft::distributed {
namespace {

using Copies = std::vector<std::pair<View, View>>;

bool is_valid(const Problem& problem) {
  try {
    validate(problem);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

SiteWriter::SiteWriter(const Distribution& distribution, const Route& route, Site site, Script& script)
    : distribution_(distribution),
      route_(route),
      site_(site),
      area_bytes_(script.area_bytes[site.device]),
      held_(callers_views(Space::input)) {
  for (size_t stop = 0; stop < route.size(); ++stop)
    last_transform_ = route[stop].axes != 0 ? stop : last_transform_;
}

void SiteWriter::write(size_t stop, const Exchange& exchange, std::vector<Piece>& pieces,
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

void SiteWriter::finish(std::vector<Step>& steps) {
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

SiteWriter::Views SiteWriter::callers_views(Space space) const {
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

int SiteWriter::free_area() const { return area_ == first_area ? second_area : first_area; }

int SiteWriter::area_for(int piece_area) {
  if (exchange_->pieces > 1) return piece_area;
  return area_ = free_area();
}

View SiteWriter::laid_out(const Box& box, Address& next) const {
  const View view{box, packed_strides(box, exchange_->order), next, exchange_->is_real,
                  distribution_.precision};
  next = next + view.bytes();
  return view;
}

View SiteWriter::reserved(const Box& box, Address& next) {
  const View view = laid_out(box, next);
  area_bytes_.at(next.index) = std::max(area_bytes_.at(next.index), next.bytes);
  return view;
}

Address SiteWriter::start_of(int area) const { return {Space::work, site_.device, area}; }

bool SiteWriter::arrives_in_output() const {
  return stop_ + 2 == route_.size() && !(distribution_.is_real() && has(route_.back().axes, 0)) &&
         !(distribution_.in_place && stop_ == 0);
}

SiteWriter::Views SiteWriter::next_views() {
  if (arrives_in_output()) return callers_views(Space::output);
  Views views;
  Address next = start_of(free_area());
  for (size_t i = 0; i < exchange_->targets.size(); ++i) {
    if (exchange_->targets[i].site == site_) views[i] = reserved(exchange_->targets[i].box, next);
  }
  return views;
}

Step SiteWriter::transform(const View& from, const View& to) const {
  return transform_step(distribution_, route_[stop_].axes, stop_ == last_transform_ ? distribution_.scale : 1,
                        from, to);
}

std::vector<Parcel> SiteWriter::in_piece(const std::vector<Parcel>& parcels, int piece) const {
  std::vector<Parcel> found;
  for (Parcel parcel : parcels) {
    parcel.box = overlap(parcel.box, exchange_->piece_of(parcel.source, piece));
    if (parcel.box.volume() != 0) found.push_back(parcel);
  }
  return found;
}

SiteWriter::Views SiteWriter::transformed(int piece, int pieces, int area, std::vector<Step>& steps) {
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

bool SiteWriter::transforms_in_place(const std::vector<Parcel>& parcels, std::vector<Step>& steps) {
  if (!distribution_.in_place || route_.size() != 2 || route_.back().axes != 0) return false;
  Views outputs = callers_views(Space::output);
  std::vector<Step> found;
  for (const Parcel& parcel : parcels) {
    const Step& step = found.emplace_back(transform(held_.at(parcel.source), outputs.at(parcel.target)));
    if (!(parcel.box == outputs.at(parcel.target).box) || !step.problem->in_place || !is_valid(*step.problem))
      return false;
  }
  steps.insert(steps.end(), found.begin(), found.end());
  held_ = std::move(outputs);
  return true;
}

void SiteWriter::rearrange(const std::vector<Parcel>& parcels, std::vector<Step>& steps) {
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

void SiteWriter::produce(int piece, const std::vector<Parcel>& parcels, std::vector<Step>& steps,
                         Traffic& traffic) {
  const bool transforms = exchange_->axes != 0;
  const bool packs = std::any_of(parcels.begin(), parcels.end(), [&](const Parcel& parcel) {
    Address anywhere;
    const View whole =
        transforms ? laid_out(exchange_->piece_of(parcel.source, piece), anywhere) : held_.at(parcel.source);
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

void SiteWriter::consume(int piece, const std::vector<Parcel>& parcels, std::vector<Step>& steps,
                         Traffic& traffic) {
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

}  // namespace wavefft::distributed
