// Text and panels over the picture. Places are in pixels from the top left of the screen.
#pragma once

#include "base/graphics/passes/font.hpp"
#include "base/graphics/passes/program.hpp"

namespace tumble::graphics {

/// How a block of text looks.
struct NoteStyle {
  float letterSize;  ///< in pixels
  glm::vec3 colour;
  glm::vec4 panelColour;
  float widest;           ///< longer lines are wrapped
  std::size_t mostLines;  ///< longer text ends in an ellipsis
};

class Overlay {
 public:
  /// Adds UTF-8 text on a panel, and returns the panel's size. `anchor` says which point of the
  /// panel goes at `place`: (0, 0) is its top left and (1, 1) its bottom right.
  glm::vec2 addNote(std::string_view text, glm::vec2 place, glm::vec2 anchor,
                    const NoteStyle& style);

  /// Draws what has been added, and forgets it.
  void flush(const View& view);

 private:
  struct Patch {
    glm::vec4 rectangle;  ///< left, top, width, height
    glm::vec4 colour;
    glm::vec4 source;  ///< a letter's corner in the atlas; then a panel's corner radius, or 0
  };

  Font font_;
  Program program_{shaders::overlay};
  std::vector<Patch> patches_;
};

}  // namespace tumble::graphics
