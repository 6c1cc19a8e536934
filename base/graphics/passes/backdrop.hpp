// The sky and the planes. They fill the frame yet seldom change, so they are drawn once and copied.
#pragma once

#include <optional>
#include <vector>

#include "base/graphics/gl/canvas.hpp"
#include "base/graphics/gl/instances.hpp"
#include "base/graphics/gl/program.hpp"
#include "base/graphics/passes/draw_list.hpp"

namespace tumble::graphics {

class Backdrop {
 public:
  Backdrop();

  /// Draws it anew if it has changed, and says whether it had.
  bool update(const View& view, const std::vector<VisiblePlane>& planes, float tileSize);

  /// Its colour and depth, as of the last update.
  const Canvas& canvas() const { return *canvas_; }

 private:
  struct Subject {
    View view;
    std::vector<VisiblePlane> planes;
    float tileSize;
    bool operator==(const Subject&) const = default;
  };

  void draw(const Subject& subject) const;

  Program program_;
  Instances<glm::vec4> wholeScreen_{4};
  std::optional<Subject> drawn_;
  std::optional<Canvas> canvas_;
};

}  // namespace tumble::graphics
