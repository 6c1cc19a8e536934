// Textures, and the off-screen surfaces made of them.
#pragma once

#include <glm/glm.hpp>
#include <optional>

#include "base/graphics/gl/image.hpp"
#include "base/graphics/gl/object.hpp"

namespace tumble::graphics {

class Texture : public Object {
 public:
  /// `storage` and `channels` are OpenGL's internal format and format.
  Texture(glm::ivec2 size, GLint storage, GLenum channels);

  void bind(GLenum unit = 0) const;
};

/// Colour and depth for every pixel of a frame or, for a shadow map, a coarser depth alone.
class Canvas {
 public:
  /// Throws std::runtime_error if OpenGL cannot draw on it.
  explicit Canvas(glm::ivec2 size, bool onlyDepth = false);

  glm::ivec2 size() const { return size_; }
  const Texture& colour() const { return *colour_; }
  const Texture& depth() const { return depth_; }

  /// Sends all drawing here.
  void select() const;

  /// Leaves `other` selected.
  void copyTo(const Canvas& other) const;
  /// `corner` is where its bottom left goes, in pixels from the window's.
  void copyToWindow(glm::ivec2 corner) const;
  void copyTo(Image& image) const;

 private:
  void blit(GLbitfield buffers, glm::ivec2 corner) const;

  glm::ivec2 size_;
  std::optional<Texture> colour_;
  Texture depth_;
  Object framebuffer_{glGenFramebuffers, glDeleteFramebuffers};
};

}  // namespace tumble::graphics
