// Draws spheres, boxes, triangles, surfaces and models, and the shadows that they cast.
#pragma once

#include "base/graphics/gl/canvas.hpp"
#include "base/graphics/passes/model_pass.hpp"
#include "base/graphics/passes/still_boxes.hpp"

namespace tumble::graphics {

/// Shadows on planes are computed from geometry: they are soft, reach any distance, and cost only
/// the pixels that they cover. Shadows on other solids come from a shadow map, a picture of depth
/// taken from the sun, whose cost does not grow with the number of pairs.
class SolidPass {
 public:
  /// Fills `canvas` with the backdrop and the solids.
  void draw(const DrawList& list, const View& view, const Canvas& backdrop, bool backdropIsNew,
            const Canvas& canvas);

  /// The models that the next `draw` adds.
  void arrange(const std::vector<Model>& models, const View& view, bool wireframe, float tileSize);

 private:
  /// How one kind of solid is drawn.
  struct Technique {
    std::vector<Solid> Solids::*solids;
    int verticesEach;
    std::string_view macro;
    Program surface;
    Program depthFromSun{{shaders::solid, shaders::shadow_map}, macro};
    Program planeShadow{{shaders::solid, shaders::plane_shadow}, macro};
  };

  std::array<const Technique*, 3> techniques() const { return {&sphere_, &box_, &triangle_}; }
  void drawScenery(const DrawList& list, const View& view, const Canvas& backdrop);
  void shadeScenery(const Solids& moving, const View& view) const;
  void drawFromSun(const Solids& solids, const View& view) const;
  void drawLit(const Solids& solids, const std::vector<VisiblePlane>& planes, const View& view,
               const Canvas& ground) const;

  Technique sphere_{&Solids::spheres, 4, "SPHERE", {shaders::solid, shaders::sphere}};
  Technique box_{&Solids::boxes, 18, "BOX", {shaders::solid, shaders::flat_face, shaders::box}};
  Technique triangle_{
      &Solids::triangles, 3, "TRIANGLE", {shaders::solid, shaders::flat_face, shaders::triangle}};
  Program sphereOutline_{{shaders::solid, shaders::sphere}, "OUTLINE"};
  Program facet_{shaders::solid, shaders::facet};
  Program surfaceShadow_{shaders::solid, shaders::surface_shadow};
  Canvas shadowMap_{glm::ivec2(shadowMapTexels), /*onlyDepth=*/true};

  std::optional<ModelPass> models_;  ///< most scenes have none, and are spared its shaders
  bool wireframe_ = false;
  float tileSize_ = 1;

  StillBoxes stillBoxes_;
  std::vector<Solid> still_;  ///< the boxes that the next three were drawn with
  Canvas stillShadowMap_{glm::ivec2(shadowMapTexels), /*onlyDepth=*/true};
  std::optional<Canvas> scenery_;  ///< the backdrop with the still boxes, and their shadows
  std::optional<Canvas> ground_;   ///< the backdrop with holes where they hide it
};

}  // namespace tumble::graphics
