#include "distributed/mpi/communicator.h"

#include <new>

#include "support/error.h"

namespace wavefft::distributed {

namespace {

// An error that the ranks have already agreed on, so that every rank is throwing it.
struct AgreedError : Error {
  using Error::Error;
};

// The fault, in one byte, and then the message.
std::string encoded(Fault fault, const char* message) {
  return static_cast<char>(fault) + std::string(message);
}

}  // namespace

void Communicator::agree(const std::function<void()>& step) {
  if (size() == 1) return step();
  std::string error;
  try {
    step();
  } catch (const AgreedError&) {
    throw;
  } catch (const Error& thrown) {
    error = encoded(thrown.fault(), thrown.what());
  } catch (const std::bad_alloc&) {
    error = encoded(Fault::memory, "out of host memory");
  } catch (const std::exception& thrown) {
    error = encoded(Fault::failure, thrown.what());
  }
  settle(0, error);
}

double Communicator::settle(double value, const std::string& error) {
  constexpr double failed = 0x1p52;  // above every real value, and exact with a rank taken off
  const double result = largest(error.empty() ? value : failed - rank());
  if (result <= failed - size()) return result;
  const auto first = static_cast<int>(failed - result);
  const std::string text = broadcast(error, first);
  throw AgreedError(static_cast<Fault>(text[0]), concat("on rank ", first, ": ", text.substr(1)));
}

}  // namespace wavefft::distributed
