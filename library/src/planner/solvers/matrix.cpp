// A convolution whose outputs are each a sum over several inputs. One job transforms all the inputs into a
// work array. The other is the inverse transform of the outputs, which multiplies by the spectra and sums as
// it loads.

#include "planner/solvers/solvers.h"
#include "support/numbers.h"

namespace wavefft::solvers {

namespace {

// The array is ordered as the input is. The job has no loop over the outputs.
Job transform_of_inputs(const Job& job) {
  Job forward = job;
  forward.aliased = false;
  forward.spectrum.reset();
  forward.inputs.reset();
  for (Dim& loop : forward.loops) loop.length = loop.fans_out ? 1 : loop.length;
  forward.loops.push_back(*job.inputs);
  forward.out = job.work_port();
  const bool stays_real = job.in.storage == Storage::real && !job.real;
  if (stays_real) forward.out.storage = Storage::real;
  forward.set_scales(stays_real ? Direction::neither : Direction::forward);

  std::vector<WorkDim> dims;
  dims.reserve(job.axes.size() + forward.loops.size());
  for (size_t axis = 0; axis < job.axes.size(); ++axis)
    dims.push_back({job.out_length(axis), 0, job.axes[axis].in.offset});
  for (const Dim& loop : forward.loops) dims.push_back({loop.length, loop.slots, loop.in.offset});
  forward.work_start += round_up<int64_t>(pack(dims, forward.out.element_scalars()), 2);
  auto stored = dims.begin();
  for (auto* list : {&forward.axes, &forward.loops}) {
    for (Dim& dim : *list) {
      dim.out = {dim.fans_out ? 0 : stored->stride};
      dim.spectrum = {};
      dim.out_window = {};
      ++stored;
    }
  }
  return forward;
}

Job transform_of_outputs(const Job& job, const Job& forward) {
  Job inverse = job;
  inverse.aliased = false;
  inverse.spectrum.reset();
  inverse.inputs.reset();
  inverse.work_start = forward.work_start;
  inverse.in = forward.out;
  inverse.in.writable = false;  // every output reads it
  inverse.set_scales(forward.out.storage == Storage::real ? Direction::neither : Direction::inverse);

  const parts::Product::Options& product = job.spectrum->get<parts::Product>().chosen;
  const Domain domain = product.is_imaginary                     ? Domain::imaginary
                        : job.spectrum->storage == Storage::real ? Domain::real
                                                                 : Domain::complex;
  parts::Factor::Options& factor = inverse.in.with<parts::Factor>().chosen;
  factor.terms = static_cast<int>(job.inputs->length);
  factor.term_stride = forward.loops.back().out.offset;
  factor.term_factor_stride = job.inputs->spectrum.offset;
  factor.domain = static_cast<int>(domain);
  factor.conjugates = product.correlates;
  inverse.in.factor_buffer = Buffer::spectrum;
  inverse.in.factor_precision = job.spectrum->precision;

  for (const auto dims : {&Job::axes, &Job::loops}) {
    for (size_t i = 0; i < (job.*dims).size(); ++i) {
      Dim& dim = (inverse.*dims)[i];
      dim.in = {(forward.*dims)[i].out.offset, 0, 0, dim.spectrum.offset};
      dim.spectrum = {};
      dim.in_window = {};
      dim.kind = inverse_of(dim.kind);
      dim.fans_out = false;
    }
  }
  return job.real ? reversed_job(inverse) : inverse;
}

}  // namespace

Candidates matrix(const Job& job, const Search& search) {
  const Job forward = transform_of_inputs(job);
  if (!search.allows_work(job, forward.work_start)) return {};
  const auto both = search.solve_in_turn({forward, transform_of_outputs(job, forward)}, forward.work_start);
  return both ? Candidates{*both} : Candidates{};
}

}  // namespace wavefft::solvers
