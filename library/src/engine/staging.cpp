#include "engine/staging.h"

#include <array>
#include <map>
#include <optional>
#include <utility>

#include "support/error.h"
#include "support/forks.h"

namespace wavefft {
namespace {

// An array that is pinned and packed is copied as it is. Any other goes in pieces through pinned buffers, of
// which the host fills or empties one while the other is copied.
constexpr int64_t piece_bytes = 4 * mebibyte;

struct Lane {
  std::shared_ptr<void> stream, buffer;
};

using Lanes = std::array<Lane, 2>;

struct Made {
  Lanes up, down;
  std::shared_ptr<void> stream, memory;
  int64_t bytes = 0;
  std::optional<uint64_t> generation;
};

}  // namespace

struct Staging::Resources {
  struct OfDevices {
    std::mutex mutex;
    std::map<Device*, Resources> all;
  };

  static Resources& of(Device& device) {
    auto& [mutex, all] = of_this_process<OfDevices>();
    const std::lock_guard lock(mutex);
    return all[&device];
  }

  std::mutex mutex;
  Made made;
};

// The copies that go one way.
class Staging::Direction {
 public:
  Direction(Device& device, Lanes& lanes, const std::vector<Transfer>& transfers, bool is_up)
      : device_(device), lanes_(lanes), transfers_(transfers), is_up_(is_up) {}

  // Returns false if there was none left.
  bool start_piece() {
    if (next_ == transfers_.size()) return false;
    const auto& [on_host, on_device] = transfers_[next_];
    const bool is_direct = on_host.is_packed() && device_.memory_at(on_host.first()) == Memory::pinned &&
                           device_.memory_at(on_host.first() + on_host.bytes() - 1) == Memory::pinned;
    const Piece piece{is_direct ? nullptr : &on_host, done_,
                      std::min(is_direct ? INT64_MAX : piece_bytes, on_host.bytes() - done_)};
    finish_piece();
    const Lane& lane = lanes_.at(turn_);
    char* const host = is_direct ? on_host.first() : static_cast<char*>(lane.buffer.get());
    if (is_up_ && !is_direct) on_host.pack(piece.start, piece.bytes, host);
    char* const device = on_device + piece.start;
    device_.enqueue_copy(is_up_ ? device : host, is_up_ ? host : device, piece.bytes, nullptr,
                         lane.stream.get());
    in_flight_.at(turn_) = piece;
    turn_ ^= 1;
    done_ += piece.bytes;
    if (done_ == on_host.bytes()) ++next_, done_ = 0;
    return true;
  }

  void finish() {
    for (int lane = 0; lane < 2; ++lane, turn_ ^= 1) finish_piece();
  }

 private:
  struct Piece {
    const HostArray* array;  // null if it is copied directly
    int64_t start, bytes;
  };

  // That of the lane whose turn it is.
  void finish_piece() {
    const std::optional<Piece> piece = std::exchange(in_flight_.at(turn_), std::nullopt);
    if (!piece) return;
    const Lane& lane = lanes_.at(turn_);
    device_.synchronize(lane.stream.get());
    if (!is_up_ && piece->array != nullptr)
      piece->array->unpack(piece->start, piece->bytes, static_cast<const char*>(lane.buffer.get()));
  }

  Device& device_;
  Lanes& lanes_;
  const std::vector<Transfer>& transfers_;
  bool is_up_;
  size_t next_ = 0, turn_ = 0;
  int64_t done_ = 0;
  std::array<std::optional<Piece>, 2> in_flight_;
};

Staging::Staging(Device& device)
    : device_(device), resources_(Resources::of(device)), turn_(resources_.mutex) {
  Made& made = resources_.made;
  if (made.generation == device.generation()) return;
  made = {};
  for (Lanes* lanes : {&made.up, &made.down}) {
    for (Lane& lane : *lanes) lane = {device.private_stream(), device.pinned_memory(piece_bytes)};
  }
  made.stream = device.private_stream();
  made.generation = device.generation();
}

// After a failure, work may still be running. Releasing the memory waits for that.
Staging::~Staging() {
  if (std::uncaught_exceptions() != 0 && has_started_) resources_.made = {};
}

char* Staging::reserve(int64_t bytes) {
  Made& made = resources_.made;
  // If this fails, what there is still serves the plans that were made before.
  if (bytes > made.bytes) {
    made.memory = owned(device_, bytes);
    made.bytes = bytes;
  }
  return static_cast<char*>(made.memory.get());
}

Stream Staging::stream() const { return resources_.made.stream.get(); }

void Staging::move(const std::vector<Transfer>& uploads, const std::vector<Transfer>& downloads) {
  has_started_ = true;
  Direction up(device_, resources_.made.up, uploads, true),
      down(device_, resources_.made.down, downloads, false);
  for (bool goes_on = true; goes_on;) {
    goes_on = down.start_piece();
    goes_on |= up.start_piece();
  }
  down.finish();
  up.finish();
}

void Staging::release_all() {
  auto& [mutex, all] = of_this_process<Resources::OfDevices>();
  const std::lock_guard lock(mutex);
  for (auto& [device, resources] : all) {
    const std::lock_guard turn(resources.mutex);
    resources.made = {};
  }
}

}  // namespace wavefft
