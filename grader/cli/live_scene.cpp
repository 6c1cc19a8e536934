#include "grader/cli/live_scene.hpp"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "grader/cli/arguments.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/system/files.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

Production onlyNotice(const std::string& text, bool isError) {
  return {nullptr, {.notice = printable(text), .noticeIsError = isError}};
}

}  // namespace

LiveScene::LiveScene(const Builder& builder, Assignment assignment, Solution solution,
                     fs::path sceneFile, Producer producer)
    : builder_(builder),
      assignment_(std::move(assignment)),
      solution_(std::move(solution)),
      sceneFile_(std::move(sceneFile)),
      producer_(std::move(producer)),
      firstScene_(sceneFile_.empty() ? "" : readFile(sceneFile_)) {}

LiveScene::~LiveScene() {
  closing_ = true;
  if (watcher_.joinable()) watcher_.join();
}

Showing LiveScene::open(const Build& build) {
  Showing showing = load({producer_(build), build});
  watcher_ = std::thread([this] { watch({solution_.files, firstScene_}); });
  return showing;
}

std::optional<Showing> LiveScene::poll() {
  const std::lock_guard lock(mutex_);
  if (!news_) return {};
  return load(*std::exchange(news_, std::nullopt));
}

Showing LiveScene::load(News news) {
  Showing showing = std::move(news.production.showing);
  if (!news.production.playback) return showing;
  // The playback holds on to its connection for as long as anyone holds the playback.
  const auto connection = std::make_shared<LocalConnection>(news.build.library);
  playback_.reset(news.production.playback.release(),
                  [connection](Playback* done) { delete done; });
  playback_->start(*connection, {.drawing = true});
  showing.animation = playback_;

  brokenFiles_.clear();
  for (const CompileError& error : news.build.errors) brokenFiles_.insert(error.file);
  if (brokenFiles_.empty()) return showing;
  const CompileError& error = news.build.errors.front();
  showing.notice = printable(
      fmt::format("{} does not compile, so it counts as its stub.\n{}", error.file, error.message));
  showing.noticeIsError = true;
  return showing;
}

/// Nothing while an editor is between removing a file and writing it again.
std::optional<LiveScene::Sources> LiveScene::readSources() const {
  try {
    return Sources{chosenSolution(solution_.folder, assignment_).files,
                   sceneFile_.empty() ? "" : readFile(sceneFile_)};
  } catch (const std::runtime_error&) {
    return {};
  }
}

/// Looking a few times a second works on every file system. A change counts once it has stopped.
void LiveScene::watch(Sources built) {
  for (std::optional<Sources> seen; !closing_;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    const std::optional<Sources> before = std::exchange(seen, readSources());
    if (!seen || seen == built || seen != before) continue;
    built = *seen;
    post({onlyNotice("Building…", false), {}});
    post(rebuild(built));
  }
}

LiveScene::News LiveScene::rebuild(const Sources& sources) {
  try {
    Progress quiet(false);
    const Build build = builder_.build({sources.files, solution_.folder, {}}, coreCount(), quiet);
    for (const CompileError& error : build.errors) {
      if (const std::lock_guard lock(mutex_); brokenFiles_.contains(error.file)) continue;
      throw std::runtime_error(fmt::format("{} does not compile.\n{}", error.file, error.message));
    }
    News news{producer_(build), build};
    if (news.production.showing.notice.empty()) news.production.showing.notice = "Reloaded.";
    return news;
  } catch (const std::exception& error) {
    return {onlyNotice(fmt::format("Still running the last good version: {}", error.what()), true),
            {}};
  }
}

/// A build that the window has not taken yet is not lost to a mere notice.
void LiveScene::post(News news) {
  const std::lock_guard lock(mutex_);
  if (news_ && news_->production.playback && !news.production.playback) {
    news_->production.showing.notice = news.production.showing.notice;
    news_->production.showing.noticeIsError = news.production.showing.noticeIsError;
  } else {
    news_ = std::move(news);
  }
}

}  // namespace tumble
