#include "api/hipfft/formats.h"

namespace wavefft {

using namespace distributed;

Formats::Formats(HipfftRequest request, const Spread& spread, int rank, int ranks)
    : request_(std::move(request)), gpus_(spread.gpus), boxes_(spread.boxes), rank_(rank), ranks_(ranks) {
  if (gpus_.empty()) gpus_ = {current_device().ordinal()};
  require(!boxes_ || gpus_.size() == 1, Fault::argument,
          "hipfftXtSetDistribution gives one box, but there are ", gpus_.size(), " GPUs");
}

int Formats::element_bytes(bool is_input) const {
  return scalar_bytes(request_.type.precision) * (is_real(is_input) ? 1 : 2);
}

GivenField Formats::bricks(Format format, bool is_input) const {
  if (boxes_) {
    GivenBrick box = boxes_->at(is_input ? 0 : 1);
    box.device = gpus_[0];
    return {box};
  }
  const auto axes = static_cast<int>(request_.lengths.size());
  Box whole{{}, ones};
  whole.upper.at(axes) = request_.batch;
  std::copy(request_.lengths.rbegin(), request_.lengths.rend(), whole.upper.begin());
  const int64_t row = whole.upper[0];
  if (request_.type.is_real()) whole.upper[0] = row / 2 + 1;
  const int divided = request_.batch != 1                        ? axes
                      : format == Format::shuffled && shuffles() ? axes - 2
                                                                 : axes - 1;

  GivenField field;
  const auto count = static_cast<int64_t>(gpus_.size());
  for (int64_t k = 0; k < count; ++k) {
    Box box = part_of(whole, divided, rank_ * count + k, ranks_ * count), stored = box;
    if (is_real(is_input)) {
      stored.upper[0] += box.extent(0);
      box.lower[0] = std::min(row, 2 * box.lower[0]);
      box.upper[0] = std::min(row, 2 * box.upper[0]);
    }
    const Index strides = packed_strides(format == Format::compact ? box : stored, natural_order);
    GivenBrick& brick = field.emplace_back();
    brick.dimensions = axes + 1;
    brick.device = gpus_[k];
    std::copy_n(box.lower.begin(), axes + 1, brick.lower.begin());
    std::copy_n(box.upper.begin(), axes + 1, brick.upper.begin());
    std::copy_n(strides.begin(), axes + 1, brick.strides.begin());
  }
  return field;
}

std::vector<size_t> Formats::bytes(Format format, bool is_input) const {
  return mapped(bricks(format, is_input), [&](const GivenBrick& brick) -> size_t {
    size_t elements = 1;
    for (size_t i = 0; i < brick.dimensions; ++i) {
      if (brick.upper.at(i) == brick.lower.at(i)) return 0;
      elements += (brick.upper.at(i) - brick.lower.at(i) - 1) * brick.strides.at(i);
    }
    return elements * element_bytes(is_input);
  });
}

std::vector<size_t> Formats::bytes_in_place() const {
  std::vector<size_t> most(gpus_.size());
  for (const Format format : {Format::in_place, Format::shuffled}) {
    for (const bool is_input : {true, false}) {
      // Real data is never shuffled.
      const std::vector<size_t> needed = bytes(is_real(is_input) ? Format::in_place : format, is_input);
      for (size_t k = 0; k < most.size(); ++k) most[k] = std::max(most[k], needed[k]);
    }
  }
  return most;
}

}  // namespace wavefft
