#include "distributed/geometry/field.h"

#include <optional>
#include <set>

#include "problem/validate.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

// A box's indicator function is a sum of orthants, one at each corner, with alternating signs. Orthants are
// independent, so bricks tile the whole exactly if all their corners cancel against its own. Returns the
// first corner that does not, which is the first element that is not covered once.
std::optional<Index> first_fault(const Field& field, const Box& whole) {
  std::vector<std::pair<Index, int>> corners;
  const auto add = [&](const Box& box, int sign) {
    for (Axes uppers = 0; uppers < 1U << field_rank; ++uppers) {
      Index corner{};
      bool is_inside = true;
      for (int d = 0; d < field_rank; ++d) {
        corner[d] = has(uppers, d) ? box.upper[d] : box.lower[d];
        is_inside &= corner[d] < whole.upper[d];
      }
      if (is_inside) corners.emplace_back(corner, __builtin_parity(uppers) != 0 ? -sign : sign);
    }
  };
  add(whole, -1);
  for (const Brick& brick : field) add(brick.box, 1);
  std::sort(corners.begin(), corners.end());
  int sum = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    sum += corners[i].second;
    if (sum != 0 && (i + 1 == corners.size() || corners[i + 1].first != corners[i].first))
      return corners[i].first;
  }
  return std::nullopt;
}

void check_side(const Distribution& distribution, bool is_input) {
  const Field& field = is_input ? distribution.in : distribution.out;
  const std::optional<Index> fault =
      first_fault(field, {{}, distribution.extents(distribution.has_real_side(is_input))});
  if (!fault) return;
  Box element{*fault, *fault};
  for (int64_t& upper : element.upper) ++upper;
  std::vector<std::string> holders;
  for (const Brick& brick : field) {
    if (overlap(brick.box, element).volume() != 0)
      holders.push_back(concat("brick ", brick.number, " of rank ", brick.owner.rank));
  }
  const char* const side = side_name(is_input);
  const std::string where = box_text(element, distribution.dimensions);
  require(!holders.empty(), Fault::failure, "the ", side, " bricks leave a hole: none holds ", where);
  fail(Fault::failure, "the ", side, " bricks overlap: ", holders.at(0), " and ", holders.at(1),
       " both hold ", where);
}

}  // namespace

Index Distribution::extents(bool of_reals) const {
  Index found = lengths;
  if (is_real() && !of_reals) found[0] = lengths[0] / 2 + 1;
  return found;
}

int64_t Distribution::share_bytes(int rank) const {
  int64_t most = product(extents(false)) * element_bytes(false) / ranks;
  for (const bool is_input : {true, false}) {
    int64_t elements = 0;
    for (const Brick& brick : is_input ? in : out)
      elements += brick.owner.rank == rank ? brick.box.volume() : 0;
    most = std::max(most, elements * element_bytes(has_real_side(is_input)));
  }
  return most;
}

std::string box_text(const Box& box, int dimensions) {
  const auto range = [&](int d) { return concat("[", box.lower[d], ", ", box.upper[d], ")"); };
  std::string text;
  for (int d = 0; d < dimensions; ++d) text += range(d) + " x ";
  return text + "batch " + range(batch_dimension);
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
      for (const Index& corner : {brick.box.lower, brick.box.upper}) append(words, corner);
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
        Brick brick = sender == rank ? (own.*side).at(number) : Brick{};
        brick.owner = {sender, static_cast<int>(*word++)};
        brick.number = number;
        for (Index* corner : {&brick.box.lower, &brick.box.upper}) {
          for (int64_t& coordinate : *corner) coordinate = *word++;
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
