// What the scenes of all assignments have in common: the clock, the camera and the cast.
#pragma once

#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "base/physics/math.hpp"
#include "base/picture/animation.hpp"

namespace tumble {
inline namespace framework {

/// An assignment's `Scene` derives from this.
struct SceneOutline {
  Staging staging;
  std::string caption;
  /// All that moves, as it starts. One with no name is neither picked, listed nor exported.
  std::vector<Actor> cast;
  /// Whether some may be absent from a snapshot, since they have not entered yet.
  bool lateEntries = false;

  /// The number of the step that ends nearest to `time`.
  std::size_t stepAt(double time) const {
    return static_cast<std::size_t>(std::llround(time / staging.dt));
  }

  /// Adds a ball to the cast. `mass` is zero if nothing can push it.
  Actor& addActor(const std::string& name, const Vec3& at, double radius, double mass,
                  const Colour& colour) {
    return cast.emplace_back(Actor{.id = cast.size(),
                                   .name = name,
                                   .halfSizes = {radius, radius, radius},
                                   .colour = colour,
                                   .mass = mass,
                                   .position = {at.x(), at.y(), at.z()}});
  }

  /// The space that the cast starts in.
  Eigen::AlignedBox3d bounds() const {
    Eigen::AlignedBox3d box;
    for (const Actor& actor : cast) {
      const Vec3 centre(actor.position.data());
      const Vec3 reach = Vec3::Constant(Vec3(actor.halfSizes.data()).norm());
      box.extend(centre - reach).extend(centre + reach);
    }
    return box;
  }
};

}  // namespace framework
}  // namespace tumble
