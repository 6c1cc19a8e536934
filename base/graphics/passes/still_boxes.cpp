#include "base/graphics/passes/still_boxes.hpp"

#include <algorithm>

namespace tumble::graphics {
namespace {

constexpr int tileWidth = 32;

/// Whether its largest face could cover a hundredth of the screen.
bool isLarge(const Solid& box, const View& view) {
  const glm::vec3 sizes = axisLengths(box.worldFromFigure);
  const float area = 4 * std::max({sizes.x * sizes.y, sizes.y * sizes.z, sizes.z * sizes.x});
  const float pixel = view.pixelWidthAt(box.worldFromFigure[3]);
  return area > 0.01F * pixel * pixel * static_cast<float>(view.screenSize.x * view.screenSize.y);
}

/// A face that both the eye and the sun see. A point p, in world space, throws its shadow on
/// `faceFromWorld * p`, whose x and y are from -1 to 1 on the face. Its z is positive above it.
struct LitFace {
  glm::mat4 faceFromWorld;
  glm::mat4 clipFromFace;
};

std::vector<LitFace> litFaces(const std::vector<Solid>& boxes, const View& view) {
  std::vector<LitFace> faces;
  for (const Solid& box : boxes) {
    const glm::mat4& axes = box.worldFromFigure;
    const glm::vec3 eye = glm::inverse(axes) * glm::vec4(view.eye, 1);
    const glm::vec3 sun = glm::inverse(axes) * glm::vec4(view.sun, 0);
    for (int i = 0; i < 3; ++i) {
      const float side = glm::sign(eye[i]);
      if (side * eye[i] <= 1 || side * sun[i] <= 1e-4F * glm::length(sun)) continue;
      const glm::mat4 worldFromFace(axes[(i + 1) % 3], axes[(i + 2) % 3], glm::vec4(view.sun, 0),
                                    axes[3] + side * axes[i]);
      faces.push_back({glm::inverse(worldFromFace), view.clipFromWorld * worldFromFace});
    }
  }
  return faces;
}

/// Marks, in rows of tiles, those where a solid may shade the face.
void markShadow(const LitFace& face, const glm::mat4& worldFromFigure, const View& view,
                std::vector<std::vector<bool>>& rows) {
  const glm::mat4x3 caster(face.faceFromWorld * worldFromFigure);
  // A look-up is lifted by 1.9 texels, set aside by 0.7, and blended with the next texel.
  const glm::vec3 blur = 5 * view.shadowTexel * axisLengths(glm::transpose(face.faceFromWorld));
  const glm::vec3 reach = glm::abs(caster[0]) + glm::abs(caster[1]) + glm::abs(caster[2]) + blur;
  const glm::vec2 least = glm::max(caster[3] - reach, -1.0F);
  const glm::vec2 most = glm::min(caster[3] + reach, 1.0F);
  if (!(caster[3].z + reach.z > 0 && least.x <= most.x && least.y <= most.y)) return;

  const glm::vec2 screen(view.screenSize);
  glm::vec2 from = screen;
  glm::vec2 to(0);
  for (const glm::vec2 corner : {least, most, {least.x, most.y}, {most.x, least.y}}) {
    const glm::vec4 clip = face.clipFromFace * glm::vec4(corner, 0, 1);
    const glm::vec2 pixel = (glm::vec2(clip) / clip.w + 1.0F) * screen / 2.0F;
    const bool behindEye = !(clip.w > 0);
    from = behindEye ? glm::vec2(0) : glm::min(from, pixel - 1.0F);
    to = behindEye ? screen : glm::max(to, pixel + 1.0F);
  }
  const glm::uvec2 first(glm::max(from, 0.0F) / float{tileWidth});
  const glm::uvec2 last(glm::min(to, screen - 1.0F) / float{tileWidth});
  for (unsigned y = first.y; y <= last.y; ++y) {
    for (unsigned x = first.x; x <= last.x; ++x) rows[y][x] = true;
  }
}

}  // namespace

std::vector<Solid> StillBoxes::takeFrom(std::vector<Solid>& boxes, const View& view) {
  constexpr std::size_t mostWatched = 64;
  std::vector<Solid> large, still;
  std::erase_if(boxes, [&](const Solid& box) {
    if (large.size() == mostWatched || !isLarge(box, view)) return false;
    large.push_back(box);
    const auto hasIt = [&](const auto& frame) { return std::ranges::count(frame, box) > 0; };
    if (!std::ranges::all_of(recent_, hasIt)) return false;
    still.push_back(box);
    return true;
  });
  recent_[frame_++ % recent_.size()] = large;
  return still;
}

std::vector<glm::ivec4> shadedTiles(const std::vector<Solid>& boxes, const Solids& casters,
                                    const View& view) {
  const glm::uvec2 tiles((view.screenSize + tileWidth - 1) / tileWidth);
  std::vector rows(tiles.y, std::vector<bool>(tiles.x));
  for (const LitFace& face : litFaces(boxes, view)) {
    for (const auto* solids : {&casters.spheres, &casters.boxes, &casters.triangles}) {
      for (const Solid& solid : *solids) markShadow(face, solid.worldFromFigure, view, rows);
    }
    for (const Facet& facet : casters.facets) {
      markShadow(face, glm::scale(facet.triangle.worldFromFigure, {1, 1, 0}), view, rows);
    }
  }
  std::vector<glm::ivec4> runs;
  for (unsigned y = 0; y < tiles.y; ++y) {
    for (unsigned x = 0; x < tiles.x; ++x) {
      if (!rows[y][x]) continue;
      if (x == 0 || !rows[y][x - 1]) runs.push_back(tileWidth * glm::ivec4(x, y, 0, 1));
      runs.back()[2] += tileWidth;
    }
  }
  return runs;
}

}  // namespace tumble::graphics
