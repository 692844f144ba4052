#include "distributed/geometry/distribution.h"

#include <set>

#include "problem/validate.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

bool stays_real(const Distribution& distribution) {
  const Problem& problem = distribution.problem;
  if (problem.kind == Kind::copy) return std::min(problem.in.storage, problem.out.storage) == Storage::real;
  return problem.kind == Kind::real_to_real ||
         (problem.kind == Kind::real_convolution && !distribution.halves());
}

Precision narrower(Precision first, Precision second) {
  return scalar_bytes(second) < scalar_bytes(first) ? second : first;
}

void check_side(const Distribution& distribution, bool is_input) {
  const Field& field = distribution.field(is_input);
  const std::optional<Index> fault = first_fault(field, distribution.stored_extents(is_input));
  if (!fault) return;
  Box element{*fault, *fault};
  for (int64_t& upper : element.upper) ++upper;
  std::vector<std::string> holders;
  for (const Brick& brick : field) {
    if (overlap(brick.box, element).volume() != 0)
      holders.push_back(concat("brick ", brick.number, " of rank ", brick.owner.rank));
  }
  const char* const side = side_name(is_input);
  const std::string where = distribution.box_text(element);
  require(!holders.empty(), Fault::failure, "the ", side, " bricks leave a hole: none holds ", where);
  fail(Fault::failure, "the ", side, " bricks overlap: ", holders.at(0), " and ", holders.at(1),
       " both hold ", where);
}

}  // namespace

Axes Distribution::channels() const {
  Axes found = 0;
  for (int d = axes(); d < dimensions(); ++d) found |= dimension(d).channels != Channels::none ? 1U << d : 0;
  return found;
}

Index Distribution::stored_extents(bool is_input) const {
  Index extents = ones;
  for (int d = 0; d < dimensions(); ++d) extents[d] = stored_extent(problem, dimension(d), is_input);
  return extents;
}

Transforms Distribution::all_transforms() const {
  Axes found = 0;
  for (int d = 0; d < axes(); ++d)
    found |= dimension(d).length > 1 || dimension(d).kind != AxisKind::complex ? 1U << d : 0;
  if (found == 0 && axes() != 0) found = 1;  // the scale and the product need a transform to be part of
  found |= channels();
  return {found, problem.convolves() ? found : 0};
}

Index Distribution::extents_after(Transforms done) const {
  Index extents = ones;
  for (int d = 0; d < dimensions(); ++d) {
    Axis axis = dimension(d);
    axis.in_window.compact = axis.out_window.compact = true;
    const bool is_spectral = problem.convolves() && has(done.there & ~done.back, d);
    extents[d] = is_spectral ? extent_of(axis.length, axis.kind, Storage::interleaved)
                             : stored_extent(problem, axis, !has(done.there, d));
  }
  return extents;
}

// Data that has met no arithmetic yet, or will meet no more, loses nothing in the format of its own side.
Form Distribution::travelling_after(Transforms done) const {
  bool is_real = stays_real(*this);
  Precision precision = problem.arithmetic();
  for (const bool is_input : {true, false}) {
    if (!(done == (is_input ? Transforms{} : all_transforms()))) continue;
    is_real |= side(is_input).storage == Storage::real;
    if (!side(is_input).factor && (is_input || !problem.accumulates))
      precision = narrower(precision, form(is_input).precision);
  }
  return {is_real ? Storage::real : Storage::interleaved, narrower(precision, exchange.value_or(precision))};
}

int64_t Distribution::spectrum_bytes() const {
  int64_t elements = 1, most_channels = 1;
  for (const Axis& axis : axes_and_loops(problem)) {
    if (axis.channels != Channels::none) {
      most_channels = std::max(most_channels, axis.length);
    } else {
      elements *= extent_of(axis.length, axis.kind, Storage::interleaved);
    }
  }
  const Form spectral{stays_real(*this) ? Storage::real : Storage::interleaved, problem.arithmetic()};
  return elements * most_channels * (problem.only_moves() ? travelling_after({}) : spectral).bytes();
}

int64_t Distribution::share_bytes(int rank) const {
  int64_t most = spectrum_bytes() / ranks;
  for (const bool is_input : {true, false}) {
    int64_t elements = 0;
    for (const Brick& brick : field(is_input)) elements += brick.owner.rank == rank ? brick.box.volume() : 0;
    most = std::max(most, elements * form(is_input).bytes() * plane_count(side(is_input)));
  }
  return most;
}

std::string Distribution::box_text(const Box& box) const {
  std::string text;
  for (int d = 0; d < dimensions(); ++d) {
    text += concat(d == 0 ? "" : " x ", d >= axes() && axes() != 0 ? "batch [" : "[", box.lower[d], ", ",
                   box.upper[d], ")");
  }
  return text;
}

void check_tiling(const Distribution& distribution) {
  check_side(distribution, true);
  check_side(distribution, false);
}

std::vector<int64_t> encoded_bricks(const Distribution& own, int device) {
  std::vector<int64_t> words{device};
  for (const Field* field : {&own.in, &own.out}) {
    words.push_back(static_cast<int64_t>(field->size()));
    for (const Brick& brick : *field) {
      words.push_back(brick.owner.device);
      for (const Index& corner : {brick.box.lower, brick.box.upper})
        words.insert(words.end(), corner.begin(), corner.begin() + own.dimensions());
    }
  }
  return words;
}

Distribution with_all_bricks(const Distribution& own, int rank, const std::vector<int64_t>& encodings) {
  Distribution all = own;
  all.in = all.out = {};
  std::vector<std::vector<int>> devices_by_rank;
  size_t shares = 1;
  for (auto word = encodings.begin(); word != encodings.end();) {
    const int sender = static_cast<int>(devices_by_rank.size()), idle_device = static_cast<int>(*word++);
    std::set<int> devices;
    for (const auto side : {&Distribution::in, &Distribution::out}) {
      for (int number = 0, count = static_cast<int>(*word++); number < count; ++number) {
        Brick brick = sender == rank ? (own.*side).at(number) : Brick{{{}, ones}, {}};
        brick.owner = {sender, static_cast<int>(*word++)};
        brick.number = number;
        for (Index* corner : {&brick.box.lower, &brick.box.upper}) {
          std::copy_n(word, own.dimensions(), corner->begin());
          word += own.dimensions();
        }
        if (brick.box.volume() == 0) continue;
        devices.insert(brick.owner.device);
        (all.*side).push_back(brick);
      }
    }
    if (devices.empty()) devices.insert(idle_device);
    devices_by_rank.emplace_back(devices.begin(), devices.end());
    shares = std::max(shares, devices.size());
  }
  all.ranks = static_cast<int>(devices_by_rank.size());
  for (int worker = 0; worker < all.ranks; ++worker) {
    const std::vector<int>& devices = devices_by_rank[worker];
    for (size_t share = 0; share < shares; ++share)
      all.workers.push_back({worker, devices[share * devices.size() / shares]});
  }
  return all;
}

}  // namespace wavefft::distributed
