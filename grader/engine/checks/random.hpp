// The source of a check's inputs.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "base/physics/math.hpp"

namespace tumble {

/// What one call of `between`, `vector`, `direction` or `rotation` has drawn.
struct Draw {
  enum class Kind { Number, Vector, Direction, Rotation };

  Kind kind;
  double low;
  double high;
  Eigen::VectorXd numbers;  ///< of a rotation: x, y, z, w
};

/// The same seed and name give the same draws on every machine. The stream starts from a hash of
/// the two, so the inputs that a failure shows tell nothing of the seed or of other checks.
class Random {
 public:
  Random(std::uint64_t seed, const std::string& name);

  /// Rounded to about a hundredth of the range, so that a message can give it exactly.
  double between(double low, double high);
  std::size_t below(std::size_t count) { return engine_() % count; }
  double sign() { return below(2) == 0 ? -1 : 1; }

  /// Each component has a size from `low` to `high`, and either sign.
  Vec3 vector(double low, double high);
  /// Of unit length, and near no axis.
  Vec3 direction();
  /// Of unit length, at right angles to `normal`.
  Vec3 across(const Vec3& normal);
  /// By 50° to 130° about such a direction: far from the identity, and from its own inverse.
  Quat rotation();

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

  /// If set, it sees each draw and may change it. The later draws stay the same.
  std::function<void(Draw&)> steer;

 private:
  double nextNumber(double low, double high);
  Vec3 nextVector(double low, double high);
  Vec3 nextDirection() { return nextVector(0.3, 1).normalized(); }
  Eigen::VectorXd steered(Draw draw) const;

  std::mt19937_64 engine_;
};

}  // namespace tumble
