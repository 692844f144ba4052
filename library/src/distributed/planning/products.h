// A convolution multiplies in one decomposition of its route. This lays out what one device needs for that.
#pragma once

#include "distributed/planning/local_steps.h"

namespace wavefft::distributed {

class Products {
 public:
  // Adds the device's bricks of the spectrum, and room for its energies, to the program.
  Products(const Distribution& distribution, const Route& route, Owner owner, RankProgram& program);

  // For a part of a brick of that decomposition.
  [[nodiscard]] Product at(size_t brick, const Index& corner) const;
  // Brings the energies to the host.
  [[nodiscard]] const std::vector<LocalStep>& last_steps() const { return last_steps_; }

 private:
  std::map<size_t, Product> at_origin_;  // by brick
  std::vector<LocalStep> last_steps_;
};

// Adds this rank's energies of lines, which are in the pinned area, to the sums for the entries of the loops.
void add_energies(const Distribution& distribution, const RankProgram& program, const char* pinned,
                  std::vector<double>& sums);

}  // namespace wavefft::distributed
