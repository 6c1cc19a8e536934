#include "base/graphics/passes/program.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace tumble::graphics {
namespace {

/// Returns the compiler's complaints.
std::string attachStage(GLuint program, GLenum stage, const std::string& body) {
  const std::string source = fmt::format("#version 330 core\n{}{}",
                                         stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "", body);
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);  // takes effect when the program goes
  return log.data();
}

}  // namespace

Program::Program(std::initializer_list<Shader> files, std::string_view macro)
    : id_(glCreateProgram()) {
  std::string body = fmt::format("#define {}\n{}", macro, shaders::prelude.text);
  for (const Shader& file : files) body += file.text;
  std::string complaints = attachStage(id_, GL_VERTEX_SHADER, body);
  complaints += attachStage(id_, GL_FRAGMENT_SHADER, body);
  glLinkProgram(id_);

  GLint linked = GL_FALSE;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  std::array<char, 2048> log{};
  glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
  glDeleteProgram(id_);
  throw std::runtime_error(fmt::format("OpenGL rejected the shader {}.glsl:\n{}{}",
                                       std::rbegin(files)->name, complaints, log.data()));
}

void Program::use(const View& view) const {
  glUseProgram(id_);
  set("clipFromWorld", view.clipFromWorld);
  set("eye", view.eye);
  set("sun", view.sun);
  set("screenSize", glm::vec2(view.screenSize));
  set("pixelAngle", view.pixelAngle);
  set("nearDistance", view.nearDistance);
  set("sceneScale", view.sceneScale);
  set("shadowFromWorld", view.shadowFromWorld);
  set("shadowTexel", view.shadowTexel);
  set("shadowMap", shadowMapUnit);
}

}  // namespace tumble::graphics
