// Draws many copies of one small shape with one call, and says how they meet what is already there.
#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "base/graphics/gl/object.hpp"

namespace tumble::graphics {

enum class Depth { Ignore, Test, TestAndWrite, Overwrite };
enum class Blend { Replace, Over, Darkest, Erase };

inline void setPass(Depth depth, Blend blend) {
  (depth == Depth::Ignore ? glDisable : glEnable)(GL_DEPTH_TEST);
  glDepthFunc(depth == Depth::Overwrite ? GL_ALWAYS : GL_LEQUAL);
  glDepthMask(depth == Depth::Test ? GL_FALSE : GL_TRUE);
  (blend == Blend::Replace ? glDisable : glEnable)(GL_BLEND);
  glBlendEquation(blend == Blend::Darkest ? GL_MIN : GL_FUNC_ADD);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  if (blend == Blend::Erase) glBlendFunc(GL_ZERO, GL_ZERO);
}

constexpr std::size_t attributeBytes = sizeof(glm::vec4);

/// Feeds attributes `first` and on from a buffer of records, each made of `count` glm::vec4s.
inline void feedAttributes(const Object& buffer, GLuint first, GLuint count, bool perCopy) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  for (GLuint i = 0; i < count; ++i) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    const auto* offset = reinterpret_cast<const void*>(i * attributeBytes);
    glEnableVertexAttribArray(first + i);
    glVertexAttribPointer(first + i, 4, GL_FLOAT, GL_FALSE,
                          static_cast<GLsizei>(count * attributeBytes), offset);
    glVertexAttribDivisor(first + i, perCopy ? 1 : 0);
  }
}

template <typename Record>
void fillBuffer(const Object& buffer, const std::vector<Record>& records, GLenum usage) {
  static_assert(sizeof(Record) % attributeBytes == 0);
  glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(records.size() * sizeof(Record)),
               records.data(), usage);
}

/// Each record describes one copy. It is made of glm::vec4s, which become attributes 0, 1, 2 and so
/// on. A shape of 4 vertices is a quadrilateral; any other is a list of triangles. If there is a
/// buffer of `vertices`, it gives the next three attributes.
template <typename Record>
void drawCopies(const std::vector<Record>& records, int verticesEach = 4,
                const Object* vertices = nullptr) {
  constexpr GLuint attributes = sizeof(Record) / attributeBytes;
  if (records.empty()) return;
  const Object layout(glGenVertexArrays, glDeleteVertexArrays);
  const Object buffer(glGenBuffers, glDeleteBuffers);
  glBindVertexArray(layout.id());
  fillBuffer(buffer, records, GL_STREAM_DRAW);
  feedAttributes(buffer, 0, attributes, true);
  if (vertices != nullptr) feedAttributes(*vertices, attributes, 3, false);
  glDrawArraysInstanced(verticesEach == 4 ? GL_TRIANGLE_STRIP : GL_TRIANGLES, 0, verticesEach,
                        static_cast<GLsizei>(records.size()));
}

}  // namespace tumble::graphics
