#include "distributed/planning/device_writer.h"

#include "problem/validate.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

using Copies = std::vector<std::pair<View, View>>;

}  // namespace

DeviceWriter::DeviceWriter(const Distribution& distribution, const Route& route, Owner owner,
                           RankProgram& program)
    : distribution_(distribution),
      route_(route),
      owner_(owner),
      area_bytes_(program.area_bytes[owner.device]),
      held_(callers_views(Space::input)) {
  for (size_t phase = 0; phase < route.size(); ++phase)
    last_transform_ = route[phase].axes != 0 ? phase : last_transform_;
}

void DeviceWriter::write(size_t phase, const Reshape& reshape, std::vector<Piece>& pieces,
                         std::vector<Traffic>& traffic) {
  phase_ = phase;
  reshape_ = &reshape;
  const std::vector<Transfer> leaving = reshape.transfers(owner_, true),
                              arriving = reshape.transfers(owner_, false);
  const auto stays = [&](const Transfer& transfer) {
    return reshape.sources[transfer.source].owner == reshape.targets[transfer.target].owner;
  };
  if (all_of(leaving, stays) && all_of(arriving, stays)) return rearrange(leaving, pieces[0].produce);

  for (int piece = 0; piece < reshape.pieces; ++piece)
    produce(piece, in_piece(leaving, piece), pieces[piece].produce, traffic[piece]);
  for (int piece = 0; piece < reshape.pieces; ++piece)
    consume(piece, in_piece(arriving, piece), pieces[piece].consume, traffic[piece]);
  held_ = next_views();
  area_ = free_area();
}

