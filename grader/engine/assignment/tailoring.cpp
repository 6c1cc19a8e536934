#include "grader/engine/assignment/tailoring.hpp"

#include <algorithm>

#include "base/input/nearest_word.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

fs::path& followedCourse() {
  static fs::path folder;
  return folder;
}

const Part& partNamed(const std::string& id, const TomlTable& table, const std::string& key,
                      const Assignment& assignment) {
  const auto part = std::ranges::find(assignment.parts, id, &Part::id);
  if (part != assignment.parts.end()) return *part;
  std::vector<std::string> ids;
  for (const Part& each : assignment.parts) ids.push_back(each.id);
  table.fail(key, fmt::format("{} has no part '{}'; the nearest is '{}'", assignment.name, id,
                              nearestWord(id, ids)));
}

/// The tasks stay, as a solution may still hold their hooks.
void chooseParts(const TomlTable& settings, Assignment& assignment) {
  std::set<std::string> wanted;
  for (const std::string& name : settings.texts("add_parts")) {
    wanted.insert(partNamed(lowerCase(trimmed(name)), settings, "add_parts", assignment).id);
  }
  for (const Part& part : assignment.parts) {
    if (part.onRequest)
      (wanted.contains(part.id) ? assignment.added : assignment.unasked).push_back(part.id);
  }
  for (const std::string& name : settings.texts("leave_out")) {
    const Part& part = partNamed(lowerCase(trimmed(name)), settings, "leave_out", assignment);
    settings.require(!part.required, "leave_out", "everything builds on '{}'", part.id);
    settings.require(!wanted.contains(part.id), "leave_out", "'{}' is in add_parts too", part.id);
    if (assignment.sets(part.id)) assignment.leftOut.push_back(part.id);
  }
  for (const Task& task : assignment.tasks) {
    for (const std::string& need : task.needs) {
      settings.require(!assignment.sets(task.id) || assignment.sets(need), "leave_out",
                       "'{0}' builds on '{1}'; leave out '{0}' too, or keep both", partOf(task.id),
                       partOf(need));
    }
  }
  std::erase_if(assignment.parts, [&](const Part& part) { return !assignment.sets(part.id); });
  settings.require(!assignment.parts.empty(), "leave_out", "no part is left");
}

void addCourseVideos(const TomlTable& settings, Assignment& assignment) {
  for (const TomlTable& video : settings.tables("video")) {
    const std::string scene = video.text("scene");
    if (assignment.sets(video.text("part")))
      partNamed(video.text("part"), video, "part", assignment);
    video.require(!contains(scene, "/") && exists(assignment.sceneFile(scene)), "scene",
                  "there is no scene {}",
                  (assignment.courseFolder / "videos" / scene).string() + ".toml");
    video.require(std::ranges::count(assignment.videos, scene, &RequiredVideo::scene) == 0, "scene",
                  "'{}' is a required video already", scene);
  }
  const std::size_t shipped = assignment.videos.size();
  readHandInKeys(settings, assignment);
  for (std::size_t i = shipped; i < assignment.videos.size(); ++i)
    assignment.videos[i].isCourses = true;
}

std::string tomlList(std::vector<std::string> texts) {
  for (std::string& text : texts) text = tomlString(text);
  return "[" + join(texts, ", ") + "]";
}

}  // namespace

void followCourse(const fs::path& folder) {
  followedCourse() = fs::weakly_canonical(fs::absolute(folder));
}

fs::path followedFolder(const std::string& assignment) {
  return followedCourse().empty() ? "" : followedCourse() / assignment;
}

std::vector<std::string> tailoringKeys() {
  return {"leave_out", "add_parts", "extensions_make_up", "ask_for_report", "ask_for_videos",
          "video",     "fix"};
}

void readHandInKeys(const TomlTable& table, Assignment& assignment) {
  assignment.asksForReport = table.flag("ask_for_report", assignment.asksForReport);
  assignment.asksForVideos = table.flag("ask_for_videos", assignment.asksForVideos);
  for (const TomlTable& video : table.tables("video")) {
    video.allowOnly({"scene", "part", "with", "otherwise"});
    assignment.videos.push_back({video.text("scene"), video.text("part"), video.texts("with"),
                                 video.text("otherwise", "")});
  }
}

void tailor(Assignment& assignment) {
  const fs::path course =
      followedCourse().empty() ? sourceFolder() / builtInCourse : followedCourse();
  if (exists(course / "course.toml")) {
    assignment.courseName = trimmed(TomlTable::readFile(course / "course.toml").text("name", ""));
    assignment.courseFolder = course / assignment.name;
  }
  const fs::path file = assignment.courseFolder / "settings.toml";
  const TomlTable settings = !assignment.courseFolder.empty() && exists(file)
                                 ? TomlTable::readFile(file)
                                 : TomlTable::parse("", file);
  chooseParts(settings, assignment);
  addCourseVideos(settings, assignment);
  assignment.extensionsMakeUp = settings.flag("extensions_make_up", true);
  settings.require(
      assignment.extensionsMakeUp || std::ranges::any_of(assignment.parts, &Part::required),
      "extensions_make_up", "{} has no required part, so it has no extensions", assignment.name);
  for (const TomlTable& fix : settings.tables("fix")) {
    fix.allowOnly({"note"});
    assignment.fixes.push_back(fix.text("note"));
  }
}

std::map<std::string, std::string> publicSettings(const Assignment& assignment) {
  std::string settings = fmt::format(
      "# What the course has changed. Grading uses its own copy of this file.\n"
      "leave_out = {}\nextensions_make_up = {}\nask_for_report = {}\nask_for_videos = {}\n",
      tomlList(assignment.leftOut), assignment.extensionsMakeUp, assignment.asksForReport,
      assignment.asksForVideos);
  if (!assignment.added.empty())
    settings += fmt::format("add_parts = {}\n", tomlList(assignment.added));
  for (const RequiredVideo& video : assignment.videos) {
    if (!video.isCourses) continue;
    settings += fmt::format("\n[[video]]\nscene = {}\npart = {}\nwith = {}\notherwise = {}\n",
                            tomlString(video.scene), tomlString(video.part), tomlList(video.with),
                            tomlString(video.otherwise));
  }
  for (const std::string& note : assignment.fixes) {
    settings += fmt::format("\n[[fix]]\nnote = {}\n", tomlString(note));
  }
  return {
      {"course.toml", fmt::format("schema = 1\nname = {}\n", tomlString(assignment.courseName))},
      {assignment.name + "/settings.toml", settings}};
}

}  // namespace tumble
