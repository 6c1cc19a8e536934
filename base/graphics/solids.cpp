#include "base/graphics/solids.hpp"

#include "base/graphics/facets.hpp"
#include "base/graphics/pass.hpp"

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
  spheres_.upload(list.spheres);
  boxes_.upload(list.boxes);
  triangles_.upload(list.triangles);
  facets_.upload(list.facets);

  drawShadowMap(view);
  canvas.select();
  backdrop.colour().bind();
  for (const VisiblePlane& plane : list.planes) drawShadowsOn(plane, view);
  for (const VisiblePlane& plane : list.planes) drawFacetShadowsOn(plane, list, view, backdrop);
  drawSurfaces(view);

  setPass(Depth::Test, Blend::Over);
  sphereOutline_.use(view);
  spheres_.shapes.draw();
}

void Solids::drawShadowMap(const View& view) const {
  shadowMap_.clearAndSelect();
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
