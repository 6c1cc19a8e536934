// What an assignment consists of, as its assignment.toml and hints.toml say.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

// CMake names another where this one is absent, as in another assignment's kit.
#ifndef TUMBLE_DEFAULT_ASSIGNMENT
#define TUMBLE_DEFAULT_ASSIGNMENT "rigid-bodies"
#endif

namespace tumble {

constexpr const char* defaultAssignment = TUMBLE_DEFAULT_ASSIGNMENT;

/// A piece of work with one id in the stubs, the handout, the rubric and the reports. The id is
/// "part.task", and its checks' ids are "part.task.check".
struct Task {
  std::string id;
  std::string title;
  std::string file;             ///< the stub; empty for a demonstration
  std::string section;          ///< of the handout
  std::set<std::string> needs;  ///< every earlier task that it builds on, directly or not

  /// It has no stub of its own, so it counts only once some other work of its part is right.
  bool noStub = false;

  /// Its hooks are alternatives, so a stub beside a written one is meant to be one.
  bool either = false;

  /// For a demonstration: tasks of its part without whose work it earns nothing.
  std::vector<std::string> shows{};

  /// A demonstration shows its part's own code at work, so nothing stands in for any of that.
  bool isDemonstration() const { return file.empty(); }
};

struct Part {
  std::string id;
  std::string title;
  bool required = false;
  bool onRequest = false;  ///< a course has it only if it asks
};

/// A video that a solution owes if it attempts `part`.
struct RequiredVideo {
  std::string scene;
  std::string part;
  std::vector<std::string> with;  ///< tasks that it also takes
  std::string otherwise;          ///< the scene to show if one of those is not attempted
  bool isCourses = false;
};

/// A function that a solution writes, as its fallback describes it.
struct Hook {
  std::string name;
  std::string file;      ///< the stub that holds it
  std::string fallback;  ///< its body, without white space
};

struct Assignment {
  std::string name;
  std::string title;
  std::vector<Part> parts;
  std::vector<Task> tasks;  ///< each after those that it needs
  std::vector<RequiredVideo> videos;
  std::map<std::string, std::string> hints;  ///< by cause
  std::vector<std::string> given;            ///< task files that work as students get them
  std::string sceneGuide;                    ///< the page that describes its scenes
  std::filesystem::path root;                ///< holds its base/NAME, grader/NAME and so on
  std::vector<Hook> hooks{};
  /// No step or call of a right solution takes as long as a check of one hook may.
  bool quickSteps = false;
  bool asksForReport = true;
  bool asksForVideos = true;

  // What a course has changed. `parts` lacks those that are not set, and `tasks` does not.
  std::string courseName{};
  std::filesystem::path courseFolder{};  ///< the assignment's own in the course; may be empty
  std::vector<std::string> leftOut{};
  std::vector<std::string> added{};    ///< of the parts that are on request
  std::vector<std::string> unasked{};  ///< the rest of those
  bool extensionsMakeUp = true;        ///< for points that are lost in a required part
  std::vector<std::string> fixes{};    ///< a note on each, so the kit's revision is one more

  /// With the course's name, if it has one.
  std::string fullTitle() const { return courseName.empty() ? title : courseName + ": " + title; }

  /// Whether the course sets this part, task or check.
  bool sets(const std::string& id) const;

  /// Of all that there are, in alphabetical order.
  static std::vector<std::string> names();

  /// The first of `sourceFolders()` that has it or, if none does, Tumble's own.
  static std::filesystem::path rootOf(const std::string& name);

  /// Says that there is none of that name, and what there is.
  static std::string unknown(const std::string& name);

  /// Its checks and its scene reader are loaded too. Throws InputError if there is none of that
  /// name.
  static Assignment load(const std::string& name);

  const Task* findTask(const std::string& id) const;
  const Task& taskOf(const std::string& checkId) const;
  const Hook* findHook(const std::string& function) const;
  /// The first task that is written in `file`; null if it is no task's.
  const Task* ownerOf(const std::string& file) const;

  std::filesystem::path graderFolder() const { return root / "grader" / name; }
  /// Absent from a student's kit.
  std::filesystem::path referenceFolder() const { return root / "reference" / name; }
  /// The course's, if there is one, and the assignment's own.
  std::vector<std::filesystem::path> sceneFolders() const;
  std::filesystem::path sceneFile(const std::string& scene) const;
};

/// "base" for "base.inertia" or "base.inertia.box".
inline std::string partOf(const std::string& id) {
  return id.substr(0, id.find('.'));
}

/// Two names are of one check if they have the same key. It leaves out case, dots, hyphens and
/// underscores.
std::string checkKey(const std::string& name);

/// The compiled parts of an assignment. Tumble's own are built with it. One from $TUMBLE_PATH is
/// built in the cache when it is first needed, and again whenever its source has changed.
struct AssignmentCode {
  std::filesystem::path service;         ///< what its solutions are linked with
  std::filesystem::path checks;          ///< the library of its checks and its scene reader
  std::filesystem::path fallbacks;       ///< the source of what runs in place of absent hooks
  std::filesystem::path courseChecks{};  ///< the library of the course's own, if it has any
};

/// Afterwards its checks and its scene reader are registered. Throws InputError if it does not
/// compile.
AssignmentCode loadAssignmentCode(const std::string& name);

}  // namespace tumble
