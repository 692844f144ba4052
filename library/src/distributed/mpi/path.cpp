#include "distributed/mpi/path.h"

#include <chrono>
#include <cmath>

#include "support/environment.h"
#include "support/error.h"

namespace wavefft::distributed {
namespace {

Path path_without_timing(const Communicator& ranks, const Device& device) {
  const std::string name = variable("WAVEFFT_MPI_BUFFERS");
  require(name.empty() || name == "device" || name == "host", Fault::failure, "WAVEFFT_MPI_BUFFERS is '",
          name, "'; it must be device or host");
  if (!name.empty()) return name == "host" ? Path::pinned : Path::device;
  if (device.traits().vendor == Vendor::host || ranks.size() == 1) return Path::device;
  return ranks.reaches_memory_of(device.traits().vendor) ? Path::untimed : Path::pinned;
}

// Each rank sends to the next, which is usually on its node, and to the one opposite, which usually is not.
class TrialExchange {
 public:
  TrialExchange(Communicator& ranks, Device& device) : ranks_(ranks), device_(device) {
    ranks.agree([&] {
      mailbox_ = ranks.mailbox();
      on_device_ = owned(device, 2 * side_bytes);
      pinned_ = device.pinned_memory(2 * side_bytes);
      stream_ = device.private_stream();
      device.enqueue_zeros(on_device_.get(), 2 * side_bytes, stream_.get());
      device.synchronize(stream_.get());
    });
  }

  // Those of the slowest rank.
  double seconds(Path path) {
    const auto start = std::chrono::steady_clock::now();
    const bool is_staged = path == Path::pinned;
    char *const own = static_cast<char*>(on_device_.get()), *const host = static_cast<char*>(pinned_.get());
    ranks_.agree([&] { is_staged ? copy(host, own) : void(); });
    char* message = is_staged ? host : own;
    for (const int distance : {1, ranks_.size() / 2}) {
      mailbox_->receive(message + side_bytes, message_bytes,
                        (ranks_.rank() + ranks_.size() - distance) % ranks_.size(), 0);
      mailbox_->send(message, message_bytes, (ranks_.rank() + distance) % ranks_.size(), 0);
      message += message_bytes;
    }
    mailbox_->has_completed(0, true);
    ranks_.agree([&] { is_staged ? copy(own + side_bytes, host + side_bytes) : void(); });
    return ranks_.largest(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }

 private:
  static constexpr size_t message_bytes = 4 << 20, side_bytes = 2 * message_bytes;

  void copy(void* to, const void* from) {
    device_.enqueue_copy(to, from, side_bytes, nullptr, stream_.get());
    device_.synchronize(stream_.get());
  }

  Communicator& ranks_;
  Device& device_;
  std::unique_ptr<Mailbox> mailbox_;
  std::shared_ptr<void> on_device_, pinned_, stream_;
};

Path timed_path(Communicator& ranks, Device& device) {
  TrialExchange exchange(ranks, device);
  double direct = INFINITY, staged = INFINITY;
  // The first round also connects ranks and registers memory. After the second, only a near thing is
  // repeated.
  for (int round = 0; round < 2 || (round < 5 && direct < 2 * staged && staged < 2 * direct); ++round) {
    direct = std::min(direct, exchange.seconds(Path::device));
    staged = std::min(staged, exchange.seconds(Path::pinned));
  }
  return staged < direct ? Path::pinned : Path::device;
}

}  // namespace

Path chosen_path(Communicator& ranks, Device& device) {
  Path own = Path::untimed;
  ranks.agree([&] { own = path_without_timing(ranks, device); });
  if (ranks.largest(own != Path::untimed ? 1 : 0) != 0) return own != Path::untimed ? own : Path::pinned;
  std::atomic<Path>& known = ranks.faster_path();
  if (ranks.largest(known == Path::untimed ? 1 : 0) != 0) known = timed_path(ranks, device);
  return known;
}

}  // namespace wavefft::distributed
