// Reads the heading off the last two joints.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

void attach(const Chain& arm, Chain& hand) {
  const std::vector<Vec2> points = jointPositions(arm);
  hand.root = points.back();
  hand.heading = angleOf(points.back() - points[points.size() - 2]);
}

}  // namespace tumble::ik
