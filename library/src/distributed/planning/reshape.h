// A reshape: the move from one decomposition of a route to the next, in the terms that all ranks must agree
// on.
#pragma once

#include <vector>

#include "distributed/planning/route.h"

namespace wavefft::distributed {

// The part of one brick that goes to another.
struct Transfer {
  size_t source, target;
  Box box;
};

struct Reshape {
  Reshape(const Distribution& distribution, const Route& route, size_t phase, int most_pieces);

  // The transfers that leave an owner, or that reach it, by source and then by target.
  [[nodiscard]] std::vector<Transfer> transfers(const Owner& owner, bool leaving) const;
  [[nodiscard]] Box piece_of(size_t source, int piece) const {
    return part_of(sources[source].box, piece_dimension, piece, pieces);
  }

  // With the boxes that they have while the data travels: after this phase's transform, and before the next.
  Field sources, targets;
  Axes axes;  // transformed before the data leaves
  Form form;  // of what travels
  int pieces = 1, piece_dimension = 0;
  // Of a message's elements. It makes each message one run of what the transform stores or, with no
  // transform, of what the next one loads.
  Order order = natural_order;
};

}  // namespace wavefft::distributed
