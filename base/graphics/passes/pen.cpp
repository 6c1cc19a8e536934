#include "base/graphics/passes/pen.hpp"

#include <algorithm>
#include <cmath>

namespace tumble::graphics {
namespace {

/// Cuts a segment in clip space down to its part in, or just beside, the view. Returns whether any
/// is left. A point p is inside a boundary b where b · p ≥ 0.
bool clipSegment(glm::dvec4& from, glm::dvec4& to) {
  static const std::array<glm::dvec4, 5> boundaries{
      {{0, 0, 1, 1}, {1, 0, 0, 1.1}, {-1, 0, 0, 1.1}, {0, 1, 0, 1.1}, {0, -1, 0, 1.1}}};
  for (const glm::dvec4& boundary : boundaries) {
    const double a = glm::dot(boundary, from);
    const double b = glm::dot(boundary, to);
    if (a < 0 && b < 0) return false;
    if (a < 0 || b < 0) (a < 0 ? from : to) = glm::mix(from, to, a / (a - b));
  }
  return from.w > 0 && to.w > 0;
}

}  // namespace

std::optional<Stroke> Pen::project(glm::vec3 from, glm::vec3 to, glm::vec3 colour,
                                   float radius) const {
  // Moving a few pixels' worth towards the eye keeps a line in front of a surface that it lies on.
  const auto toClip = [&](glm::vec3 point) {
    const glm::vec3 lifted = glm::mix(point, view_.eye, (2 + radius) * view_.pixelAngle);
    return glm::dvec4(view_.clipFromWorld * glm::vec4(lifted, 1));
  };
  const auto toScreen = [&](glm::dvec4 clip) {
    const glm::vec3 device = glm::dvec3(clip) / clip.w;
    return glm::vec4((glm::vec2(device) + 1.0F) * glm::vec2(view_.screenSize) / 2.0F, device.z,
                     radius);
  };
  glm::dvec4 start = toClip(from);
  glm::dvec4 end = toClip(to);
  if (!clipSegment(start, end)) return std::nullopt;
  return Stroke{toScreen(start), toScreen(end), glm::vec4(colour, 1)};
}

void Pen::line(glm::vec3 from, glm::vec3 to, glm::vec3 colour, float radius) {
  if (const auto stroke = project(from, to, colour, radius)) strokes.push_back(*stroke);
}

void Pen::arrow(glm::vec3 from, glm::vec3 to, glm::vec3 colour, float radius) {
  const auto whole = project(from, to, colour, radius);
  if (!whole) return;
  const float length = glm::distance(glm::vec2(whole->start), glm::vec2(whole->end));
  const float headLength = std::min(11 * radius, 0.6F * length);
  const glm::vec3 neck = glm::mix(whole->end, whole->start, headLength / std::max(length, 1e-3F));
  strokes.push_back({whole->start, {neck, radius}, whole->colour});
  strokes.push_back({{neck, 0.4F * headLength}, {glm::vec3(whole->end), 0}, whole->colour});
}

void Pen::edges(Figure::Kind kind, const glm::mat4& worldFromFigure, bool onlySilhouette,
                glm::vec3 colour, float radius) {
  const glm::mat4x3 placed(worldFromFigure);
  if (kind == Figure::Kind::Triangle) {
    const std::array corners{placed[3], placed[3] + placed[0], placed[3] + placed[1]};
    for (std::size_t i = 0; i < 3; ++i) line(corners[i], corners[(i + 1) % 3], colour, radius);
    return;
  }
  const glm::vec3 eye = glm::inverse(glm::mat3(placed)) * (view_.eye - placed[3]);
  if (kind == Figure::Kind::Sphere) return sphere(placed, eye, colour, radius);
  const glm::mat3 unit(1);
  for (int axis = 0; axis < 3; ++axis) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    for (const glm::vec2 side : {glm::vec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}}) {
      // An edge is on the silhouette if just one of its two faces looks towards the eye.
      if (onlySilhouette && (side.x * eye[u] > 1) == (side.y * eye[v] > 1)) continue;
      const glm::vec3 middle = worldFromFigure * glm::vec4(side.x * unit[u] + side.y * unit[v], 1);
      line(middle - placed[axis], middle + placed[axis], colour, radius);
    }
  }
}

/// `eye` is in the sphere's own space.
void Pen::sphere(const glm::mat4x3& placed, glm::vec3 eye, glm::vec3 colour, float radius) {
  const glm::mat3 axes(placed);
  for (int i = 0; i < 3; ++i) ellipse(placed[3], axes[i], axes[(i + 1) % 3], colour, radius);

  // From e, the unit sphere's silhouette is a circle about e / |e|² of radius √(1 - 1 / |e|²).
  const float inverseSquare = 1 / glm::dot(eye, eye);
  if (inverseSquare >= 1) return;
  const glm::vec3 aside = glm::mat3(1)[std::abs(eye.x) < std::abs(eye.y) ? 0 : 1];
  const glm::vec3 u = std::sqrt(1 - inverseSquare) * glm::normalize(glm::cross(eye, aside));
  const glm::vec3 v = glm::cross(u, glm::normalize(eye));
  ellipse(placed[3] + axes * eye * inverseSquare, axes * u, axes * v, colour, radius);
}

/// The curve centre + u cos θ + v sin θ.
void Pen::ellipse(glm::vec3 centre, glm::vec3 u, glm::vec3 v, glm::vec3 colour, float radius) {
  // A chord of 1 / n of a circle of r pixels strays about 5 r / n² from it: here a third of a
  // pixel.
  const float pixels = std::max(glm::length(u), glm::length(v)) / view_.pixelWidthAt(centre);
  const int chords = static_cast<int>(std::fmin(4 + 4 * std::sqrt(pixels), 96.0F));
  glm::vec3 previous = centre + u;
  for (int i = 1; i <= chords; ++i) {
    const float angle = glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(chords);
    const glm::vec3 next = centre + u * std::cos(angle) + v * std::sin(angle);
    line(previous, next, colour, radius);
    previous = next;
  }
}

}  // namespace tumble::graphics
