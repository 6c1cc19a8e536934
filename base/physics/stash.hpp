// Room for a solution's own state on a body or a world.
#pragma once

#include <any>
#include <vector>

namespace tumble {

/// Holds one value of each type that is asked for, and is copied with its owner:
///
///     struct Nap { int quietSteps = 0; };
///     body.stash.get<Nap>().quietSteps += 1;
///
/// Prefer it to a global variable, because one process runs many worlds.
class Stash {
 public:
  /// The stored T, made with `T{}` the first time. The reference lasts until `clear`.
  template <class T>
  T& get() {
    for (std::any& value : values_) {
      if (auto* box = std::any_cast<Box<T>>(&value)) return box->front().value;
    }
    return std::any_cast<Box<T>&>(values_.emplace_back(Box<T>(1))).front().value;
  }

  /// The stored T, or null if there is none yet.
  template <class T>
  const T* find() const {
    for (const std::any& value : values_) {
      if (const auto* box = std::any_cast<Box<T>>(&value)) return &box->front().value;
    }
    return nullptr;
  }

  void clear() { values_.clear(); }

 private:
  template <class T>
  struct Slot {
    T value{};
  };
  // A vector of one keeps the value at its address while `values_` grows.
  template <class T>
  using Box = std::vector<Slot<T>>;

  std::vector<std::any> values_;
};

}  // namespace tumble
