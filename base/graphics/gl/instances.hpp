// Many copies of one small shape, drawn with one call.
#pragma once

#include <epoxy/gl.h>

#include <glm/glm.hpp>
#include <vector>

namespace tumble::graphics {

/// `Record` describes one copy. It is made of glm::vec4s, which become attributes 0, 1, 2 and so
/// on.
template <typename Record>
class Instances {
  static_assert(sizeof(Record) % sizeof(glm::vec4) == 0);

 public:
  /// A shape of 4 vertices is a quadrilateral; any other is a list of triangles.
  explicit Instances(int verticesEach) : verticesEach_(verticesEach) {
    glGenVertexArrays(1, &layout_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(layout_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    for (GLuint i = 0; i * sizeof(glm::vec4) < sizeof(Record); ++i) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
      const auto* offset = reinterpret_cast<const void*>(i * sizeof(glm::vec4));
      glEnableVertexAttribArray(i);
      glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(Record), offset);
      glVertexAttribDivisor(i, 1);
    }
  }

  ~Instances() {
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &layout_);
  }

  Instances(const Instances&) = delete;
  Instances& operator=(const Instances&) = delete;

  void upload(const std::vector<Record>& records) {
    count_ = static_cast<GLsizei>(records.size());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(records.size() * sizeof(Record)),
                 records.data(), GL_STREAM_DRAW);
  }

  int count() const { return count_; }

  void draw() const {
    if (count_ == 0) return;
    glBindVertexArray(layout_);
    glDrawArraysInstanced(verticesEach_ == 4 ? GL_TRIANGLE_STRIP : GL_TRIANGLES, 0, verticesEach_,
                          count_);
  }

 private:
  GLuint layout_ = 0;
  GLuint buffer_ = 0;
  GLsizei verticesEach_;
  GLsizei count_ = 0;
};

}  // namespace tumble::graphics
