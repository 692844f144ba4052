// Arbitrary bytes must open as a cache or be refused. A damaged record of a plan must act as a cache miss.
#include <cstdlib>

#include "cache/store.h"
#include "cases/problem_of.h"
#include "common/recording_device.h"
#include "engine/engine.h"
#include "support/digest.h"
#include "support/error.h"

using namespace wavefft;

namespace {

void read_as_cache(const std::string& bytes) {
  try {
    if (encode(decode(bytes)) != bytes) std::abort();
  } catch (const Error&) {
    return;
  }
}

void read_as_plan(std::string_view bytes) {
  static test::RecordingDevice device(*known_traits("gfx942"));
  static const Problem problem = client::problem_of("r2c f32 op 202 batch=50");
  static const Record sound = [] {
    scheduled(problem, device, {Effort::standard});
    return decode(serialize_store()).at(0);
  }();
  // The two digests stay, so that the bytes are read as the pass's shape.
  const std::string_view text = text_of(sound.value);
  put_in_store({sound.key, value_of(std::string(text.substr(0, text.find(' ') + 1)).append(bytes))});
  if (scheduled(problem, device, {Effort::standard}).schedule.launches.size() != 1) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes(data, data + size);
  read_as_cache(bytes);
  // With a sound header and checksum, the bytes reach the records' lengths.
  std::string sealed = encode({}).substr(0, 16) + bytes;
  const uint64_t checksum = digest(sealed);
  read_as_cache(sealed.append(reinterpret_cast<const char*>(&checksum), sizeof checksum));
  read_as_plan(bytes);
  return 0;
}
