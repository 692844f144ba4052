#include "distributed/planning/device_writer.h"

#include "distributed/geometry/windows.h"
#include "problem/validate.h"
#include "support/error.h"

namespace wavefft::distributed {

DeviceWriter::DeviceWriter(const Distribution& distribution, const Route& route, Owner owner,
                           RankProgram& program)
    : distribution_(distribution),
      route_(route),
      owner_(owner),
      area_bytes_(program.area_bytes[owner.device]),
      products_(distribution, route, owner, program),
      held_(callers_views(true)) {
  for (size_t phase = 0; phase < route.size(); ++phase)
    last_transform_ = route[phase].here.axes() != 0 ? phase : last_transform_;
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
  for (const auto& [brick, output] : callers_views(false)) {
    const View& view = held_.at(brick);
    if (route_.back().here.axes() != 0) {
      steps.push_back(transform(brick, view, output));
    } else if (view.data.address.space == Buffer::work) {
      copies.emplace_back(view, output);
    }
  }
  add_copy_steps(distribution_, copies, steps);
  append(steps, products_.last_steps());
}

DeviceWriter::Views DeviceWriter::callers_views(bool is_input) const {
  const Problem& problem = distribution_.problem;
  const Decomposition& phase = is_input ? route_.front() : route_.back();
  const auto array = [&](Buffer space, const Brick& brick, const Layout& layout, int bytes) {
    return Array{{space, owner_.device, brick.number, layout.offset * bytes}, layout.strides, bytes};
  };
  Views views;
  for (size_t i = 0; i < phase.bricks.size(); ++i) {
    const Brick& brick = phase.bricks[i];
    if (!(brick.owner == owner_)) continue;
    const Form form = distribution_.form(is_input);
    View& view = views[i] = {
        brick.box,
        array(is_input || problem.in_place ? Buffer::input : Buffer::output, brick, brick.data, form.bytes()),
        form};
    if (const std::optional<Domain> values = distribution_.side(is_input).factor) {
      const int bytes = scalar_bytes(problem.precision) * (values == Domain::complex ? 2 : 1);
      view.factor = {
          array(is_input ? Buffer::input_factor : Buffer::output_factor, brick, brick.factor, bytes),
          *values};
    }
    view.accumulates = !is_input && problem.accumulates;
    view.is_conjugated = brick.is_conjugated;
    view.gaps = axes_with_gaps(distribution_, is_input) & phase.here.axes();
  }
  return views;
}

int DeviceWriter::free_area() const { return area_ == first_area ? second_area : first_area; }

int DeviceWriter::area_for(int piece_area) {
  if (reshape_->pieces > 1) return piece_area;
  return area_ = free_area();
}

View DeviceWriter::laid_out(const Box& box, Address& next) const {
  const View view{box, {next, packed_strides(box, reshape_->order), reshape_->form.bytes()}, reshape_->form};
  next = next + view.bytes();
  return view;
}

View DeviceWriter::reserved(const Box& box, Address& next) {
  const View view = laid_out(box, next);
  area_bytes_.at(next.index) = std::max(area_bytes_.at(next.index), next.bytes);
  return view;
}

Address DeviceWriter::start_of(int area) const { return {Buffer::work, owner_.device, area}; }

bool DeviceWriter::arrives_in_output() const {
  if (phase_ + 2 != route_.size() || (distribution_.problem.in_place && phase_ == 0)) return false;
  const Axes left = route_.back().here.axes();
  for (int d = 0; d < distribution_.dimensions(); ++d) {
    const Axis& axis = distribution_.dimension(d);
    const bool changes_shape = axis.kind == AxisKind::halved || axis.channels != Channels::none ||
                               axis.in_window.drops_some() || axis.out_window.drops_some();
    if (has(left, d) && changes_shape) return false;
  }
  return left == 0 ||
         all_of(callers_views(false), [&](const auto& entry) { return entry.second.holds(reshape_->form); });
}

DeviceWriter::Views DeviceWriter::next_views() {
  if (arrives_in_output()) return callers_views(false);
  Views views;
  Address next = start_of(free_area());
  for (size_t i = 0; i < reshape_->targets.size(); ++i) {
    if (reshape_->targets[i].owner == owner_) views[i] = reserved(reshape_->targets[i].box, next);
  }
  return views;
}

LocalStep DeviceWriter::transform(size_t brick, const View& from, const View& to) const {
  const Transforms here = route_[phase_].here;
  return transform_step(distribution_, here, phase_ == last_transform_ ? distribution_.problem.scale : 1,
                        from, to, here.multiplies() ? products_.at(brick, from.box.lower) : Product{});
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
    steps.push_back(transform(brick, view.part(part_of(view.box, reshape_->piece_dimension, piece, pieces)),
                              views[brick]));
  }
  return views;
}

bool DeviceWriter::transforms_in_place(const std::vector<Transfer>& transfers,
                                       std::vector<LocalStep>& steps) {
  if (!distribution_.problem.in_place || route_.size() != 2 || route_.back().here.axes() != 0) return false;
  Views outputs = callers_views(false);
  std::vector<LocalStep> found;
  for (const Transfer& transfer : transfers) {
    const LocalStep& step = found.emplace_back(
        transform(transfer.source, held_.at(transfer.source), outputs.at(transfer.target)));
    if (!(transfer.box == outputs.at(transfer.target).box) || !step.problem->in_place ||
        !is_valid(*step.problem))
      return false;
  }
  append(steps, found);
  held_ = std::move(outputs);
  return true;
}

void DeviceWriter::rearrange(const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps) {
  const bool stores_directly = reshape_->axes != 0 && all_of(transfers, [&](const Transfer& transfer) {
                                 return transfer.box == reshape_->sources[transfer.source].box;
                               });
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
      steps.push_back(transform(transfer.source, from, to));
    } else {
      copies.emplace_back(from.part(transfer.box), to);
    }
  }
  add_copy_steps(distribution_, copies, steps);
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
    return !whole.part(transfer.box).is_message(reshape_->form, reshape_->order);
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
  add_copy_steps(distribution_, copies, steps);
}

void DeviceWriter::consume(int piece, const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps,
                           Traffic& traffic) {
  Views targets = next_views();
  const bool unpacks = any_of(transfers, [&](const Transfer& transfer) {
    return !targets.at(transfer.target).part(transfer.box).is_message(reshape_->form, reshape_->order);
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
  add_copy_steps(distribution_, copies, steps);
}

}  // namespace wavefft::distributed
