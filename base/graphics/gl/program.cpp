#include "base/graphics/gl/program.hpp"

#include <fmt/core.h>

#include <array>
#include <glm/gtc/type_ptr.hpp>
#include <stdexcept>

#include "base/graphics/gl/shader_source.hpp"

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

Program::Program(std::initializer_list<std::string_view> files, std::string_view macro)
    : id_(glCreateProgram()) {
  std::string body = fmt::format("#define {}\n{}", macro, shaderSource("prelude"));
  for (const std::string_view file : files) body += shaderSource(file);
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
                                       *std::rbegin(files), complaints, log.data()));
}

Program::~Program() {
  glDeleteProgram(id_);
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
}

void Program::set(const std::string& name, int value) const {
  glUniform1i(locate(name), value);
}

void Program::set(const std::string& name, float value) const {
  glUniform1f(locate(name), value);
}

void Program::set(const std::string& name, glm::vec2 value) const {
  glUniform2f(locate(name), value.x, value.y);
}

void Program::set(const std::string& name, glm::vec3 value) const {
  glUniform3f(locate(name), value.x, value.y, value.z);
}

void Program::set(const std::string& name, const glm::mat4& value) const {
  glUniformMatrix4fv(locate(name), 1, GL_FALSE, glm::value_ptr(value));
}

}  // namespace tumble::graphics
