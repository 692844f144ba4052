// From FFTW's arguments to a Problem.
#pragma once

#include <ostream>
#include <vector>

#include "api/fftw/library.h"
#include "problem/problem.h"

namespace wavefft::fftw {

// The real-to-real transforms that are made of several problems.
enum class Composed { no, to_halfcomplex, from_halfcomplex, hartley };

struct Request {
  Problem problem;                 // out of place, and valid; a composed axis stands in it as a cosine axis
  std::vector<Composed> composed;  // for each axis
  bool is_empty = false;           // a loop has no entries, though the problem has one
};

Request request_of(const Call& call, const Wishes& wishes, const Advanced& layout);
template <class Int>
Request request_of(const Call& call, const Wishes& wishes, const Guru<Int>& layout);

// For the trace, before anything is checked.
std::ostream& operator<<(std::ostream& text, const Advanced& layout);
template <class Int>
std::ostream& operator<<(std::ostream& text, const Guru<Int>& layout);

}  // namespace wavefft::fftw
