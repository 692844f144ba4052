#pragma once

#include <array>
#include <cmath>
#include <cstdio>
#include <string>

namespace wavefft::bench {

// Text without pointers, since results pass between processes.
class ShortText {
 public:
  ShortText& operator=(const std::string& text) {
    std::snprintf(characters_.data(), characters_.size(), "%s", text.c_str());
    return *this;
  }
  [[nodiscard]] std::string str() const { return characters_.data(); }

 private:
  std::array<char, 512> characters_{};
};

enum class Status { not_run, ok, mismatch, failed, skipped };

// Whatever was not measured is NaN.
struct Result {
  Status status = Status::not_run;
  ShortText note, peer;
  double copy_us = NAN, wavefft_us = NAN, peer_us = NAN;
  double work_bytes = NAN, peer_work_bytes = NAN;
  double plan_ms = NAN, peer_plan_ms = NAN;
  double error = NAN;  // relative L2, against the peer or the known answer
  // These three are by the host's clock. wavefft is timed with its data on the device, and with transfers.
  double fftw_us = NAN, resident_us = NAN, transfers_us = NAN;

  [[nodiscard]] double over_copy() const { return wavefft_us / copy_us; }
  [[nodiscard]] double peer_over_copy() const { return peer_us / copy_us; }
  [[nodiscard]] double speedup() const { return peer_us / wavefft_us; }

  void add_note(const std::string& text) { note = note.str().empty() ? text : note.str() + "; " + text; }
  void set(Status outcome, const std::string& reason) {
    status = outcome;
    add_note(reason);
  }
};

}  // namespace wavefft::bench
