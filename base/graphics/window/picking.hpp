// From a place on the screen to the actor that is seen there.
#pragma once

#include <optional>

#include "base/graphics/passes/view.hpp"
#include "base/picture/actor.hpp"

namespace tumble::graphics {

/// The direction from the eye through a pixel, counted from the top left. It advances by 1 along
/// the line of sight, so a distance along it is a depth.
glm::dvec3 rayThrough(const View& view, glm::dvec2 pixel);

struct Pick {
  std::size_t actor;  ///< its id
  glm::dvec3 grip;    ///< the point under the pointer, in the actor's own space
  double depth;
};

/// The nearest actor under the pixel. One that looks tiny counts as a few pixels wide.
std::optional<Pick> pick(const std::vector<Actor>& actors, const View& view, glm::dvec2 pixel);

glm::dvec3 worldFromActor(const Actor& actor, glm::dvec3 point);

/// A wireframe that stands a little off the actor.
Figure haloOf(const Actor& actor, const Colour& colour);

}  // namespace tumble::graphics
