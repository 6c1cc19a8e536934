#include "base/graphics/passes/shadow_map.hpp"

#include <glm/gtc/matrix_transform.hpp>

namespace tumble::graphics {
namespace {

constexpr int texelsAcross = 1536;

float shadowMapWidth(const View& view) {
  const float viewHeight = view.pixelWidthAt(view.target) * static_cast<float>(view.screenSize.y);
  return 2.8F * viewHeight;
}

/// Mesa's software renderer does this with memcpy, which is far quicker than its clearing.
void copyDepth(const Framebuffer& from, const Framebuffer& to) {
  constexpr int n = texelsAcross;
  from.bind(GL_READ_FRAMEBUFFER);
  to.bind(GL_DRAW_FRAMEBUFFER);
  glBlitFramebuffer(0, 0, n, n, 0, 0, n, n, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

}  // namespace

ShadowMap::ShadowMap()
    : depth_(glm::ivec2(texelsAcross), GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT),
      savedDepth_(glm::ivec2(texelsAcross), GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT),
      framebuffer_(nullptr, depth_),
      saved_(nullptr, savedDepth_) {
  depth_.bind();
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

glm::mat4 ShadowMap::shadowFromWorld(const View& view) {
  const glm::mat4 sunFromWorld = glm::lookAt(view.target, view.target - view.sun, {0, 1, 0});
  const glm::vec3 scale = glm::vec3(1, 1, -0.25F) / shadowMapWidth(view);
  return glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), scale) * sunFromWorld;
}

float ShadowMap::texelWidth(const View& view) {
  return shadowMapWidth(view) / texelsAcross;
}

void ShadowMap::clearAndSelect() const {
  framebuffer_.bind(GL_DRAW_FRAMEBUFFER);
  glViewport(0, 0, texelsAcross, texelsAcross);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void ShadowMap::save() const {
  copyDepth(framebuffer_, saved_);
}

void ShadowMap::restoreAndSelect() const {
  copyDepth(saved_, framebuffer_);
  glViewport(0, 0, texelsAcross, texelsAcross);
}

}  // namespace tumble::graphics
