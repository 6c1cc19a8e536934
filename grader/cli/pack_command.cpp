#include <algorithm>

#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/contents.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/classroom/submissions/kit_manifest.hpp"
#include "grader/classroom/submissions/unpack.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/installation.hpp"

namespace tumble {
namespace {

/// The first entry of every zip that is made here. Only such a zip is ever replaced.
constexpr const char* packLabel = "packed-by-tumble.txt";

bool wasPackedHere(const fs::path& zip) try {
  const auto first = ArchiveReader(zip, ArchiveReader::Formats::Zip).next();
  return first && first->path == packLabel;
} catch (const DamagedArchive&) {
  return false;
}

std::string readAttachment(const fs::path& file) try {
  std::error_code error;
  if (!is_regular_file(file, error)) throw InputError(file.string() + ": there is no such file");
  if (file_size(file) == 0) throw InputError(file.string() + ": this file is empty");
  return readFile(file);
} catch (const std::runtime_error& unreadable) {
  throw InputError(unreadable.what());
}

std::string readPdf(const fs::path& file) {
  std::string content = readAttachment(file);
  // Readers accept the signature anywhere in the first kilobyte.
  if (!contains(content.substr(0, 1024), "%PDF-")) {
    throw InputError(file.string() + ": this is not a PDF; export it as one from your editor");
  }
  return content;
}

/// A scene names its files, so they keep their names, and their places below its folder.
std::string placeBesideScenes(const fs::path& file, const std::vector<std::string>& others) {
  for (const fs::path scene : others) {
    const fs::path below = absolute(file).lexically_normal().lexically_relative(
        absolute(scene).lexically_normal().parent_path());
    if (lowerCase(scene.extension()) == ".toml" && !below.string().starts_with(".."))
      return "scenes" / below;
  }
  return "scenes" / file.filename();
}

std::string placeInZip(const fs::path& file, const std::vector<std::string>& others) {
  std::string name = safeName(file.filename());
  if (isVideoFile(name)) return "videos/" + name;
  if (lowerCase(name).ends_with(".toml")) return "scenes/" + name;
  if (std::string path = placeBesideScenes(file, others); isSceneFile(path)) return path;
  if (isReportFile(name)) return name;
  throw InputError(
      file.string() +
      ": the grader takes only videos, scenes and their files, and PDFs with the code");
}

void requireFreeZipName(const fs::path& zip) {
  if (lowerCase(zip.extension()) != ".zip") {
    throw InputError(zip.string() + ": the name must end in .zip");
  }
  if (!exists(zip) || (is_regular_file(zip) && wasPackedHere(zip))) return;
  throw InputError(
      "{}: this is there already, and `tumble pack` did not make it; take another name",
      zip.string());
}

/// A video, a scene or another PDF. Throws InputError for any other file, or a name used twice.
void attach(const fs::path& file, FileTree& handIn, const std::vector<std::string>& others = {}) {
  const std::string place = placeInZip(file, others);
  const std::string content = isReportFile(place) ? readPdf(file) : readAttachment(file);
  if (handIn.try_emplace(place, content).first->second == content) return;
  throw InputError("{}: the zip has another {} already", file.string(), place);
}

bool hasVideoOf(const std::string& scene, const FileTree& handIn) {
  return std::ranges::any_of(handIn, [&](const auto& entry) {
    return isVideoFile(entry.first) && lowerCase(fs::path(entry.first).stem()) == scene;
  });
}

void addVideosIn(const fs::path& folder, FileTree& handIn) {
  if (!is_directory(folder)) throw InputError(folder.string() + ": there is no such folder");
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (isVideoFile(name) && !isDebris(name)) attach(entry.path(), handIn);
  }
}

/// A video that cannot be made is a gap, and must not keep a student from handing in the rest.
void supplyVideo(const fs::path& scene, const Marker& marker, const Build& build, FileTree& handIn,
                 std::vector<std::string>& gaps) {
  const std::string name = scene.stem().string() + ".mp4";
  try {
    const ScratchFolder scratch;
    const auto playback = openScene(TomlTable::readFile(scene));
    Progress progress;
    film(*playback, marker, build, scratch.path() / name, progress);
    attach(scratch.path() / name, handIn);
    if (playback->failure().empty()) return;
    gaps.push_back(fmt::format("the end of {}: {}", name, playback->failure()));
  } catch (const std::runtime_error& error) {
    gaps.push_back(fmt::format("the video {}: {}{}", name, error.what(),
                               contains(error.what(), "doctor") ? "" : "; see `tumble doctor`"));
  }
}

/// Returns what the grader finds in the zip. One that the grader cannot read is not written.
Contents writeHandIn(const FileTree& handIn, const fs::path& zip, Assignment assignment) {
  const ScratchFolder scratch;
  const fs::path draft = scratch.path() / "hand-in.zip";
  ArchiveWriter writer(draft);
  writer.add(packLabel, fmt::format("{}, tumble {}\n", assignment.name, tumbleVersion()));
  for (const auto& [path, content] : handIn) writer.add(path, content);
  writer.commit();

  const Submission submission = findSubmissions({draft.string()}, "one").submissions.at(0);
  // What the zip lacks is said below, in other words.
  assignment.asksForReport = assignment.asksForVideos = false;
  Contents contents = readContents(submission, assignment, {}, scratch.path() / "unpacked");
  if (!contents.solution) {
    throw InputError("{} was not written, as the grader could not read it: {}", zip.string(),
                     contents.problem);
  }
  writeFile(zip, readFile(draft));
  return contents;
}

/// Files that do not compile, and the tasks still to write in the parts that are required or begun.
void addGapsInCode(const Result& result, const Assignment& assignment,
                   std::vector<std::string>& gaps) {
  for (const std::string& error : result.compileErrors) {
    gaps.push_back("code that compiles: " + error.substr(0, error.find('\n')));
  }
  for (const Part& part : assignment.parts) {
    if (!part.required && !result.attempts(part.id)) continue;
    std::vector<std::string> tasks;
    for (const CheckResult& check : result.checks) {
      const bool isStub = partOf(check.id) == part.id &&
                          check.status == CheckStatus::NotAttempted && !check.uncompiled;
      if (isStub && std::ranges::count(tasks, check.task) == 0) tasks.push_back(check.task);
    }
    if (!tasks.empty()) gaps.push_back("code for " + join(tasks, ", "));
  }
}

ExitCode runPack(const Arguments& given) {
  requireWritable(given.out);
  requireFreeZipName(given.out);
  const Marker marker(given.assignment, {}, Profile::Check);
  const Assignment& assignment = marker.assignment();
  if (given.codeOnly && (!(given.report + given.videos).empty() || !given.inputs.empty())) {
    throw InputError("--code-only does not go with --report, --videos or --also");
  }
  if (given.report.empty() && assignment.asksForReport && !given.codeOnly) {
    throw InputError("--report is required, unless your course takes --code-only");
  }
  FileTree handIn;
  if (!given.report.empty()) handIn["report.pdf"] = readPdf(given.report);
  if (const fs::path file = sourceFolder() / manifestPath; exists(file)) {
    const KitManifest kit = KitManifest::parse(readFile(file), file);
    handIn[manifestPath] = KitManifest{kit.assignment, kit.revision}.toml();
  }
  for (const std::string& file : given.inputs) attach(file, handIn, given.inputs);
  if (!given.videos.empty()) addVideosIn(given.videos, handIn);
  const Solution solution = chosenSolution(given.solution, assignment);
  for (const auto& [path, content] : solution.files) {
    handIn[fmt::format("student/{}/{}", assignment.name, path)] = content;
  }

  Build build;
  const auto mark = [&](const Solution& code) {
    Progress progress;
    build = marker.builder().build(code, given.jobs, progress);
    return marker.mark(code, build, chosenMarking(given), progress);
  };
  Result result = mark(solution);
  std::vector<std::string> gaps;
  for (const fs::path& scene : requiredScenes(assignment, result)) {
    const std::string name = scene.stem();
    if (given.codeOnly || !assignment.asksForVideos || hasVideoOf(name, handIn)) continue;
    if (given.videos.empty()) {
      supplyVideo(scene, marker, build, handIn, gaps);
    } else {
      gaps.push_back(fmt::format("the video {}.mp4, which is not in {}", name, given.videos));
    }
  }
  const Contents contents = writeHandIn(handIn, given.out, assignment);
  const Solution& found = contents.solution.value();  // NOLINT(bugprone-unchecked-optional-access)
  if (found.files != solution.files) result = mark(found);
  holdIfInDoubt(result, marker.rubric().cap);
  addGapsInCode(result, assignment, gaps);

  fmt::print("{}\nWrote {}. The grader finds in it {} source files{}.\n", nextStepReport(result),
             given.out, found.files.size(),
             (contents.kept.empty() ? "" : ", ") + join(contents.kept, ", "));
  for (const auto& scene : contents.scenes) {
    fmt::print("It finds your scene {}.\n", fs::path(scene.first).filename().string());
    try {
      openScene(TomlTable::parse(scene.second, scene.first, contents.sceneFileSource()));
    } catch (const InputError& error) {
      fmt::print("It cannot open that scene: {}\n", printable(error.what()));
    }
  }
  for (const std::string& note : contents.notes) fmt::print("{}\n", printable(note));
  for (const std::string& gap : gaps) fmt::print("MISSING {}\n", printable(gap));
  if (gaps.empty()) fmt::print("Nothing is missing.\n");
  if (result.status == SubmissionStatus::GraderFault) return GraderBroke;
  const bool clean = std::ranges::none_of(result.checks, [](const CheckResult& check) {
    return check.fellShort() || check.status == CheckStatus::Blocked;
  });
  return clean && gaps.empty() ? Success : FellShort;
}

const bool packRegistered = registerSubcommand(
    {"pack",
     "Make the zip to hand in: the report, the videos and the code",
     {"tumble pack --report report.pdf --out hand-in.zip",
      "tumble pack --report report.pdf --videos my-videos --also my.toml --out hand-in.zip"},
     {solutionOption,
      assignmentOption,
      {"--report", &Arguments::report, "Your report", "PDF"},
      {"--code-only", &Arguments::codeOnly,
       "Leave out the report and the videos, for a platform that takes small files"},
      {"--out", &Arguments::out, "The zip to write", "ZIP", true},
      {"--videos", &Arguments::videos, "Take the videos in this folder (default: render them now)",
       "DIR"},
      {"--also", &Arguments::inputs, "More to hand in: scenes, videos or PDFs", "FILE"},
      jobsOption},
     runPack});

}  // namespace
}  // namespace tumble