void DeviceWriter::finish(std::vector<LocalStep>& steps) {
  phase_ = route_.size() - 1;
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

DeviceWriter::Views DeviceWriter::callers_views(Space space) const {
  const bool is_input = space == Space::input;
  const Field& field = is_input ? distribution_.in : distribution_.out;
  Views views;
  for (size_t i = 0; i < field.size(); ++i) {
    const Brick& brick = field[i];
    if (!(brick.owner == owner_)) continue;
    const bool is_real = distribution_.has_real_side(is_input);
    const Address address{distribution_.in_place ? Space::input : space, owner_.device, brick.number,
                          brick.offset * distribution_.element_bytes(is_real)};
    views[i] = {brick.box, brick.strides, address, is_real, distribution_.precision};
  }
  return views;
}

int DeviceWriter::free_area() const { return area_ == first_area ? second_area : first_area; }

int DeviceWriter::area_for(int piece_area) {
  if (reshape_->pieces > 1) return piece_area;
  return area_ = free_area();
}

View DeviceWriter::laid_out(const Box& box, Address& next) const {
  const View view{box, packed_strides(box, reshape_->order), next, reshape_->is_real,
                  distribution_.precision};
  next = next + view.bytes();
  return view;
}

View DeviceWriter::reserved(const Box& box, Address& next) {
  const View view = laid_out(box, next);
  area_bytes_.at(next.index) = std::max(area_bytes_.at(next.index), next.bytes);
  return view;
}

Address DeviceWriter::start_of(int area) const { return {Space::work, owner_.device, area}; }

bool DeviceWriter::arrives_in_output() const {
  return phase_ + 2 == route_.size() && !(distribution_.is_real() && has(route_.back().axes, 0)) &&
         !(distribution_.in_place && phase_ == 0);
}

DeviceWriter::Views DeviceWriter::next_views() {
  if (arrives_in_output()) return callers_views(Space::output);
  Views views;
  Address next = start_of(free_area());
  for (size_t i = 0; i < reshape_->targets.size(); ++i) {
    if (reshape_->targets[i].owner == owner_) views[i] = reserved(reshape_->targets[i].box, next);
  }
  return views;
}

LocalStep DeviceWriter::transform(const View& from, const View& to) const {
  return transform_step(distribution_, route_[phase_].axes,
                        phase_ == last_transform_ ? distribution_.scale : 1, from, to);
}

std::vector<Transfer> DeviceWriter::in_piece(const std::vector<Transfer>& transfers, int piece) const {
  std::vector<Transfer> found;
  for (Transfer transfer : transfers) {
    transfer.box = overlap(transfer.box, reshape_->piece_of(transfer.source, piece));
    if (transfer.box.volume() != 0) found.push_back(transfer);
  }
  return found;
}

DeviceWriter::Views DeviceWriter::transformed(int piece, int pieces, int area,
                                              std::vector<LocalStep>& steps) {
  Views views;
  Address next = start_of(area);
  for (const auto& [brick, view] : held_) {
    const Box box = part_of(reshape_->sources[brick].box, reshape_->piece_dimension, piece, pieces);
    if (box.volume() == 0) continue;
    views[brick] = reserved(box, next);
    steps.push_back(
        transform(view.part(part_of(view.box, reshape_->piece_dimension, piece, pieces)), views[brick]));
  }
  return views;
}

bool DeviceWriter::transforms_in_place(const std::vector<Transfer>& transfers,
                                       std::vector<LocalStep>& steps) {
  if (!distribution_.in_place || route_.size() != 2 || route_.back().axes != 0) return false;
  Views outputs = callers_views(Space::output);
  std::vector<LocalStep> found;
  for (const Transfer& transfer : transfers) {
    const LocalStep& step =
        found.emplace_back(transform(held_.at(transfer.source), outputs.at(transfer.target)));
    if (!(transfer.box == outputs.at(transfer.target).box) || !step.problem->in_place ||
        !is_valid(*step.problem))
      return false;
  }
  append(steps, found);
  held_ = std::move(outputs);
  return true;
}

void DeviceWriter::rearrange(const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps) {
  const bool stores_directly = reshape_->axes != 0 && transfers.size() == held_.size();
  if (stores_directly && transforms_in_place(transfers, steps)) return;
  if (reshape_->axes != 0 && !stores_directly) {
    area_ = free_area();
    held_ = transformed(0, 1, area_, steps);
  }
  Views targets = next_views();
  Copies copies;
  for (const Transfer& transfer : transfers) {
    const View &from = held_.at(transfer.source), to = targets.at(transfer.target).part(transfer.box);
    if (stores_directly) {
      steps.push_back(transform(from, to));
    } else {
      copies.emplace_back(from.part(transfer.box), to);
    }
  }
  add_copy_steps(copies, steps);
  held_ = std::move(targets);
  area_ = free_area();
}

void DeviceWriter::produce(int piece, const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps,
                           Traffic& traffic) {
  const bool transforms = reshape_->axes != 0;
  const bool packs = any_of(transfers, [&](const Transfer& transfer) {
    Address anywhere;
    const View whole = transforms ? laid_out(reshape_->piece_of(transfer.source, piece), anywhere)
                                  : held_.at(transfer.source);
    return !whole.part(transfer.box).is_packed(reshape_->order);
  });
  const int outgoing = outgoing_area + piece % 2;
  const Views views =
      transforms ? transformed(piece, reshape_->pieces, area_for(packs ? unpacked_area : outgoing), steps)
                 : held_;
  Address next = start_of(packs ? area_for(outgoing) : outgoing);
  Copies copies;
  for (const Transfer& transfer : transfers) {
    const View part = views.at(transfer.source).part(transfer.box);
    traffic[{transfer.source, transfer.target}].from =
        packs ? copies.emplace_back(part, reserved(transfer.box, next)).second : part;
  }
  add_copy_steps(copies, steps);
}

void DeviceWriter::consume(int piece, const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps,
                           Traffic& traffic) {
  Views targets = next_views();
  const bool unpacks = any_of(transfers, [&](const Transfer& transfer) {
    return !targets.at(transfer.target).part(transfer.box).is_packed(reshape_->order);
  });
  Address next;
  if (unpacks) {
    next = start_of(area_for(incoming_area + piece % 2));
    targets = next_views();
  }
  Copies copies;
  for (const Transfer& transfer : transfers) {
    const View part = targets.at(transfer.target).part(transfer.box);
    traffic[{transfer.source, transfer.target}].to =
        unpacks ? copies.emplace_back(reserved(transfer.box, next), part).first : part;
  }
  add_copy_steps(copies, steps);
}

}  // namespace wavefft::distributed
