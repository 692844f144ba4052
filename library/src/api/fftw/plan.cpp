#include "api/fftw/plan.h"

#include <cmath>

#include "api/common/boundary.h"
#include "hipfft/hipfftw.h"
#include "support/environment.h"

namespace wavefft::fftw {
namespace {

// FFTW_ESTIMATE must give the same bits on every run, so it alone takes no winner.
Planning planning_for(unsigned flags) {
  const bool is_patient = (flags & (FFTW_PATIENT | FFTW_EXHAUSTIVE)) != 0 && (flags & FFTW_ESTIMATE) == 0;
  const bool needs_winners = is_patient && (flags & FFTW_WISDOM_ONLY) != 0;
  GivenOptions given;
  if ((flags & FFTW_CONSERVE_MEMORY) != 0) given.work_budget = 0;
  if ((flags & FFTW_ESTIMATE) == 0 && (needs_winners || variable("WAVEFFT_EFFORT").empty()))
    given.effort = is_patient && !needs_winners ? Effort::measure : Effort::recall;
  return {options_in_force(given), needs_winners};
}

std::pair<int64_t, int64_t> span_of(const Problem& problem, const Side& side, int64_t Axis::*stride) {
  const int64_t bytes = element_bytes(side, problem.precision);
  std::pair<int64_t, int64_t> span{0, bytes};
  for (const Axis& axis : axes_and_loops(problem))
    (axis.*stride < 0 ? span.first : span.second) +=
        (extent_of(axis.length, axis.kind, side.storage) - 1) * axis.*stride * bytes;
  return span;
}

}  // namespace

Plan::Plan(const Call& call, Request request, unsigned flags)
    : call_(call),
      request_(std::move(request)),
      device_(current_device()),
      spans_{span_of(request_.problem, request_.problem.in, &Axis::in_stride),
             span_of(request_.problem, request_.problem.out, &Axis::out_stride)} {
  if (request_.is_empty) return;
  const Planning planning = planning_for(flags);
  first_ = &variant_for(situation_of(call.arrays), planning);
  later_planning_.options = planning.options;
  if (planning.options.effort == Effort::measure) later_planning_.options.effort = Effort::recall;
}

Placement Plan::placement_of(const Arrays& arrays) const {
  if (arrays.in == arrays.out) return Placement::same;
  for (void* const in : arrays.in) {
    for (void* const out : arrays.out) {
      const auto distance =
          static_cast<int64_t>(reinterpret_cast<uintptr_t>(out) - reinterpret_cast<uintptr_t>(in));
      if (in != nullptr && out != nullptr && distance < spans_[0].second - spans_[1].first &&
          distance > spans_[0].first - spans_[1].second)
        return Placement::overlapping;
    }
  }
  return Placement::apart;
}

// An array that is NULL at planning counts as host memory.
Plan::Situation Plan::situation_of(const Arrays& arrays) const {
  Situation situation{nullptr, placement_of(arrays), {}, false};
  for (const int side : {0, 1}) {
    const std::array<void*, 2>& planes = side == 0 ? arrays.in : arrays.out;
    for (int plane = 0; plane < (planes[1] != nullptr ? 2 : 1); ++plane) {
      const Memory memory = device_.memory_at(planes.at(plane));
      const bool on_host = memory == Memory::pinned || memory == Memory::pageable;
      require(plane == 0 || on_host == situation.on_host.at(side), Fault::argument, "one part of the ",
              side_name(side == 0), " is in host memory, and the other is not");
      situation.on_host.at(side) = on_host;
      situation.has_managed |= memory == Memory::managed;
      if (memory != Memory::device) continue;
      const int ordinal = device_.ordinal_of_memory(planes.at(plane));
      require(situation.device == nullptr || situation.device->ordinal() == ordinal, Fault::argument,
              "the arrays are on different devices");
      situation.device = ordinal == device_.ordinal() ? &device_ : &device_at(ordinal);
    }
  }
  if (situation.device == nullptr) situation.device = &device_;
  return situation;
}

const Plan::Variant& Plan::variant_for(const Situation& situation, const Planning& planning) const {
  const std::lock_guard lock(mutex_);
  std::unique_ptr<const Variant>& variant = variants_[situation];
  const auto& [device, placement, on_host, has_managed] = situation;
  if (!variant) {
    variant = on_host[0] || on_host[1] ? std::make_unique<Variant>(std::in_place_type<Staged>, request_,
                                                                   placement, on_host, *device, planning)
                                       : std::make_unique<Variant>(std::in_place_type<OnDevice>, request_,
                                                                   placement, *device, planning);
  }
  return *variant;
}

void Plan::execute(const Call& call) const {
  require(call.type == call_.type && call.is_split == call_.is_split && call.is_double == call_.is_double,
          Fault::handle, "the plan was made by ", call_.function, ", for other types of array");
  if (request_.is_empty) return;
  const Problem& problem = request_.problem;
  for (int plane = 0; plane < plane_count(problem.in); ++plane)
    not_null(call.arrays.in.at(plane), "the input");
  for (int plane = 0; plane < plane_count(problem.out); ++plane)
    not_null(call.arrays.out.at(plane), "the output");
  const Situation situation = situation_of(call.arrays);
  const Variant& variant = variant_for(situation, later_planning_);
  if (const auto* const staged = std::get_if<Staged>(&variant)) return staged->execute(call.arrays);
  std::get<OnDevice>(variant).enqueue(call.arrays, nullptr);
  if (situation.has_managed) situation.device->synchronize(nullptr);
}

std::string Plan::text() const {
  if (first_ == nullptr) return "no transforms\n";
  return std::visit([](const auto& variant) { return std::string(variant.text()); }, *first_);
}

double Plan::operations() const {
  double points = 1, batch = request_.is_empty ? 0 : 1;
  for (const Axis& axis : request_.problem.axes) points *= static_cast<double>(axis.length);
  for (const Axis& loop : request_.problem.loops) batch *= static_cast<double>(loop.length);
  return (call_.type == Type::complex ? 5 : 2.5) * points * std::log2(points) * batch;
}

}  // namespace wavefft::fftw
