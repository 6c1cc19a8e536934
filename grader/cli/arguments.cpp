#include "grader/cli/arguments.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "grader/classroom/submissions/contents.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/engine/worker/workshop.hpp"

namespace tumble {

double numberFor(const std::string& option, const std::string& text, double least, double most) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (!text.empty() && *end == 0 && number >= least && number <= most) return number;
  throw InputError("{} takes a number from {} to {}, not '{}'", option, least, most, text);
}

std::pair<int, int> numberPair(const std::string& text, char separator, std::size_t digits) {
  const std::vector<std::string> words = split(text, separator);
  const auto fits = [&](const auto& word) { return isAllDigits(word) && word.size() <= digits; };
  if (words.size() != 2 || !std::ranges::all_of(words, fits)) return {0, 0};
  return {std::stoi(words[0]), std::stoi(words[1])};
}

Profile chosenProfile(const Arguments& given) {
  if (given.release && given.debug) throw InputError("--release does not go with --debug");
  if (given.debug) return Profile::Debug;
  return given.release ? Profile::Release : given.sanitize ? Profile::Sanitize : Profile::Check;
}

Course chosenCourse(const Arguments& given) {
  Course course = Course::open(given.course, given.assignment);
  course.seedFollowsCode = given.seedFollowsCode;
  return course;
}

MarkingOptions chosenMarking(const Arguments& given, const Course& course) {
  MarkingOptions options{given.seed.value_or(course.seed), course.seedIsSecret && !given.seed,
                         given.only, given.jobs, given.debug};
  std::string& flags = options.replayFlags;
  if (given.assignment != defaultAssignment) flags += " --assignment " + given.assignment;
  if (!given.solution.empty()) flags += " --solution " + shellWord(given.solution);
  options.viewFlags = flags;
  if (!given.course.empty()) flags += " --course " + shellWord(given.course);
  if (given.sanitize) flags += " --sanitize";
  return options;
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

/// Looking at the files a few times a second works on every file system, WSL's included.
FileTree nextSave(const FileTree& last, const std::function<FileTree()>& read,
                  const std::atomic<bool>& stop) {
  for (FileTree seen = last; !stop;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(seen == last ? 100 : 30));
    try {
      FileTree now = read();
      if (now != last && now == seen) return now;
      seen = std::move(now);
    } catch (const std::runtime_error&) {
      seen = last;  // an editor is between removing a file and writing it again
    }
  }
  return last;
}

Confinement testedConfinement(const Arguments& given, std::vector<std::string>& warnings) {
  const Assignment assignment = Assignment::load(given.assignment);
  const fs::path out = given.out;
  std::vector<fs::path> secrets{out.empty() || exists(out) ? out : absolute(out).parent_path()};
  secrets.insert(secrets.end(), given.inputs.begin(), given.inputs.end());
  secrets.insert(secrets.end(), {given.course, given.worksheet, assignment.referenceFolder(),
                                 assignment.graderFolder()});
  std::erase(secrets, fs::path());
  const std::vector<std::string> gaps = missingProtections(secrets);
  warnings.insert(warnings.end(), gaps.begin(), gaps.end());
  if (gaps.empty()) return Confinement::On;
  if (given.acceptGaps) return Confinement::WithGaps;
  throw std::runtime_error("submissions cannot be confined here.\n" + join(gaps, "\n") +
                           "\n--accept-gaps marks them all the same.");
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
    std::set<std::string> scenes;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(file.parent_path(), absent)) {
      if (entry.path().extension() == ".toml") scenes.insert(entry.path().stem());
    }
    choices += fmt::format("\n  {}: {}", name, join({scenes.begin(), scenes.end()}, ", "));
  }
  if (owners.size() == 1) return Assignment::load(owners.front()).sceneFile(scene);
  if (owners.size() > 1) {
    throw InputError("{}: {} each have such a scene; choose one with --assignment", scene,
                     join(owners, " and "));
  }
  if (fs::exists(scene)) return scene;
  throw InputError("{}: no such file, and not one of the scenes of{}", scene, choices);
}

TomlTable chosenScene(const std::string& scene, const std::string& assignment) {
  if (!assignment.empty()) Assignment::load(assignment);
  const fs::path path = sceneFileFor(scene, assignment);
  TomlTable file =
      path.extension() == ".lua"
          ? TomlTable::parse("script = " + tomlString(path.filename()), path, readNamedFile)
          : TomlTable::readFile(path);
  file.require(assignment.empty() || assignmentOfScene(file) == assignment, "assignment",
               "this scene is not for the assignment {}", assignment);
  return file;
}

std::string readSheet(const fs::path& file) {
  constexpr std::uintmax_t mostBytes = 64 << 20;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError("{}: {}", file.string(), error.message());
  if (size > mostBytes)
    throw InputError("{}: a worksheet may have at most {} MiB", file.string(), mostBytes >> 20);
  return readFile(file);
}

void requireWritable(const fs::path& file) {
  std::error_code error;
  if (is_directory(file, error) || !file.has_filename()) {
    throw InputError("'{}' is a folder, not a file", file.string());
  }
  if (is_other(file, error)) return;
  fs::path folder = absolute(file).parent_path();
  while (!exists(folder, error) && folder.has_relative_path()) folder = folder.parent_path();
  if (!is_directory(folder, error) || access(folder.c_str(), W_OK) != 0) {
    throw InputError("{}: cannot write there, as {} is not a folder that you may write in",
                     file.string(), folder.string());
  }
}

void requireNewFolder(const std::string& folder) {
  if (folder.empty()) throw InputError("--out needs the name of a folder");
  requireWritable(fs::path(folder) / "file");
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    throw InputError(folder + ": this folder is not empty; remove it or choose another --out");
  }
}

void requireOutside(const std::string& out, const std::vector<std::string>& inputs) {
  if (out.empty()) throw InputError("--out needs the name of a folder");
  const std::string target = fs::weakly_canonical(fs::absolute(out)) / "";
  for (const std::string& input : inputs) {
    std::error_code absent;
    const fs::path folder = fs::canonical(input, absent);
    if (absent || !target.starts_with((folder / "").string())) continue;
    throw InputError("{}: --out must not be inside the input {}", out, input);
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

std::unique_ptr<Connection> connectionTo(const Build& build, Profile profile, int stepSeconds) {
  if (profile == Profile::Debug) return std::make_unique<LocalConnection>(build.library);
  // A scene may be of any size and length, but endless allocation must not take the machine down.
  constexpr Limits generous{.cpuSeconds = 10'000'000, .megabytes = 4096};
  return std::make_unique<WorkerConnection>(WorkerSetup{.library = build.library,
                                                        .limits = generous,
                                                        .callSeconds = stepSeconds,
                                                        .hangs = build.hangs,
                                                        .isAttached = true});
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
  const auto isOwed = [&](const std::string& task) { return isRequired(task, assignment); };
  return std::ranges::any_of(skipped, isOwed) ? FellShort : Success;
}

bool isRequired(const std::string& id, const Assignment& assignment) {
  const auto part = std::ranges::find(assignment.parts, partOf(id), &Part::id);
  return part != assignment.parts.end() && part->required;
}

}  // namespace tumble
