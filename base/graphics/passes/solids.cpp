#include "base/graphics/passes/solids.hpp"

#include <utility>

#include "base/graphics/gl/pass.hpp"
#include "base/graphics/passes/facets.hpp"

namespace tumble::graphics {

Solids::Batch::Batch(std::initializer_list<std::string_view> surfaceFiles, std::string_view macro,
                     int verticesEach)
    : shapes(verticesEach),
      surface(surfaceFiles),
      depthFromSun({"solid", "shadow_map"}, macro),
      planeShadow({"solid", "plane_shadow"}, macro) {}

void Solids::Batch::upload(const std::vector<Solid>& solids) {
  shapes.upload(solids);
  shadows.upload(solids);
}

void Solids::draw(const DrawList& list, const View& view, const Canvas& backdrop,
                  const Canvas& canvas) {
  std::vector<Solid> moving = list.boxes;
  const std::vector<Solid> still = stillBoxes_.takeFrom(moving, view);
  if (std::exchange(still_, still) != still) hasScenery_ = false;
  if (!hasScenery_) drawScenery(list, view, backdrop);
  const Canvas& ground = still.empty() ? backdrop : *ground_;

  spheres_.upload(list.spheres);
  boxes_.upload(moving);
  triangles_.upload(list.triangles);
  facets_.upload(list.facets);
  shadowMap_.restoreAndSelect();
  drawFromSun(view);

  (still.empty() ? backdrop : *scenery_).copyTo(canvas);
  if (!still.empty()) shadeScenery(list, moving, view);
  ground.colour().bind();
  for (const VisiblePlane& plane : list.planes) drawShadowsOn(plane, view);
  for (const VisiblePlane& plane : list.planes) drawFacetShadowsOn(plane, list, view, ground);
  drawSurfaces(view);

  setPass(Depth::Test, Blend::Over);
  sphereOutline_.use(view);
  spheres_.shapes.draw();
}

/// Draws the still boxes as if there were no other solid, and keeps the result.
void Solids::drawScenery(const DrawList& list, const View& view, const Canvas& backdrop) {
  spheres_.upload({});
  boxes_.upload(still_);
  triangles_.upload({});
  facets_.upload({});
  shadowMap_.clearAndSelect();
  drawFromSun(view);
  shadowMap_.save();
  hasScenery_ = true;
  if (still_.empty()) return;

  backdrop.copyTo(scenery_.emplace(view.screenSize));
  backdrop.colour().bind();
  for (const VisiblePlane& plane : list.planes) drawShadowsOn(plane, view);
  drawSurfaces(view);

  backdrop.copyTo(ground_.emplace(view.screenSize));
  setPass(Depth::Test, Blend::Erase);
  useWithShadowMap(boxes_.surface, view);
  boxes_.shapes.draw();
}

/// Draws the still boxes again wherever another solid may shade them.
void Solids::shadeScenery(const DrawList& list, const std::vector<Solid>& moving,
                          const View& view) {
  ShadedTiles tiles(still_, view);
  for (const auto* solids : {&list.spheres, &moving, &list.triangles}) {
    for (const Solid& solid : *solids) tiles.addCaster(solid.worldFromFigure);
  }
  for (const Facet& facet : list.facets) {
    glm::mat4 flat = facet.triangle.worldFromFigure;
    flat[2] = glm::vec4(0);
    tiles.addCaster(flat);
  }

  boxes_.shapes.upload(still_);
  setPass(Depth::Test, Blend::Replace);
  useWithShadowMap(boxes_.surface, view);
  glEnable(GL_SCISSOR_TEST);
  for (const glm::ivec4& run : tiles.runs()) {
    glScissor(run[0], run[1], run[2], run[3]);
    boxes_.shapes.draw();
  }
  glDisable(GL_SCISSOR_TEST);
  boxes_.shapes.upload(moving);
}

void Solids::drawFromSun(const View& view) const {
  setPass(Depth::TestAndWrite, Blend::Replace);
  glEnable(GL_DEPTH_CLAMP);  // so that a solid high above the map still casts a shadow
  for (const Batch* batch : batches()) {
    batch->depthFromSun.use(view);
    batch->depthFromSun.set("shadowFromWorld", ShadowMap::shadowFromWorld(view));
    batch->shapes.draw();
  }
  facets_.draw();  // with the program of the last batch, the triangles
  glDisable(GL_DEPTH_CLAMP);
}

void Solids::drawShadowsOn(const VisiblePlane& plane, const View& view) const {
  if (plane.style == Figure::Style::Wireframe) return;
  setPass(Depth::Test, Blend::Darkest);
  for (const Batch* batch : batches()) {
    batch->planeShadow.use(view);
    batch->planeShadow.set("planePoint", plane.point);
    batch->planeShadow.set("planeNormal", plane.normal);
    batch->shadows.draw();
  }
}

void Solids::drawFacetShadowsOn(const VisiblePlane& plane, const DrawList& list, const View& view,
                                const Canvas& backdrop) {
  const std::optional<Solid> bounds = shadowBounds(list.facets, plane, view);
  if (!bounds || plane.style == Figure::Style::Wireframe) return;
  setPass(Depth::Test, Blend::Darkest);
  glActiveTexture(GL_TEXTURE1);
  backdrop.colour().bind();
  glActiveTexture(GL_TEXTURE0);
  useWithShadowMap(facetShadowProgram_, view);
  facetShadowProgram_.set("backdrop", 1);
  facetShadowProgram_.set("planeNormal", plane.normal);
  facetShadow_.upload({*bounds});
  facetShadow_.draw();
}

void Solids::useWithShadowMap(const Program& program, const View& view) const {
  shadowMap_.bind();
  program.use(view);
  program.set("shadowFromWorld", ShadowMap::shadowFromWorld(view));
  program.set("shadowTexel", ShadowMap::texelWidth(view));
}

void Solids::drawSurfaces(const View& view) const {
  setPass(Depth::TestAndWrite, Blend::Replace);
  for (const Batch* batch : batches()) {
    useWithShadowMap(batch->surface, view);
    batch->shapes.draw();
  }
  useWithShadowMap(facetProgram_, view);
  facets_.draw();
}

}  // namespace tumble::graphics
