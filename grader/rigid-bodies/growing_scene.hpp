// The grader's copy of a running scene. It grants a script's wishes, and so grows with the run.
#pragma once

#include <optional>

#include "base/rigid-bodies/scene/scene_builder.hpp"
#include "grader/engine/scenes/scene_client.hpp"
#include "grader/rigid-bodies/shape_models.hpp"

namespace tumble::rigid {

/// Calls that take a client throw SolutionFault, for a fault of the script too.
class GrowingScene {
 public:
  explicit GrowingScene(Scene scene);
  explicit GrowingScene(SceneBuilder builder);

  const Scene& now() const { return builder_ ? builder_->scene : plain_; }
  bool isScripted() const { return builder_.has_value(); }
  /// If the script has set one.
  const std::optional<Camera>& camera() const { return camera_; }

  /// Sends the scene as it is now.
  Snapshot load(SceneClient& client) const;
  /// Goes back to the scene of the file, sends it, and runs the script's own text.
  Snapshot begin(SceneClient& client);
  Snapshot advance(SceneClient& client, std::size_t from, std::size_t to, bool sketch);

 private:
  void dress(Scene& scene, std::size_t first);
  bool grantWishes(SceneClient& client, SceneBuilder& builder);
  void followDirection(SceneClient& client, Scene& scene);

  Scene plain_;                                  ///< if there is no script
  std::optional<SceneBuilder> start_, builder_;  ///< if there is one
  ShapeModels models_;
  std::optional<Camera> camera_;
  std::map<const Shape::Hull*, BodyId> hullOwners_;  ///< among the bodies that the script has added
};

}  // namespace tumble::rigid
