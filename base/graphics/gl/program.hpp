// A shader program. Like every OpenGL object here, it needs its context current while it lives.
#pragma once

#include <epoxy/gl.h>

#include <glm/glm.hpp>
#include <initializer_list>
#include <string>
#include <string_view>

#include "base/graphics/gl/view.hpp"

namespace tumble::graphics {

class Program {
 public:
  /// Joins the named files of shaders/ after the prelude, with `#define macro` before them all.
  explicit Program(std::initializer_list<std::string_view> files, std::string_view macro = "PLAIN");
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Makes this the current program, as `set` needs, and gives it the prelude's uniforms.
  void use(const View& view) const;

  void set(const std::string& name, int value) const;
  void set(const std::string& name, float value) const;
  void set(const std::string& name, glm::vec2 value) const;
  void set(const std::string& name, glm::vec3 value) const;
  void set(const std::string& name, const glm::mat4& value) const;

 private:
  GLint locate(const std::string& name) const { return glGetUniformLocation(id_, name.c_str()); }

  GLuint id_;
};

}  // namespace tumble::graphics
