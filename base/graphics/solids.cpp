#include "base/graphics/solids.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "base/graphics/pass.hpp"

namespace tumble::graphics {
namespace {

constexpr int shadowMapSize = 2048;

/// The map covers a square about the camera's target, at least twice as wide as the view there.
float shadowMapWidth(const View& view) {
  const float viewHeight = view.pixelWidthAt(view.target) * static_cast<float>(view.screenSize.y);
  return 3.6F * viewHeight;
}

/// To the map's texture coordinates and depth, each from 0 to 1.
glm::mat4 shadowFromWorld(const View& view) {
  const glm::mat4 sunFromWorld = glm::lookAt(view.target, view.target - view.sun, {0, 1, 0});
  const glm::vec3 scale = glm::vec3(1, 1, -0.25F) / shadowMapWidth(view);
  return glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), scale) * sunFromWorld;
}

}  // namespace

Solids::Batch::Batch(std::string_view shader, std::string_view macro, int verticesEach)
    : shapes(verticesEach),
      surface({"solid", shader}),
      depthFromSun({"solid", "shadow_map"}, macro),
      planeShadow({"solid", "plane_shadow"}, macro) {}

void Solids::Batch::upload(const std::vector<Solid>& solids) {
  shapes.upload(solids);
  shadows.upload(solids);
}

Solids::Solids()
    : shadowMap_(glm::ivec2(shadowMapSize), GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT),
      shadowFramebuffer_(nullptr, shadowMap_) {
  shadowMap_.bind();
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void Solids::draw(const DrawList& list, const View& view, const Canvas& backdrop,
                  const Canvas& canvas) {
  spheres_.upload(list.spheres);
  boxes_.upload(list.boxes);
  triangles_.upload(list.triangles);

  // A convex solid cannot shadow itself.
  const bool needsShadowMap = list.spheres.size() + list.boxes.size() + list.triangles.size() > 1;
  if (needsShadowMap) drawShadowMap(view);
  canvas.select();
  backdrop.colour().bind();
  for (const VisiblePlane& plane : list.planes) drawShadowsOn(plane, view);
  drawSurfaces(view, needsShadowMap);

  setPass(Depth::Test, Blend::Over);
  sphereOutline_.use(view);
  spheres_.shapes.draw();
}

void Solids::drawShadowMap(const View& view) const {
  shadowFramebuffer_.bind(GL_DRAW_FRAMEBUFFER);
  glViewport(0, 0, shadowMapSize, shadowMapSize);
  setPass(Depth::TestAndWrite, Blend::Replace);
  glClear(GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_CLAMP);  // so that a solid high above the map still casts a shadow
  for (const Batch* batch : batches()) {
    batch->depthFromSun.use(view);
    batch->depthFromSun.set("shadowFromWorld", shadowFromWorld(view));
    batch->shapes.draw();
  }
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

void Solids::drawSurfaces(const View& view, bool withShadowMap) const {
  setPass(Depth::TestAndWrite, Blend::Replace);
  shadowMap_.bind();
  for (const Batch* batch : batches()) {
    batch->surface.use(view);
    batch->surface.set("shadowFromWorld", shadowFromWorld(view));
    batch->surface.set("shadowTexel", withShadowMap ? shadowMapWidth(view) / shadowMapSize : 0.0F);
    batch->shapes.draw();
  }
}

}  // namespace tumble::graphics
