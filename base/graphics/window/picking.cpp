#include "base/graphics/window/picking.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace tumble::graphics {
namespace {

constexpr double leastPixelsAcross = 12;

glm::dquat turnOfActor(const Actor& actor) {
  const auto& q = actor.rotation;
  return glm::normalize(glm::dquat(q[0], q[1], q[2], q[3]));
}

/// The least t for which |from + t·along| = 1, or NaN.
double entryToUnitSphere(glm::dvec3 from, glm::dvec3 along) {
  const double a = glm::dot(along, along);
  const double b = glm::dot(from, along);
  return (-b - std::sqrt(b * b - a * (glm::dot(from, from) - 1))) / a;
}

/// A ray is in a box once it has entered all three slabs, unless it has left one by then.
double entryToUnitBox(glm::dvec3 from, glm::dvec3 along) {
  const glm::dvec3 near = glm::min((-1.0 - from) / along, (1.0 - from) / along);
  const glm::dvec3 far = glm::max((-1.0 - from) / along, (1.0 - from) / along);
  const double entry = std::max({near.x, near.y, near.z});
  return entry <= std::min({far.x, far.y, far.z}) ? entry : std::nan("");
}

}  // namespace

glm::dvec3 rayThrough(const View& view, glm::dvec2 pixel) {
  const glm::dvec2 offset =
      (pixel - glm::dvec2(view.screenSize) / 2.0) * static_cast<double>(view.pixelAngle);
  return glm::dmat3(view.worldFromView) * glm::dvec3(offset.x, -offset.y, -1);
}

std::optional<Pick> pick(const std::vector<Actor>& actors, const View& view, glm::dvec2 pixel) {
  const glm::dvec3 ray = rayThrough(view, pixel);
  std::optional<Pick> nearest;
  for (const Actor& actor : actors) {
    const glm::dquat actorFromWorld = glm::conjugate(turnOfActor(actor));
    const glm::dvec3 from = actorFromWorld * (glm::dvec3(view.eye) - toVector(actor.position));
    const glm::dvec3 along = actorFromWorld * ray;
    const glm::dvec3 size =
        glm::max(toVector(actor.halfSizes),
                 leastPixelsAcross / 2 * static_cast<double>(view.pixelAngle) * glm::length(from));
    const auto entry = actor.shape == Figure::Kind::Box ? entryToUnitBox : entryToUnitSphere;
    const double depth = entry(from / size, along / size);
    if (depth > 0 && (!nearest || depth < nearest->depth)) {
      nearest = {actor.id, from + depth * along, depth};
    }
  }
  return nearest;
}

glm::dvec3 worldFromActor(const Actor& actor, glm::dvec3 point) {
  return toVector(actor.position) + turnOfActor(actor) * point;
}

Figure haloOf(const Actor& actor, const Colour& colour) {
  Figure halo{actor.shape, Figure::Style::Wireframe, {}, colour, {}};
  const glm::dmat3 turn = glm::mat3_cast(turnOfActor(actor));
  const glm::dvec3 size = 1.02 * toVector(actor.halfSizes);
  const glm::mat4x3 placed(size.x * turn[0], size.y * turn[1], size.z * turn[2],
                           toVector(actor.position));
  std::copy_n(&placed[0][0], halo.worldFromFigure.size(), halo.worldFromFigure.begin());
  return halo;
}

}  // namespace tumble::graphics
