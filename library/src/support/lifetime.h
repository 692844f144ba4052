#pragma once

namespace wavefft {

// The one object of its type, which is never destroyed, since static destructors may call the library.
template <class T>
T& everlasting() {
  static T& only = *new T;
  return only;
}

// A base for what owns a handle or guards a scope.
struct NotCopied {
  NotCopied() = default;
  NotCopied(const NotCopied&) = delete;
  NotCopied& operator=(const NotCopied&) = delete;
};

}  // namespace wavefft
