// What one rank does to follow a route, as plain data that needs no device.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "distributed/planning/route.h"
#include "problem/arrays.h"
#include "support/numbers.h"

namespace wavefft::distributed {

// The regions of work memory. Whole arrays alternate between `first_area` and `second_area`. The areas for
// pieces come in pairs, so that one is filled while the other is emptied.
enum Area {
  local_area,  // the work of the local plans
  first_area,
  second_area,  // holds nothing while the caller's input is being transformed
  energy_area,  // an energy for each line of the product
  unpacked_area,
  outgoing_area,
  incoming_area = outgoing_area + 2,
  device_areas = incoming_area + 2,
  pinned_outgoing_area = device_areas,
  pinned_incoming_area = pinned_outgoing_area + 2,
  pinned_energy_area = pinned_incoming_area + 2,
  chirp_area,  // a table that the plan keeps
  all_areas
};

// Small areas are aligned less, so that their padding stays small beside a small field.
constexpr int64_t alignment_of(int64_t bytes) { return bytes < 1 << 16 ? 16 : 256; }
constexpr int64_t aligned_down(int64_t bytes) { return bytes - bytes % alignment_of(bytes); }
constexpr int64_t aligned_up(int64_t bytes) { return round_up(bytes, alignment_of(bytes)); }

struct Address {
  Buffer space = Buffer::work;
  int device = 0;
  int index = 0;  // of the caller's brick, or an Area
  int64_t bytes = 0;

  [[nodiscard]] bool shares_a_base_with(const Address& other) const {
    return space == other.space && device == other.device && index == other.index;
  }
  [[nodiscard]] Address operator+(int64_t more) const { return {space, device, index, bytes + more}; }
};

// One of a local problem's side arrays.
struct Operand {
  Buffer role;
  Address address;
  int element_bytes;
};

// A local transform or permutation; without a problem, a plain copy of `bytes`.
struct LocalStep {
  Address from, to;
  std::optional<Problem> problem;
  int64_t bytes = 0;
  std::vector<Operand> arrays = {};
  size_t plan = 0;  // set by LocalPlans
};

struct Message {
  Address address;
  int64_t bytes = 0;
  int rank = 0;
};

// A reshape is divided into pieces, so that computing can overlap the exchange.
struct Piece {
  std::vector<LocalStep> produce;
  std::vector<Message> sends, receives;
  std::vector<LocalStep> peer_copies;
  std::vector<LocalStep> consume;
};

// The energies of some lines of a product, packed in the pinned area.
struct LineEnergies {
  Box lines;
  int64_t start_bytes;
};

struct RankProgram {
  // One for each reshape, and one for what is left to do at the output.
  std::vector<std::vector<Piece>> phases;
  std::map<int, std::array<int64_t, device_areas>> area_bytes;  // by device
  std::array<int64_t, all_areas> pinned_bytes{};
  Field spectrum;  // the bricks of it that this rank needs
  std::vector<LineEnergies> energies;
  Axes product_axes = 0;
  int64_t chirps = 0, chirp_period = 0;  // see four_step.h

  [[nodiscard]] int64_t work_bytes() const;
};

// Divides each reshape into at most `pieces`. If `via_host`, messages go through pinned host memory.
RankProgram write_program(const Distribution& distribution, const Route& route, int rank, int pieces,
                          bool via_host);

// The most work memory that a rank should take, in units of its share_bytes().
constexpr int promised_shares = 3;

// The program with the fewest reshapes that keeps every rank within its memory, or else the one that comes
// nearest. `pieces` is 0 for a free choice. `largest` gives the maximum of a value over all ranks.
RankProgram choose_program(const Distribution& distribution, int rank, int pieces, bool via_host,
                           const std::function<double(double)>& largest);

}  // namespace wavefft::distributed
