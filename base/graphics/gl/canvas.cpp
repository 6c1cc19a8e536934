#include "base/graphics/gl/canvas.hpp"

#include <stdexcept>

namespace tumble::graphics {

Texture::Texture(glm::ivec2 size, GLint storage, GLenum channels) {
  glGenTextures(1, &id_);
  bind();
  glTexImage2D(GL_TEXTURE_2D, 0, storage, size.x, size.y, 0, channels, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

Framebuffer::Framebuffer(const Texture* colour, const Texture& depth) {
  glGenFramebuffers(1, &id_);
  bind(GL_FRAMEBUFFER);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth.id(), 0);
  if (colour != nullptr) {
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colour->id(), 0);
  } else {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
  glDeleteFramebuffers(1, &id_);
  throw std::runtime_error("OpenGL cannot draw a picture of this size");
}

Canvas::Canvas(glm::ivec2 size)
    : size_(size),
      colour_(size, GL_RGBA8, GL_RGBA),
      depth_(size, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT),
      framebuffer_(&colour_, depth_) {}

void Canvas::select() const {
  framebuffer_.bind(GL_DRAW_FRAMEBUFFER);
  glViewport(0, 0, size_.x, size_.y);
}

void Canvas::copyTo(const Canvas& other) const {
  other.select();
  blit(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Canvas::copyToWindow(glm::ivec2 corner) const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  blit(GL_COLOR_BUFFER_BIT, corner);
}

void Canvas::copyTo(Image& image) const {
  image.width = size_.x;
  image.height = size_.y;
  image.pixels.resize(static_cast<std::size_t>(size_.x) * static_cast<std::size_t>(size_.y));
  framebuffer_.bind(GL_READ_FRAMEBUFFER);
  glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

void Canvas::blit(GLbitfield buffers, glm::ivec2 corner) const {
  framebuffer_.bind(GL_READ_FRAMEBUFFER);
  glBlitFramebuffer(0, 0, size_.x, size_.y, corner.x, corner.y, corner.x + size_.x,
                    corner.y + size_.y, buffers, GL_NEAREST);
}

}  // namespace tumble::graphics
