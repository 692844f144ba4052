#include "planner/search.h"

#include <algorithm>
#include <utility>

#include "planner/solvers/solvers.h"
#include "support/digest.h"
#include "support/numbers.h"

namespace wavefft {

namespace {

// More passes cannot beat one over whole rows whose work-groups overlap and keep every unit busy.
bool is_unbeatable(const Job& job, const Candidate& candidate, const Traits& traits) {
  if (job.needs_mappings() || job.axes.size() != 1 || std::abs(job.axes[0].in.offset) > 2 ||
      std::abs(job.axes[0].out.offset) > 2)
    return false;
  const Pass& pass = candidate.passes.front();
  return pass.groups >= traits.compute_units && resident_groups(traits, pass.demand(job, traits)) > 1;
}

Candidates offers(const Job& given, Search search, bool in_one_pass) {
  const Job job = normalised(given);
  Candidates found;
  for (const solvers::Solver& solver : solvers::all) {
    if (!(job.*solver.takes)() || ((in_one_pass || job.swaps_digits()) && !solver.is_one_pass)) continue;
    for (Candidate& candidate : solver.function(job, search)) {
      if (!search.exhaustive) search.bound = std::min(search.bound, candidate.cost);
      found.emplace_back(std::move(candidate)).credit(solver.name);
    }
    if (solver.is_one_pass && !search.exhaustive && !in_one_pass && !found.empty() &&
        is_unbeatable(job, found.front(), *search.traits))
      break;
  }
  keep_cheapest(found, found.size());
  return found;
}

std::optional<Candidate> cheapest(Candidates candidates) {
  if (candidates.empty()) return std::nullopt;
  return std::move(candidates.front());
}

Search for_sub_job(Search search, double spent) {
  search.exhaustive = false;
  search.bound -= spent;
  return search;
}

}  // namespace

void Candidate::append(const Candidate& later) {
  cost += later.cost;
  work_end = std::max(work_end, later.work_end);
  wavefft::append(passes, later.passes);
  choices.insert(later.choices.begin(), later.choices.end());
  derivation += later.derivation;
}

Candidate sequence(const Job& job, Candidate first, Candidate second) {
  if (job.reversed) std::swap(first, second);
  first.append(second);
  return first;
}

Candidates Search::all(const Job& job) const { return offers(job, *this, false); }

std::optional<Candidate> Search::solve(const Job& sub_job, double spent) const {
  return cheapest(for_sub_job(*this, spent).all(sub_job));
}

Candidates Search::all_in_one_pass(const Job& job) const { return offers(job, *this, true); }

std::optional<Candidate> Search::solve_in_one_pass(const Job& sub_job, double spent) const {
  return cheapest(for_sub_job(*this, spent).all_in_one_pass(sub_job));
}

std::optional<Candidate> Search::solve_in_turn(const std::vector<Job>& sub_jobs, int64_t work_end) const {
  Candidate all{0, work_end, {}};
  for (const Job& sub_job : sub_jobs) {
    const auto solved = solve(sub_job, /*spent=*/all.cost);
    if (!solved) return std::nullopt;
    all.append(*solved);
  }
  return all;
}

// Users' measured winners are stored under these digests, so the text is a stored format: for a given pass it
// must never change.
std::string Search::digest_of(const Job& job) const {
  static_assert(numbered_in_order(Buffer::input, Buffer::output, Buffer::work, Buffer::spectrum));
  std::string text = joined_numbers(threads, traits->group_shared_bytes, job.real, job.reversed, job.aliased,
                                    job.axes.size());
  for (const Port* port : {&job.in, &job.out})
    text +=
        joined_numbers(port->buffer, port->storage, port->length, port->period, port->has<parts::Twiddles>());
  for (const auto* dims : {&job.axes, &job.loops}) {
    for (const Dim& dim : *dims)
      text += joined_numbers(dim.length, dim.in.offset, dim.out.offset, dim.in.frequency, dim.slots);
  }
  text += features_text(job);
  return digest_text(text);
}

const std::string* Search::tuned_shape(const Job& job, const std::string& task) const {
  // Shapes are tuned on large batches, and say nothing about a job that leaves part of the device idle.
  constexpr int64_t least_unit_bytes = int64_t{256} << 10;
  if (options.tuning == nullptr || threads != 0 ||
      job.bytes_moved() < least_unit_bytes * traits->compute_units) {
    return nullptr;
  }
  return options.tuning->find(traits->architecture, task);
}

}  // namespace wavefft
