#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>

#include "plan/launches.h"
#include "plan/work_area.h"

namespace wavefft {

// A schedule made ready on one device. Any number of threads may execute it.
class Plan {
 public:
  Plan(const Schedule& schedule, Device& device, TableMaker make = made_on_host)
      : Plan(schedule.launches, schedule.work_bytes, device, make) {}
  Plan(std::vector<Launch> launches, size_t work_bytes, Device& device, TableMaker make = made_on_host);
  ~Plan();

  [[nodiscard]] size_t work_bytes() const { return work_bytes_; }
  void execute(const Operands& operands) const;
  [[nodiscard]] std::string text() const;

  // Later executions use these launches, which must do the same in the same work buffer. It may be called
  // once, while other threads execute. What is enqueued or captured already stays valid.
  void change_over(std::vector<Launch> launches);

 private:
  // Returns whether any graph that it went into holds its tables.
  bool execute(const LoadedLaunches& launches, const Operands& operands) const;
  [[nodiscard]] std::shared_ptr<const LoadedLaunches> first() const;

  Device& device_;
  TableMaker make_;
  size_t work_bytes_;
  mutable WorkPool own_work_;  // for executions that bring no work buffer

  mutable std::mutex mutex_;
  std::shared_ptr<const LoadedLaunches> first_;  // null after the change-over
  mutable std::shared_ptr<const LoadedLaunches> kept_for_graphs_;
  std::unique_ptr<const LoadedLaunches> second_;
};

}  // namespace wavefft
