#include "distributed/communicator.h"

#include <new>

#include "problem/error.h"

namespace wavefft::distributed {

void Communicator::agree(const std::function<void()>& step) {
  if (size() == 1) return step();
  std::string error;  // the fault, in one byte, and then the message
  const auto encoded = [](Fault fault, const char* message) {
    return static_cast<char>(fault) + std::string(message);
  };
  try {
    step();
  } catch (const Error& thrown) {
    error = encoded(thrown.fault(), thrown.what());
  } catch (const std::bad_alloc&) {
    error = encoded(Fault::memory, "out of host memory");
  } catch (const std::exception& thrown) {
    error = encoded(Fault::failure, thrown.what());
  }
  const int first = size() - static_cast<int>(largest(error.empty() ? 0 : size() - rank()));
  if (first == size()) return;
  error = broadcast(error, first);
  fail(static_cast<Fault>(error[0]), "on rank ", first, ": ", error.substr(1));
}

}  // namespace wavefft::distributed
