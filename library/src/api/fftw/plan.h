// What an fftw_plan points to.
#pragma once

#include <map>
#include <mutex>
#include <variant>

#include "api/fftw/staged.h"

namespace wavefft::fftw {

// New arrays may lie in another kind of memory than those that were planned for, or lie otherwise to each
// other. Each such situation gets a variant when it is first met.
class Plan {
 public:
  Plan(const Call& call, Request request, unsigned flags);

  void execute() const { execute(call_); }
  void execute(const Call& call) const;
  [[nodiscard]] std::string text() const;
  // By the usual count, of 5 n log2 n for a complex transform.
  [[nodiscard]] double operations() const;

 private:
  struct Situation {
    Device* device;
    Placement placement;
    std::array<bool, 2> on_host;
    bool has_managed;

    bool operator<(const Situation& other) const {
      return std::tie(device, placement, on_host) < std::tie(other.device, other.placement, other.on_host);
    }
  };
  using Variant = std::variant<OnDevice, Staged>;

  [[nodiscard]] Situation situation_of(const Arrays& arrays) const;
  [[nodiscard]] Placement placement_of(const Arrays& arrays) const;
  const Variant& variant_for(const Situation& situation, const Planning& planning) const;

  Call call_;
  Request request_;
  Device& device_;
  std::array<std::pair<int64_t, int64_t>, 2> spans_;  // of each side, in bytes from a plane's pointer
  Planning later_planning_;
  const Variant* first_ = nullptr;
  mutable std::mutex mutex_;
  mutable std::map<Situation, std::unique_ptr<const Variant>> variants_;
};

}  // namespace wavefft::fftw
