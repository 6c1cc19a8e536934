// Owns a texture, a buffer or the like. Its context must be current while it lives.
#pragma once

#include <epoxy/gl.h>

namespace tumble::graphics {

class Object {
 public:
  /// Takes a pair such as glGenBuffers and glDeleteBuffers.
  Object(PFNGLGENBUFFERSPROC make, PFNGLDELETEBUFFERSPROC destroy) : destroy_(destroy) {
    make(1, &id_);
  }
  ~Object() { destroy_(1, &id_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
  PFNGLDELETEBUFFERSPROC destroy_;
};

}  // namespace tumble::graphics
