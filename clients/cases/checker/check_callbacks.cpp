#include <algorithm>
#include <atomic>
#include <cstring>
#include <optional>

#include "cases/checker/check.h"
#include "support/error.h"

namespace wavefft::client {
namespace {

template <class Scalar>
struct alignas(2 * sizeof(Scalar)) Pair {
  Scalar re, im;
};

// Stands between the plan and one of its buffers. While the plan runs, the elements live here instead.
template <class Scalar, class Value>
class Interposer {
 public:
  Interposer(const Case& problem, Role side, void* buffer)
      : elements_(problem, side, Elements::whole_array),
        offset_(problem.layout(side).offsets[0]),
        buffer_(static_cast<uint8_t*>(buffer)),
        kept_(problem.buffer_bytes(side)),
        calls_(kept_.size() / sizeof(Value)) {}

  // Moves the input here, as int8 and back to front, and leaves NaN behind.
  void take_input(rocfft_execution_info info) {
    std::copy_n(buffer_, kept_.size(), kept_.begin());
    samples_.resize(calls_.size() * parts);
    for_each_offset([&](size_t offset) {
      std::array<Scalar, parts> scalars{};
      std::memcpy(scalars.data(), &kept_[offset * sizeof(Value)], sizeof(Value));
      for (size_t part = 0; part < parts; ++part)
        sample(offset, part) = static_cast<int8_t>(double{scalars[part]} * 256);
      std::memset(buffer_ + offset * sizeof(Value), input_filler, sizeof(Value));
    });
    void *function = reinterpret_cast<void*>(&load), *data = this;
    require_success(rocfft_execution_info_set_load_callback(info, &function, &data, 0));
  }

  void take_output(rocfft_execution_info info) {
    void *function = reinterpret_cast<void*>(&store), *data = this;
    require_success(rocfft_execution_info_set_store_callback(info, &function, &data, 0));
  }

  // Each element must have had one call; overlapping input, one for each element that shares the offset.
  void verify_calls(const std::string& callback) {
    if (bad_arguments_)
      throw std::runtime_error("the " + callback + " callback got a wrong pointer or offset");
    for_each_offset([&](size_t offset) { --calls_[offset]; });
    for (size_t offset = 0; offset < calls_.size(); ++offset) {
      if (calls_[offset] == 0) continue;
      throw std::runtime_error(concat("the ", callback, " callback was called too ",
                                      calls_[offset] > 0 ? "often" : "seldom", " for offset ", offset));
    }
  }

  // Puts the elements where the plan would have left them with no callback.
  void give_back(std::optional<uint8_t> must_hold) {
    for_each_offset([&](size_t offset) {
      const uint8_t* const element = buffer_ + offset * sizeof(Value);
      if (must_hold && std::count(element, element + sizeof(Value), *must_hold) != sizeof(Value))
        throw std::runtime_error(concat("offset ", offset, " of a buffer was written behind its callback"));
    });
    for_each_offset([&](size_t offset) {
      std::memcpy(buffer_ + offset * sizeof(Value), &kept_[offset * sizeof(Value)], sizeof(Value));
    });
  }

 private:
  static constexpr size_t parts = std::is_same_v<Value, Scalar> ? 1 : 2;

  template <class Visit>
  void for_each_offset(Visit visit) const {
    elements_.for_each([&](const Element& at) { visit(offset_ + at.index); });
  }

  int8_t& sample(size_t offset, size_t part) { return samples_[(calls_.size() - 1 - offset) * parts + part]; }

  bool count_call(const void* buffer, size_t offset, const void* shared) {
    if (buffer != buffer_ || offset >= calls_.size() || shared != nullptr) {
      bad_arguments_ = true;
      return false;
    }
    ++calls_[offset];
    return true;
  }

  static Value load(Value* buffer, size_t offset, void* data, void* shared) {
    auto& self = *static_cast<Interposer*>(data);
    if (!self.count_call(buffer, offset, shared)) return {};
    const auto part = [&](size_t which) { return static_cast<Scalar>(self.sample(offset, which) / 256.0); };
    if constexpr (parts == 1) {
      return part(0);
    } else {
      return {part(0), part(1)};
    }
  }

  static void store(Value* buffer, size_t offset, Value element, void* data, void* shared) {
    auto& self = *static_cast<Interposer*>(data);
    if (self.count_call(buffer, offset, shared))
      std::memcpy(&self.kept_[offset * sizeof element], &element, sizeof element);
  }

  Elements elements_;
  size_t offset_;
  uint8_t* buffer_;
  Bytes kept_;
  std::vector<int8_t> samples_;
  std::vector<std::atomic<int>> calls_;
  std::atomic<bool> bad_arguments_{false};
};

template <class Scalar, class In, class Out>
void run_through(const Case& problem, Callbacks callbacks) {
  const bool load = callbacks != Callbacks::store, store = callbacks != Callbacks::load;
  const PlanHandle plan(problem);
  Trial trial(problem, Signal::bytes);
  const execution_info info = trial.make_info(plan.work_bytes());

  Interposer<Scalar, In> in(problem, input, trial.in()[0]);
  Interposer<Scalar, Out> out(problem, output, trial.out()[0]);
  if (load) in.take_input(info.get());
  if (store) out.take_output(info.get());
  plan.execute(trial.in(), trial.out(), info.get());
  require_success(wavefft_synchronize(nullptr));

  if (load) in.verify_calls("load");
  if (store) out.verify_calls("store");
  if (load && !problem.in_place) in.give_back(input_filler);
  if (store) out.give_back(problem.in_place ? std::nullopt : std::optional(output_filler));
  trial.verify();
}

template <class Scalar>
void run_in(const Case& problem, Callbacks callbacks) {
  if (problem.is_r2c()) return run_through<Scalar, Scalar, Pair<Scalar>>(problem, callbacks);
  if (problem.is_c2r()) return run_through<Scalar, Pair<Scalar>, Scalar>(problem, callbacks);
  run_through<Scalar, Pair<Scalar>, Pair<Scalar>>(problem, callbacks);
}

}  // namespace

void verify_callbacks(const Case& problem, Callbacks callbacks) {
  std::array{run_in<float>, run_in<double>, run_in<_Float16>}.at(problem.precision())(problem, callbacks);
}

}  // namespace wavefft::client
