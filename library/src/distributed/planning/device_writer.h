// Follows the data on one device of this rank, and writes that device's steps.
#pragma once

#include "distributed/planning/products.h"
#include "distributed/planning/reshape.h"

namespace wavefft::distributed {

// The ends of a transfer that lie on this rank.
struct Ends {
  std::optional<View> from, to;
};
using Traffic = std::map<std::pair<size_t, size_t>, Ends>;  // in the order that matches sends to receives

class DeviceWriter {
 public:
  DeviceWriter(const Distribution& distribution, const Route& route, Owner owner, RankProgram& program);

  void write(size_t phase, const Reshape& reshape, std::vector<Piece>& pieces, std::vector<Traffic>& traffic);
  void finish(std::vector<LocalStep>& steps);

 private:
  using Views = std::map<size_t, View>;  // by the index of their brick

  [[nodiscard]] Views callers_views(bool is_input) const;
  [[nodiscard]] int free_area() const;
  // A reshape of one piece hands its data from one large area to the other at each step, and so needs no
  // others.
  int area_for(int piece_area);
  // Packs a box at `next` in the order of the messages, and moves `next` past it.
  [[nodiscard]] View laid_out(const Box& box, Address& next) const;
  View reserved(const Box& box, Address& next);
  [[nodiscard]] Address start_of(int area) const;
  // The caller's output cannot hold the data while it is still the input, or for a transform that cannot be
  // done in place.
  [[nodiscard]] bool arrives_in_output() const;
  Views next_views();
  [[nodiscard]] LocalStep transform(size_t brick, const View& from, const View& to) const;
  [[nodiscard]] std::vector<Transfer> in_piece(const std::vector<Transfer>& transfers, int piece) const;
  // Transforms one of `pieces` of each brick into an area.
  Views transformed(int piece, int pieces, int area, std::vector<LocalStep>& steps);
  // Whether the whole transform can be done where each input brick lies, and if so does it.
  bool transforms_in_place(const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps);
  // A reshape in which nothing leaves or reaches this device.
  void rearrange(const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps);
  void produce(int piece, const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps,
               Traffic& traffic);
  void consume(int piece, const std::vector<Transfer>& transfers, std::vector<LocalStep>& steps,
               Traffic& traffic);

  const Distribution& distribution_;
  const Route& route_;
  Owner owner_;
  std::array<int64_t, device_areas>& area_bytes_;
  Products products_;
  size_t last_transform_ = 0;
  size_t phase_ = 0;
  const Reshape* reshape_ = nullptr;
  Views held_;
  int area_ = second_area;  // the large area that is in use, if either is
};

}  // namespace wavefft::distributed
