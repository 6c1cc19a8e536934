#include "base/graphics/passes/still_boxes.hpp"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>

#include "base/graphics/passes/shadow_map.hpp"

namespace tumble::graphics {
namespace {

constexpr int tileWidth = 32;

/// Whether its largest face could cover a hundredth of the screen.
bool isLarge(const Solid& box, const View& view) {
  const glm::mat3 axes(box.worldFromFigure);
  const glm::vec3 sizes(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  const float area = 4 * std::max({sizes.x * sizes.y, sizes.y * sizes.z, sizes.z * sizes.x});
  const float pixel = view.pixelWidthAt(box.worldFromFigure[3]);
  return area > 0.01F * pixel * pixel * static_cast<float>(view.screenSize.x * view.screenSize.y);
}

}  // namespace

std::vector<Solid> StillBoxes::takeFrom(std::vector<Solid>& boxes, const View& view) {
  // Each change of the set costs a whole frame, so a box that only pauses should not join it.
  constexpr int framesToSettle = 4;
  constexpr std::size_t mostWatched = 64;
  if (view_ != view) watched_.clear();
  view_ = view;

  std::vector<Watched> watched;
  std::vector<Solid> still;
  std::erase_if(boxes, [&](const Solid& box) {
    if (watched.size() == mostWatched || !isLarge(box, view)) return false;
    const auto same = [&](const Watched& each) { return each.box == box; };
    const auto before = std::find_if(watched_.begin(), watched_.end(), same);
    const int frames = before == watched_.end() ? 0 : before->framesStill + 1;
    watched.push_back({box, std::min(frames, framesToSettle)});
    if (frames >= framesToSettle) still.push_back(box);
    return frames >= framesToSettle;
  });
  watched_ = std::move(watched);
  return still;
}

ShadedTiles::ShadedTiles(const std::vector<Solid>& boxes, const View& view)
    : screenSize_(view.screenSize),
      // A look-up is lifted by 1.9 texels, set aside by 0.7, and blended with the next texel.
      blurWidth_(5 * ShadowMap::texelWidth(view)),
      tiles_((view.screenSize + tileWidth - 1) / tileWidth),
      marked_(static_cast<std::size_t>(tiles_.x) * static_cast<std::size_t>(tiles_.y)) {
  for (const Solid& box : boxes) {
    const glm::mat4& axes = box.worldFromFigure;
    const glm::mat4 figureFromWorld = glm::inverse(axes);
    const glm::vec3 eye = figureFromWorld * glm::vec4(view.eye, 1);
    const glm::vec3 sun = figureFromWorld * glm::vec4(view.sun, 0);
    for (int i = 0; i < 3; ++i) {
      const float side = glm::sign(eye[i]);
      if (side * eye[i] <= 1 || side * sun[i] <= 1e-4F * glm::length(sun)) continue;
      const glm::mat4 worldFromFace(axes[(i + 1) % 3], axes[(i + 2) % 3], glm::vec4(view.sun, 0),
                                    axes[3] + side * axes[i]);
      faces_.push_back({glm::inverse(worldFromFace), view.clipFromWorld * worldFromFace});
    }
  }
}

void ShadedTiles::addCaster(const glm::mat4& worldFromFigure) {
  for (const Face& face : faces_) {
    const glm::mat4 caster = face.faceFromWorld * worldFromFigure;
    glm::vec3 reach = glm::abs(caster[0]) + glm::abs(caster[1]) + glm::abs(caster[2]);
    for (int i = 0; i < 3; ++i) {
      reach[i] += blurWidth_ * glm::length(glm::vec3(glm::row(face.faceFromWorld, i)));
    }
    const glm::vec3 least = glm::max(glm::vec3(caster[3]) - reach, -1.0F);
    const glm::vec3 most = glm::min(glm::vec3(caster[3]) + reach, 1.0F);
    if (most.z > 0 && least.x <= most.x && least.y <= most.y) mark(face, least, most);
  }
}

void ShadedTiles::mark(const Face& face, glm::vec2 least, glm::vec2 most) {
  glm::vec2 from = screenSize_;
  glm::vec2 to(0);
  for (const glm::vec2 corner : {least, most, {least.x, most.y}, {most.x, least.y}}) {
    const glm::vec4 clip = face.clipFromFace * glm::vec4(corner, 0, 1);
    const glm::vec2 pixel = (glm::vec2(clip) / clip.w + 1.0F) * screenSize_ / 2.0F;
    const bool behindEye = !(clip.w > 0);
    from = behindEye ? glm::vec2(0) : glm::min(from, pixel - 1.0F);
    to = behindEye ? screenSize_ : glm::max(to, pixel + 1.0F);
  }
  const glm::ivec2 first = glm::ivec2(glm::max(from, 0.0F)) / tileWidth;
  const glm::ivec2 last = glm::ivec2(glm::min(to, screenSize_ - 1.0F)) / tileWidth;
  for (int y = first.y; y <= last.y && first.x <= last.x; ++y) {
    std::fill_n(marked_.begin() + std::ptrdiff_t{y} * tiles_.x + first.x, last.x - first.x + 1,
                true);
  }
}

std::vector<glm::ivec4> ShadedTiles::runs() const {
  std::vector<glm::ivec4> runs;
  for (std::size_t i = 0; i < marked_.size(); ++i) {
    if (!marked_[i]) continue;
    const glm::ivec2 tile(static_cast<int>(i) % tiles_.x, static_cast<int>(i) / tiles_.x);
    if (tile.x == 0 || !marked_[i - 1]) runs.emplace_back(tileWidth * tile, 0, tileWidth);
    runs.back()[2] += tileWidth;
  }
  return runs;
}

}  // namespace tumble::graphics
