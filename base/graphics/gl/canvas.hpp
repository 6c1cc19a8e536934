// Textures, and the off-screen surfaces made of them.
#pragma once

#include <epoxy/gl.h>

#include <glm/glm.hpp>

#include "base/graphics/gl/image.hpp"

namespace tumble::graphics {

class Texture {
 public:
  /// `storage` and `channels` are OpenGL's internal format and format. The new texture is bound.
  Texture(glm::ivec2 size, GLint storage, GLenum channels);
  ~Texture() { glDeleteTextures(1, &id_); }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  GLuint id() const { return id_; }
  void bind() const { glBindTexture(GL_TEXTURE_2D, id_); }

 private:
  GLuint id_ = 0;
};

class Framebuffer {
 public:
  /// `colour` may be null. Throws std::runtime_error if OpenGL cannot draw on these textures.
  Framebuffer(const Texture* colour, const Texture& depth);
  ~Framebuffer() { glDeleteFramebuffers(1, &id_); }
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;

  void bind(GLenum role) const { glBindFramebuffer(role, id_); }

 private:
  GLuint id_ = 0;
};

/// Colour and depth for every pixel of a frame.
class Canvas {
 public:
  explicit Canvas(glm::ivec2 size);

  glm::ivec2 size() const { return size_; }
  const Texture& colour() const { return colour_; }

  /// Sends all drawing here.
  void select() const;

  void copyTo(const Canvas& other) const;
  /// `corner` is where its bottom left goes, in pixels from the window's.
  void copyToWindow(glm::ivec2 corner = {0, 0}) const;
  void copyTo(Image& image) const;

 private:
  void blit(GLbitfield buffers, glm::ivec2 corner = {0, 0}) const;

  glm::ivec2 size_;
  Texture colour_;
  Texture depth_;
  Framebuffer framebuffer_;
};

}  // namespace tumble::graphics
