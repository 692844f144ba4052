#include "api/hipfft/spread_plan.h"

#include "api/common/problem_text.h"
#include "api/hipfft/descriptor.h"

namespace wavefft {

SpreadPlan::SpreadPlan(const std::function<HipfftRequest()>& request, double scale, const Spread& spread,
                       bool allocates)
    : spread_(spread), ranks_(distributed::communicator_of(spread.mpi_comm)) {
  ranks_->agree([&] {
    formats_.emplace(request(), spread, ranks_->rank(), ranks_->size());
    variants_of(formats().request(), scale);  // for its checks of the whole array's layout
  });
  // The ranks must make as many plans as each other. Each of those compares the rest.
  const HipfftRequest& given = formats().request();
  const std::string outline =
      concat("batch ", given.batch, ", rank ", given.lengths.size(), ", GPUs ", formats().gpus().size(),
             given.type.is_real() ? ", real" : "", spread.boxes ? ", boxes" : "");
  const std::string first = ranks_->broadcast(outline, 0);
  ranks_->agree([&] {
    require(outline == first, Fault::argument, "this rank has ", outline, ", but rank 0 has ", first);
  });

  for (const Kind kind : given.batch != 0 ? given.type.kinds() : std::vector<Kind>()) {
    add_variant(kind, Format::compact, scale);
    add_variant(kind, Format::in_place, scale);
    if (formats().shuffles() && kind != Kind::real_forward) add_variant(kind, Format::shuffled, scale);
  }
  ranks_->agree([&] {
    const std::vector<int>& gpus = formats().gpus();
    for (auto gpu = gpus.begin(); gpu != gpus.end(); ++gpu) {
      size_t bytes = 0;
      for (const Variant& variant : variants_) bytes = std::max(bytes, variant.plan->work_bytes_on(*gpu));
      if (std::find(gpus.begin(), gpu, *gpu) != gpu) bytes = 0;
      work_bytes_.push_back(bytes);
      work_areas_.push_back(allocates && bytes != 0 ? owned(device_at(*gpu), bytes) : nullptr);
    }
  });
}

void SpreadPlan::add_variant(Kind kind, Format from, double scale) {
  const Format to = from == Format::compact ? from
                    : from == Format::in_place && formats().shuffles() && kind != Kind::real_inverse
                        ? Format::shuffled
                        : Format::in_place;
  const auto request = [&] {
    HipfftRequest packed = formats().request();
    packed.in = packed.out = {};
    const Problem problem = problem_of(packed, kind, from != Format::compact, scale);
    const distributed::GivenFields fields{
        {formats().bricks(from, true)}, {formats().bricks(to, false)}, has_ranks()};
    return distributed::Request{distribution_of(problem, fields), parameters_text("hipFFT", problem),
                                options_in_force(), has_ranks()};
  };
  variants_.push_back(
      {is_forward(kind), from, to,
       std::make_shared<distributed::FieldPlan>(distributed::communicator_of(spread_.mpi_comm), request)});
  log_plan("", *variants_.back().plan);
}

void SpreadPlan::lend_work_areas(void* const* areas, size_t most) {
  for (size_t k = 0; k < std::min(most, work_areas_.size()); ++k)
    work_areas_[k] = std::shared_ptr<void>(std::shared_ptr<void>(), work_bytes_[k] != 0 ? areas[k] : nullptr);
}

const SpreadPlan::Variant& SpreadPlan::variant_for(bool forward, Format from) const {
  if (from == Format::shuffled && !formats().shuffles()) from = Format::in_place;
  const auto found =
      find_if(variants_, [&](const Variant& one) { return one.forward == forward && one.from == from; });
  require(found != variants_.end(), Fault::argument,
          "real data cannot be in HIPFFT_XT_FORMAT_INPLACE_SHUFFLED");
  return *found;
}

const SpreadPlan::Variant* SpreadPlan::run(const std::function<const Variant*()>& choose, void* const* in,
                                           void* const* out, Stream stream,
                                           const ExecutionOptions& options) const {
  const std::lock_guard lock(executing_);
  if (variants_.empty()) return nullptr;
  const Variant* own = nullptr;
  distributed::FieldOptions call{options};
  Loans& loans = call.loans;
  ranks_->agree([&] {
    own = choose();
    if (stream != nullptr) loans.set_stream(stream);
    for (size_t k = 0; k < work_areas_.size(); ++k) {
      if (work_areas_[k].get() != nullptr)
        loans.set_work_buffer_of(formats().gpus()[k], work_areas_[k].get(), work_bytes_[k]);
    }
  });
  const Variant& chosen = variants_.at(
      static_cast<size_t>(ranks_->largest(own != nullptr ? static_cast<double>(own - variants_.data()) : 0)));
  ranks_->agree([&] {
    require(own == nullptr || own == &chosen, Fault::argument,
            "the ranks differ in direction, placement or format");
  });
  // As in hipFFT, the call waits for the result.
  has_ranks() ? chosen.plan->execute({in, out, call}) : chosen.plan->start({in, out, call}, [] {})->wait();
  return &chosen;
}

void SpreadPlan::execute(const std::function<bool()>& goes_forward, void* in, void* out, Stream stream,
                         const ExecutionOptions& options) const {
  const auto choose = [&]() -> const Variant* {
    const bool forward = goes_forward();
    require(formats().gpus().size() == 1, Fault::handle,
            "the plan is for several GPUs, so it takes descriptors");
    if (in == nullptr && out == nullptr) return nullptr;  // a rank with no data has no placement
    return &variant_for(forward, in != out                                    ? Format::compact
                                 : forward == spread_.forward_starts_shuffled ? Format::shuffled
                                                                              : Format::in_place);
  };
  run(choose, &in, &out, stream, options);
}

void SpreadPlan::execute(const std::function<bool()>& goes_forward, hipLibXtDesc* in, hipLibXtDesc* out,
                         Stream stream, const ExecutionOptions& options) const {
  Parts from{}, to{};
  const bool is_real = formats().request().type.is_real();
  const auto choose = [&] {
    const bool forward = goes_forward();
    const Format format = format_of(in, "the input"), out_format = format_of(out, "the output");
    // Complex slabs are alike in place and out of place.
    const Format start = in != out ? Format::compact : format == Format::compact ? Format::in_place : format;
    const auto is_compact = [&](Format one) {
      return one == Format::compact || (!is_real && (one == Format::in_place || !formats().shuffles()));
    };
    require(in == out || (is_compact(format) && is_compact(out_format)), Fault::argument,
            "out of place, the descriptors must have the formats HIPFFT_XT_FORMAT_INPUT or "
            "HIPFFT_XT_FORMAT_OUTPUT");
    require(in != out || !is_real || format != Format::compact, Fault::argument,
            "in place, a real transform needs HIPFFT_XT_FORMAT_INPLACE or HIPFFT_XT_FORMAT_INPLACE_SHUFFLED");
    const Variant& variant = variant_for(forward, start);
    from = parts_of(*in, formats(), formats().bytes(variant.from, true), "the input");
    to = parts_of(*out, formats(), formats().bytes(variant.to, false), "the output");
    return &variant;
  };
  const Variant* const variant = run(choose, from.data(), to.data(), stream, options);
  if (variant != nullptr && in == out && formats().shuffles())
    in->subFormat =
        variant->to == Format::shuffled ? HIPFFT_XT_FORMAT_INPLACE_SHUFFLED : HIPFFT_XT_FORMAT_INPLACE;
}

}  // namespace wavefft
