#include "api/fftw/on_device.h"

#include "api/common/bench_line.h"
#include "api/common/log.h"
#include "api/common/problem_text.h"

namespace wavefft::fftw {

OnDevice::OnDevice(const Request& request, Placement placement, Device& device, const Planning& planning)
    : device_(device), steps_(steps_of(request, placement)) {
  executables_ = built(mapped(steps_.steps, [&](const Step& step) {
    log_bench_line(step.problem);
    ScheduledProblem one = scheduled(step.problem, device, planning.options);
    require(one.is_measured || !planning.needs_winners, Fault::unsupported,
            "FFTW_WISDOM_ONLY is set, and this problem has not been measured");
    return one;
  }));
  for (const auto& executable : executables_) {
    const std::string parameters = parameters_text("FFTW", executable->problem());
    log_plan(parameters, *executable);
    text_ += parameters + executable->text();
    work_bytes_ = std::max(work_bytes_, static_cast<int64_t>(executable->work_bytes()));
  }
  int64_t bytes = work_bytes_;
  for (int slot = first_scratch; slot < slots; ++slot) {
    starts_.at(slot) = round_up<int64_t>(bytes, 256);
    bytes = starts_.at(slot) + steps_.bytes.at(slot);
  }
  if (bytes != 0) area_ = std::make_unique<WorkArea>(device, owned(device, bytes));
}

void OnDevice::enqueue(const Arrays& arrays, Stream stream) const {
  if (!area_) return enqueue(arrays, stream, nullptr);
  area_->use(stream, device_.queue(stream),
             [&](void* memory) { enqueue(arrays, stream, static_cast<char*>(memory)); });
}

void OnDevice::enqueue(const Arrays& arrays, Stream stream, char* memory) const {
  const auto planes_of = [&](Slot slot) {
    std::array<void*, 2> planes = slot == input    ? arrays.in
                                  : slot == output ? arrays.out
                                                   : std::array<void*, 2>{memory + starts_.at(slot)};
    if (planes[1] == nullptr) planes[1] = planes[0];  // for the Hartley transform's x + i x
    return planes;
  };
  const Loan loan{work_bytes_ != 0 ? memory : nullptr, static_cast<size_t>(work_bytes_), stream};
  for (size_t i = 0; i < executables_.size(); ++i) {
    const Step& step = steps_.steps[i];
    const std::array<void*, 2> from = planes_of(step.from), to = planes_of(step.to);
    if (step.zeroes_first) device_.enqueue_zeros(to[0], steps_.bytes.at(step.to), stream);
    executables_[i]->execute(from.data(), to.data(), loan);
  }
}

}  // namespace wavefft::fftw
