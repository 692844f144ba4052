// An execution that the caller will wait for.
#pragma once

#include <memory>
#include <vector>

#include "device/device.h"
#include "support/error.h"
#include "support/ranges.h"

namespace wavefft {

class Started {
 public:
  virtual ~Started() = default;
  // Does not wait.
  virtual bool is_done() = 0;
  virtual void wait() = 0;
};

// One that is all on its streams already.
class Enqueued final : public Started {
 public:
  void add(Device& device, Stream stream) {
    require(device.queue(stream).capture == 0, Fault::unsupported,
            "an execution that is being captured cannot be waited for");
    ends_.push_back({stream, device.event()});
  }
  void mark_end() {
    for (const End& end : ends_) end.event->record(end.stream);
  }

  bool is_done() override {
    return all_of(ends_, [](const End& end) { return end.event->has_passed(); });
  }
  void wait() override {
    for (const End& end : ends_) end.event->wait();
  }

 private:
  struct End {
    Stream stream;
    std::unique_ptr<Event> event;
  };

  std::vector<End> ends_;
};

}  // namespace wavefft
