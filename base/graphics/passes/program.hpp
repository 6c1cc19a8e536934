// A program made of the files in shaders/. It needs its context current while it lives.
#pragma once

#include "base/graphics/gl/drawing.hpp"
#include "base/graphics/passes/view.hpp"
#include "generated/shaders.hpp"

namespace tumble::graphics {

/// Programs read the shadow map from this texture unit, and any other texture from unit 0.
constexpr int shadowMapUnit = 1;

class Program {
 public:
  /// Joins the files after the prelude, with `#define macro` before them all.
  Program(std::initializer_list<Shader> files, std::string_view macro = "PLAIN");
  ~Program() { glDeleteProgram(id_); }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Makes this the current program, as `set` needs, and gives it the view's uniforms.
  void use(const View& view) const;

  void set(const std::string& name, int value) const { glUniform1i(find(name), value); }
  void set(const std::string& name, float value) const { glUniform1f(find(name), value); }
  void set(const std::string& name, glm::vec2 v) const { glUniform2f(find(name), v.x, v.y); }
  void set(const std::string& name, glm::vec3 v) const { glUniform3f(find(name), v.x, v.y, v.z); }
  void set(const std::string& name, const glm::mat4& value) const {
    glUniformMatrix4fv(find(name), 1, GL_FALSE, glm::value_ptr(value));
  }

  template <typename Record>
  void draw(const View& view, const std::vector<Record>& records, int verticesEach = 4) const {
    use(view);
    drawCopies(records, verticesEach);
  }

 private:
  GLint find(const std::string& name) const { return glGetUniformLocation(id_, name.c_str()); }

  GLuint id_;
};

}  // namespace tumble::graphics
