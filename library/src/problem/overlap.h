// Whether strided arrays share a byte, with themselves or with each other. Merely interleaving is allowed.
//
// That is a bounded linear Diophantine equation, and NP-hard in general. So the search has a budget, and only
// a collision that it has found counts. Layouts that programs really use take a few steps.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "problem/arrays.h"
#include "support/error.h"

namespace wavefft {

// Whether two different indices have one address.
bool overlaps_itself(std::vector<Extent> extents);

constexpr int64_t most_turns = 4096;  // each has launches of its own

// Where an output is accumulated, entries of its loops may overlap. For each loop, this gives how many turns
// its entries must take, where a turn has every so-manyth entry and overlaps nowhere.
std::vector<int64_t> turns_of(const Problem& problem);

// A strided set of bytes, counted from an array's pointer.
struct Region {
  int64_t start = 0;
  std::vector<Extent> extents;
};

// The arrays of a plan's executions. Their layouts are known at planning, their addresses only at execution.
class DisjointArrays {
 public:
  struct Array {
    std::string name;  // for messages
    size_t pointer;    // its index in check()'s list. Arrays with the same one are meant to share memory.
    bool written;
    std::vector<Region> regions;
    Fault fault = Fault::argument;  // of a clash with an array that was added earlier
  };

  void add(Array array);
  // Throws if an array that is written shares a byte with another. One whose pointer is null is left out.
  void check(const void* const* pointers) const;

 private:
  struct Bounded : Array {
    int64_t first, end;
  };

  void check_pair(size_t earlier, size_t later, int64_t distance) const;

  std::vector<Bounded> arrays_;
  // For pairs that interleave, the distance at which they were last found disjoint.
  mutable std::mutex mutex_;
  mutable std::map<std::pair<size_t, size_t>, int64_t> cleared_;
};

// The order of the pointers for a problem's arrays.
enum ProblemPointer : size_t {
  in_planes = 0,
  out_planes = 2,
  work_pointer = 4,
  side_pointers,
  problem_pointers = side_pointers + SideArrays::count
};

// A side with a callback is left out, since the callback alone knows what it touches.
void add_arrays(DisjointArrays& arrays, const Problem& problem, size_t work_bytes);

}  // namespace wavefft
