#include "grader/cli/arguments.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/contents.hpp"
#include "grader/engine/worker/workshop.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::vector<std::string> sceneNamesIn(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == ".toml") names.push_back(entry.path().stem());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace

Option solutionOption(std::string& folder) {
  return {"--solution", &folder,
          "The solution's folder, one above it, or an archive (default: student)", "PATH"};
}

Option assignmentOption(std::string& name) {
  return {"--assignment", &name, fmt::format("Which assignment (default: {})", defaultAssignment),
          "NAME"};
}

Option sceneAssignmentOption(std::string& name) {
  return {"--assignment", &name, "Whose scene, if several assignments have one of that name",
          "NAME"};
}

Option jobsOption(int& jobs) {
  return {"--jobs", &jobs, "How many things to do at once (default: one per core)", "N"};
}

Option debugOption(bool& debug) {
  return {"--debug", &debug, "Build without optimisation and run in this process, for a debugger"};
}

Option releaseOption(bool& release) {
  return {"--release", &release, "Build for speed, without assertions"};
}

Option sceneArgument(std::string& scene) {
  return {"SCENE", &scene, "A scene file, or the name of one of an assignment's", "", true};
}

double numberFor(const std::string& option, const std::string& text, double least, double most) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (!text.empty() && *end == 0 && number >= least && number <= most) return number;
  throw InputError(
      fmt::format("{} takes a number from {} to {}, not '{}'", option, least, most, text));
}

Profile profileFor(bool release, bool debug) {
  if (release && debug) throw InputError("--release does not go with --debug");
  return release ? Profile::Release : debug ? Profile::Debug : Profile::Check;
}

Solution chosenSolution(const std::string& folder, const Assignment& assignment,
                        const Course* course) {
  fs::path chosen = folder.empty() ? "student" : folder;
  const bool isOwn = chosen == "student" || chosen == "reference";
  if (isOwn && !is_directory(chosen) && is_directory(assignment.root / chosen)) {
    chosen = fs::proximate(assignment.root / chosen);
  }
  // The other folders there are other solutions of the project's, not copies of this one.
  std::error_code absent;
  if (equivalent(chosen, assignment.root / "reference", absent)) chosen /= assignment.name;
  return readCode(chosen, assignment, course != nullptr ? course->limits : SubmissionLimits(),
                  course == nullptr);
}

Confinement testedConfinement(const Assignment& assignment, std::vector<fs::path> secrets,
                              bool acceptGaps, std::vector<std::string>& gaps) {
  secrets.insert(secrets.end(), {assignment.referenceFolder(), assignment.graderFolder()});
  gaps = missingProtections(secrets);
  if (gaps.empty()) return Confinement::On;
  if (acceptGaps) return Confinement::WithGaps;
  throw std::runtime_error("submissions cannot be confined here.\n" + join(gaps, "\n") +
                           "\n--accept-gaps marks them all the same.");
}

Option acceptGapsOption(bool& accept) {
  return {"--accept-gaps", &accept,
          "Go on although this machine cannot confine a submission fully"};
}

fs::path sceneFileFor(const std::string& scene, const std::string& assignment) {
  if (fs::is_regular_file(scene) || contains(scene, "/") || scene.ends_with(".toml")) return scene;
  std::vector<std::string> owners;
  std::string choices;
  for (const std::string& name :
       assignment.empty() ? Assignment::names() : std::vector{assignment}) {
    fs::path file = Assignment::load(name).sceneFile(scene);
    if (exists(file) && name == defaultAssignment) return file;
    if (exists(file)) owners.push_back(name);
    choices += fmt::format("\n  {}: {}", name, join(sceneNamesIn(file.parent_path()), ", "));
  }
  if (owners.size() == 1) return Assignment::load(owners.front()).sceneFile(scene);
  if (owners.size() > 1) {
    throw InputError(fmt::format("{}: {} each have such a scene; choose one with --assignment",
                                 scene, join(owners, " and ")));
  }
  if (fs::exists(scene)) return scene;
  throw InputError(fmt::format("{}: no such file, and not one of the scenes of{}", scene, choices));
}

TomlTable chosenScene(const std::string& scene, const std::string& assignment) {
  if (!assignment.empty()) Assignment::load(assignment);
  TomlTable file = TomlTable::readFile(sceneFileFor(scene, assignment));
  if (!assignment.empty() && assignmentOfScene(file) != assignment) {
    file.fail("assignment", fmt::format("this scene is not for the assignment {}", assignment));
  }
  return file;
}

void requireWritable(const fs::path& file) {
  std::error_code error;
  if (is_directory(file, error) || !file.has_filename()) {
    throw InputError(fmt::format("'{}' is a folder, not a file", file.string()));
  }
  if (is_other(file, error)) return;
  fs::path folder = absolute(file).parent_path();
  while (!exists(folder, error) && folder.has_relative_path()) folder = folder.parent_path();
  if (!is_directory(folder, error) || access(folder.c_str(), W_OK) != 0) {
    throw InputError(
        fmt::format("{}: cannot write there, as {} is not a folder that you may write in",
                    file.string(), folder.string()));
  }
}

Build buildAndReport(const Builder& builder, const Solution& solution, Progress& progress) {
  for (const std::string& note : solution.notes) progress.say(note);
  Build build = builder.build(solution, coreCount(), progress);
  for (const std::string& note : build.notes) progress.say(note);
  for (const CompileError& error : build.errors) {
    progress.say(fmt::format("{} does not compile, so it counts as its stub:\n{}", error.file,
                             error.message));
  }
  return build;
}

ExitCode judgeRun(const Playback& playback, const Assignment& assignment, const std::string& scene,
                  Progress& progress) {
  const std::vector<std::string> skipped = playback.skippedTasks();
  if (!skipped.empty()) {
    progress.say(fmt::format("{}: not attempted, and so skipped: {}", scene, join(skipped, ", ")));
  }
  if (!playback.failure().empty()) {
    progress.say(fmt::format("{}: the simulation stopped: {}", scene, playback.failure()));
    return FellShort;
  }
  for (const Part& part : assignment.parts) {
    const auto inPart = [&](const std::string& task) { return partOf(task) == part.id; };
    if (part.required && std::any_of(skipped.begin(), skipped.end(), inPart)) return FellShort;
  }
  return Success;
}

}  // namespace tumble
