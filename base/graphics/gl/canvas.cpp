#include "base/graphics/gl/canvas.hpp"

#include <stdexcept>

namespace tumble::graphics {

Texture::Texture(glm::ivec2 size, GLint storage, GLenum channels)
    : Object(glGenTextures, glDeleteTextures) {
  bind();
  glTexImage2D(GL_TEXTURE_2D, 0, storage, size.x, size.y, 0, channels, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::bind(GLenum unit) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, id());
  glActiveTexture(GL_TEXTURE0);
}

Canvas::Canvas(glm::ivec2 size, bool onlyDepth)
    : size_(size),
      depth_(size, onlyDepth ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth_.id(), 0);
  if (onlyDepth) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  } else {
    colour_.emplace(size, GL_RGBA8, GL_RGBA);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colour_->id(), 0);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
  throw std::runtime_error("OpenGL cannot draw a picture of this size");
}

void Canvas::select() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
  glViewport(0, 0, size_.x, size_.y);
}

void Canvas::copyTo(const Canvas& other) const {
  other.select();
  blit(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, {0, 0});
}

void Canvas::copyToWindow(glm::ivec2 corner) const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  blit(GL_COLOR_BUFFER_BIT, corner);
}

void Canvas::copyTo(Image& image) const {
  image.width = size_.x;
  image.height = size_.y;
  image.pixels.resize(static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

void Canvas::blit(GLbitfield buffers, glm::ivec2 corner) const {
  const glm::ivec2 end = corner + size_;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
  glBlitFramebuffer(0, 0, size_.x, size_.y, corner.x, corner.y, end.x, end.y, buffers, GL_NEAREST);
}

}  // namespace tumble::graphics
