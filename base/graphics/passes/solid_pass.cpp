#include "base/graphics/passes/solid_pass.hpp"

#include <cmath>
#include <utility>

namespace tumble::graphics {
namespace {

/// A rectangle on the plane that holds these points' shadow, if they cast one: its centre, and two
/// half sides as axes.
std::vector<Solid> shadowBounds(const std::vector<glm::vec3>& corners, const VisiblePlane& plane,
                                const View& view) {
  const float elevation = glm::dot(view.sun, plane.normal);
  if (corners.empty() || elevation < 0.08F) return {};  // as for solids, a lower sun casts none
  const glm::mat2x3 tangents(plane.tangent, glm::cross(plane.tangent, plane.normal));
  glm::vec2 low(INFINITY);
  glm::vec2 high(-INFINITY);
  for (const glm::vec3 corner : corners) {
    const glm::vec3 offset = corner - plane.point;
    const glm::vec3 slid = offset - glm::dot(offset, plane.normal) / elevation * view.sun;
    low = glm::min(low, slid * tangents);
    high = glm::max(high, slid * tangents);
  }
  const glm::vec2 reach = (high - low) / 2.0F + 0.01F * view.sceneScale;
  const glm::mat4x3 rectangle(reach.x * tangents[0], reach.y * tangents[1], plane.normal,
                              plane.point + tangents * ((low + high) / 2.0F));
  return {{glm::mat4(rectangle), {}, {}}};
}

}  // namespace

void SolidPass::arrange(const std::vector<Model>& models, const View& view, bool wireframe,
                        float tileSize) {
  if (models.empty()) return models_.reset();
  (models_ ? *models_ : models_.emplace()).arrange(models, view);
  wireframe_ = wireframe;
  tileSize_ = tileSize;
}

void SolidPass::draw(const DrawList& list, const View& view, const Canvas& backdrop,
                     bool backdropIsNew, const Canvas& canvas) {
  if (backdropIsNew) stillBoxes_ = {};
  shadowMap_.depth().bind(shadowMapUnit);
  Solids moving = list.solids;
  // There is no cheap way to tell which still boxes a model shades.
  const std::vector<Solid> still =
      models_ ? std::vector<Solid>() : stillBoxes_.takeFrom(moving.boxes, view);
  if (std::exchange(still_, still) != still || backdropIsNew) drawScenery(list, view, backdrop);

  // Mesa's software renderer copies with memcpy, which is far quicker than its clearing.
  stillShadowMap_.copyTo(shadowMap_);
  drawFromSun(moving, view);
  if (models_ && !wireframe_) models_->drawFromSun(view);

  (still.empty() ? backdrop : *scenery_).copyTo(canvas);
  if (!still.empty()) shadeScenery(moving, view);
  drawLit(moving, list.planes, view, still.empty() ? backdrop : *ground_);

  setPass(Depth::Test, Blend::Over);
  sphereOutline_.draw(view, moving.spheres);
}

/// Draws the still boxes as if there were no other solid, and keeps the result.
void SolidPass::drawScenery(const DrawList& list, const View& view, const Canvas& backdrop) {
  shadowMap_.select();
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  drawFromSun({.boxes = still_}, view);
  shadowMap_.copyTo(stillShadowMap_);
  if (still_.empty()) return;

  backdrop.copyTo(scenery_.emplace(view.screenSize));
  drawLit({.boxes = still_}, list.planes, view, backdrop);

  backdrop.copyTo(ground_.emplace(view.screenSize));
  setPass(Depth::Test, Blend::Erase);
  box_.surface.draw(view, still_, box_.verticesEach);
}

/// Draws the still boxes again wherever another solid may shade them.
void SolidPass::shadeScenery(const Solids& moving, const View& view) const {
  setPass(Depth::Test, Blend::Replace);
  box_.surface.use(view);
  glEnable(GL_SCISSOR_TEST);
  for (const glm::ivec4& run : shadedTiles(still_, moving, view)) {
    glScissor(run[0], run[1], run[2], run[3]);
    drawCopies(still_, box_.verticesEach);
  }
  glDisable(GL_SCISSOR_TEST);
}

void SolidPass::drawFromSun(const Solids& solids, const View& view) const {
  setPass(Depth::TestAndWrite, Blend::Replace);
  glEnable(GL_DEPTH_CLAMP);  // so that a solid high above the map still casts a shadow
  for (const Technique* each : techniques()) {
    each->depthFromSun.draw(view, solids.*each->solids, each->verticesEach);
  }
  triangle_.depthFromSun.draw(view, solids.facets, 3);
  glDisable(GL_DEPTH_CLAMP);
}

/// The solids' shadows on the planes, which `ground` shows without them, and then the solids.
void SolidPass::drawLit(const Solids& solids, const std::vector<VisiblePlane>& planes,
                        const View& view, const Canvas& ground) const {
  setPass(Depth::Test, Blend::Darkest);
  ground.colour().bind();
  std::vector<glm::vec3> corners = models_ ? models_->shadowCorners() : std::vector<glm::vec3>();
  for (const Facet& facet : solids.facets) {
    const glm::mat4x3 placed(facet.triangle.worldFromFigure);
    corners.insert(corners.end(), {placed[3], placed[3] + placed[0], placed[3] + placed[1]});
  }
  for (const VisiblePlane& plane : planes) {
    if (plane.style == Figure::Style::Wireframe) continue;
    for (const Technique* each : techniques()) {
      each->planeShadow.use(view);
      each->planeShadow.set("planePoint", plane.point);
      each->planeShadow.set("planeNormal", plane.normal);
      drawCopies(solids.*each->solids);
    }
    surfaceShadow_.use(view);
    surfaceShadow_.set("planeNormal", plane.normal);
    drawCopies(shadowBounds(corners, plane, view));
  }

  setPass(Depth::TestAndWrite, Blend::Replace);
  for (const Technique* each : techniques()) {
    each->surface.draw(view, solids.*each->solids, each->verticesEach);
  }
  facet_.draw(view, solids.facets, 3);
  if (models_) models_->draw(view, wireframe_, tileSize_);
}

}  // namespace tumble::graphics
