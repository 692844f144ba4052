#include "planner/search.h"

#include <algorithm>
#include <array>
#include <utility>

#include "planner/numbers.h"
#include "problem/digest.h"

namespace wavefft {

namespace {

struct Solver {
  const char* name;
  Candidates (*function)(const Job&, const Search&);

  [[nodiscard]] Candidates offers(const Job& job, const Search& search) const {
    Candidates found = function(job, search);
    for (Candidate& candidate : found) candidate.credit(name);
    return found;
  }
};

constexpr Solver transpose{"transpose", solvers::transpose}, on_chip{"on_chip", solvers::on_chip};

// Those with fewer passes come first, so that their costs can cut the others' searches short.
constexpr std::array all_solvers{transpose,
                                 Solver{"in_place", solvers::in_place},
                                 Solver{"chain", solvers::chain},
                                 on_chip,
                                 Solver{"split", solvers::split},
                                 Solver{"bluestein", solvers::bluestein},
                                 Solver{"fuse", solvers::fuse}};

std::optional<Candidate> cheapest(Candidates candidates) {
  keep_cheapest(candidates, 1);
  if (candidates.empty()) return std::nullopt;
  return std::move(candidates.front());
}

Search for_part(Search search, double spent) {
  search.exhaustive = false;
  search.bound -= spent;
  return search;
}

}  // namespace

void Candidate::append(const Candidate& later) {
  cost += later.cost;
  work_end = std::max(work_end, later.work_end);
  passes.insert(passes.end(), later.passes.begin(), later.passes.end());
  choices.insert(later.choices.begin(), later.choices.end());
  derivation += later.derivation;
}

Candidate sequence(const Job& job, Candidate first, Candidate second) {
  if (job.reversed) std::swap(first, second);
  first.append(second);
  return first;
}

Candidates Search::all(const Job& job) const {
  const Job tidy = tidied(job);
  Search search = *this;
  Candidates found;
  for (const Solver& solver : all_solvers) {
    for (Candidate& candidate : solver.offers(tidy, search)) {
      if (!exhaustive) search.bound = std::min(search.bound, candidate.cost);
      found.push_back(std::move(candidate));
    }
  }
  keep_cheapest(found, found.size());
  return found;
}

std::optional<Candidate> Search::solve(const Job& part, double spent) const {
  return cheapest(for_part(*this, spent).all(part));
}

Candidates Search::all_in_one_pass(const Job& job) const {
  return (job.copy ? transpose : on_chip).offers(tidied(job), *this);
}

std::optional<Candidate> Search::solve_in_one_pass(const Job& part) const {
  return cheapest(for_part(*this, 0).all_in_one_pass(part));
}

std::string Search::digest_of(const Job& job) const {
  std::string text = joined_numbers(threads, traits.group_shared_bytes, job.real, job.reversed, job.aliased,
                                    job.axes.size());
  for (const Port* port : {&job.in, &job.out})
    text += joined_numbers(port->buffer, port->storage, port->length, port->period, port->twiddled);
  for (const auto* dims : {&job.axes, &job.loops}) {
    for (const Dim& dim : *dims)
      text += joined_numbers(dim.length, dim.in.offset, dim.out.offset, dim.in.phase, dim.slots);
  }
  return digest_text(text);
}

const std::string* Search::tuned_shape(const Job& job, const std::string& task) const {
  // Shapes are tuned on large batches, and say nothing about a job that leaves part of the device idle.
  constexpr int64_t least_unit_bytes = int64_t{256} << 10;
  if (threads != 0 || traits.instant || job.bytes_moved() < least_unit_bytes * traits.compute_units)
    return nullptr;
  return tuning.find(traits.architecture, task);
}

}  // namespace wavefft
