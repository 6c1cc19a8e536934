// Keeps a window supplied with the newest code and scene that work.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "base/graphics/window/viewer.hpp"
#include "grader/engine/checks/trial.hpp"
#include "grader/engine/compile/builder.hpp"

namespace tumble {

/// A scene, not yet started, and what to say of it.
struct Production {
  std::unique_ptr<Playback> playback;
  Showing showing;  ///< all but its animation
};

class LiveScene {
 public:
  /// Called after each build. It throws InputError for a scene that cannot be read.
  using Producer = std::function<Production(const Build&)>;

  /// A save of the solution's files, or of `sceneFile` if there is one, starts a new build.
  LiveScene(const Builder& builder, Assignment assignment, Solution solution,
            std::filesystem::path sceneFile, Producer producer);
  ~LiveScene();
  LiveScene(const LiveScene&) = delete;
  LiveScene& operator=(const LiveScene&) = delete;

  /// Loads the first build into this process, and starts watching for saves.
  Showing open(const Build& build);

  /// Loads the newest build, if there is one, or says why there is none.
  std::optional<Showing> poll();

  /// Of what was loaded last.
  const Playback& playback() const { return *playback_; }
  bool allCompiles() const { return brokenFiles_.empty(); }

 private:
  struct Sources {
    FileTree files;
    std::string scene;
    bool operator==(const Sources&) const = default;
  };
  struct News {
    Production production;
    Build build;
  };

  std::optional<Sources> readSources() const;
  void watch(Sources built);
  News rebuild(const Sources& sources);
  void post(News news);
  Showing load(News news);

  const Builder& builder_;
  Assignment assignment_;
  Solution solution_;
  std::filesystem::path sceneFile_;
  Producer producer_;
  std::string firstScene_;
  std::shared_ptr<Playback> playback_;

  std::mutex mutex_;  ///< guards the next two
  std::optional<News> news_;
  std::set<std::string> brokenFiles_;  ///< those that the running code does without
  std::atomic<bool> closing_ = false;
  std::thread watcher_;
};

}  // namespace tumble
