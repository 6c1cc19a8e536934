// Runs a scene in a solution's process, and trusts nothing that comes back.
#pragma once

#include <string>

#include "base/link/scene_outline.hpp"
#include "base/link/snapshot.hpp"
#include "grader/engine/worker/connection.hpp"

namespace tumble {

/// Every call may throw SolutionFault. So does a snapshot with a NaN, or one that has blown up.
class SceneClient {
 public:
  explicit SceneClient(Connection& connection) : connection_(connection) {}

  /// Builds the scene, in a new process. Its type must have TUMBLE_FIELDS.
  template <class Scene>
  Snapshot load(const Scene& scene) {
    recast(scene);
    connection_.restart();
    return snapshotOf("load", scene);
  }

  /// Says that the loaded scene has grown.
  void recast(const SceneOutline& outline) { outline_ = outline; }

  Snapshot advance(std::size_t steps, bool sketch = false) {
    return snapshotOf("advance", steps, sketch);
  }

  /// Any request that answers with a snapshot of the loaded scene.
  template <class... Arguments>
  Snapshot snapshotOf(const std::string& request, const Arguments&... arguments) {
    return vetted(connection_.call<Snapshot>(request, arguments...));
  }

  /// Any other request.
  template <class Result, class... Arguments>
  Result call(const std::string& request, const Arguments&... arguments) {
    return connection_.call<Result>(request, arguments...);
  }

  /// A request that was offered in place. `changed` ties its first arguments, which get new values.
  template <class Result = void, class... Changed, class... Arguments>
  Result change(const std::string& request, std::tuple<Changed&...> changed,
                const Arguments&... others) {
    return callInPlace<Result>(request, changed, changed, others...);
  }

 protected:
  /// The same, with all the arguments in their order, and those that get new values tied.
  template <class Result, class... Changed, class... Arguments>
  Result callInPlace(const std::string& request, std::tuple<Changed&...> changed,
                     const Arguments&... all) {
    using Values = std::tuple<Changed...>;
    if constexpr (std::is_void_v<Result>) {
      changed = call<Values>(request, all...);
    } else {
      const auto reply = call<std::pair<Values, Result>>(request, all...);
      changed = reply.first;
      return reply.second;
    }
  }

 private:
  Snapshot vetted(Snapshot snapshot) const;

  Connection& connection_;
  SceneOutline outline_;
};

}  // namespace tumble
