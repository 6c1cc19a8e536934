// Draws models: surfaces that keep their form, and so can stay in the graphics card's memory.
#pragma once

#include <map>

#include "base/graphics/passes/draw_list.hpp"
#include "base/graphics/passes/program.hpp"

namespace tumble::graphics {

class ModelPass {
 public:
  /// Chooses what the next calls draw.
  void arrange(const std::vector<Model>& models, const View& view);

  void drawFromSun(const View& view) const;
  /// The haze shows the texture that is bound.
  void draw(const View& view, bool wireframe, float tileSize) const;

  /// Points around all that casts a shadow.
  std::vector<glm::vec3> shadowCorners() const;

 private:
  /// A shape in memory, and where it is in this frame.
  struct Batch {
    explicit Batch(const Surface& shape);

    Object vertices{glGenBuffers, glDeleteBuffers};
    int count = 0;
    glm::vec3 low{INFINITY}, high{-INFINITY};
    std::vector<Solid> copies;
    bool castsShadow = true;
    float horizon = 1e30F;  ///< the distance at which it has faded away
  };

  static void addTiles(const Model& model, Solid tile, const View& view, Batch& batch);

  Program surface_{shaders::solid, shaders::model};
  Program depthFromSun_{{shaders::solid, shaders::model}, "FROM_SUN"};
  std::map<std::shared_ptr<const Surface>, Batch> batches_;
  std::vector<const Batch*> order_;
};

}  // namespace tumble::graphics
