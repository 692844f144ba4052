#pragma once

#include <atomic>
#include <memory>

namespace wavefft {

// The one object of its type, which is never destroyed, since static destructors may call the library.
template <class T>
T& everlasting() {
  // A guarded static would hang a child that was forked while another thread initialised it.
  static std::atomic<T*> only{nullptr};
  T* known = only;
  if (known != nullptr) return *known;
  auto fresh = std::make_unique<T>();
  return only.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
}

// A base for what owns a handle or guards a scope.
struct NotCopied {
  NotCopied() = default;
  NotCopied(const NotCopied&) = delete;
  NotCopied& operator=(const NotCopied&) = delete;
};

}  // namespace wavefft
