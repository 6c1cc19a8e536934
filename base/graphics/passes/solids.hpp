// Draws spheres, boxes, triangles and surfaces, and the shadows that they cast.
#pragma once

#include <array>
#include <string_view>

#include "base/graphics/gl/canvas.hpp"
#include "base/graphics/gl/instances.hpp"
#include "base/graphics/gl/program.hpp"
#include "base/graphics/passes/draw_list.hpp"
#include "base/graphics/passes/shadow_map.hpp"
#include "base/graphics/passes/still_boxes.hpp"

namespace tumble::graphics {

/// Shadows on planes are computed from geometry: they are soft, reach any distance, and cost only
/// the pixels that they cover. Shadows on other solids come from a shadow map, a picture of depth
/// taken from the sun, whose cost does not grow with the number of pairs.
class Solids {
 public:
  /// Call it when the backdrop has changed.
  void forgetScenery() { hasScenery_ = false; }

  /// Fills `canvas` with the backdrop and the solids.
  void draw(const DrawList& list, const View& view, const Canvas& backdrop, const Canvas& canvas);

 private:
  /// All the solids of one kind, and the programs for that kind.
  struct Batch {
    Batch(std::initializer_list<std::string_view> surfaceFiles, std::string_view macro,
          int verticesEach);
    void upload(const std::vector<Solid>& solids);

    Instances<Solid> shapes;
    Instances<Solid> shadows{4};
    Program surface, depthFromSun, planeShadow;
  };

  std::array<const Batch*, 3> batches() const { return {&spheres_, &boxes_, &triangles_}; }
  void drawScenery(const DrawList& list, const View& view, const Canvas& backdrop);
  void shadeScenery(const DrawList& list, const std::vector<Solid>& moving, const View& view);
  void drawFromSun(const View& view) const;
  void drawShadowsOn(const VisiblePlane& plane, const View& view) const;
  void drawFacetShadowsOn(const VisiblePlane& plane, const DrawList& list, const View& view,
                          const Canvas& backdrop);
  void useWithShadowMap(const Program& program, const View& view) const;
  void drawSurfaces(const View& view) const;

  Batch spheres_{{"solid", "sphere"}, "SPHERE", 4};
  Batch boxes_{{"solid", "flat_face", "box"}, "BOX", 18};
  Batch triangles_{{"solid", "flat_face", "triangle"}, "TRIANGLE", 3};
  Program sphereOutline_ = Program({"solid", "sphere"}, "OUTLINE");
  Instances<Facet> facets_{3};
  Instances<Solid> facetShadow_{4};
  Program facetProgram_ = Program({"solid", "facet"});
  Program facetShadowProgram_ = Program({"solid", "surface_shadow"});
  ShadowMap shadowMap_;

  StillBoxes stillBoxes_;
  std::vector<Solid> still_;
  bool hasScenery_ = false;
  std::optional<Canvas> scenery_;  ///< the backdrop with the still boxes, and their shadows
  std::optional<Canvas> ground_;   ///< the backdrop with holes where they hide it
};

}  // namespace tumble::graphics
