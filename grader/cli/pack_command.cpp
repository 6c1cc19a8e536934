#include <fmt/core.h>

#include <algorithm>

#include "grader/classroom/submissions/file_names.hpp"
#include "grader/classroom/submissions/hand_in.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/videos/videos.hpp"

namespace tumble {
namespace {

void addVideosIn(const fs::path& folder, HandIn& handIn) {
  if (!is_directory(folder)) throw InputError(folder.string() + ": there is no such folder");
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (isVideoFile(name) && !isDebris(name)) handIn.addFile(entry.path());
  }
}

/// A video that cannot be made is a gap, and must not keep a student from handing in the rest.
void supplyVideo(const fs::path& scene, const Marker& marker, const Build& build, HandIn& handIn,
                 std::vector<std::string>& gaps) {
  const std::string name = scene.stem().string() + ".mp4";
  try {
    const ScratchFolder scratch;
    const auto playback = openScene(TomlTable::readFile(scene));
    Progress progress;
    film(*playback, marker, build, scratch.path() / name, progress);
    handIn.addFile(scratch.path() / name);
    if (playback->failure().empty()) return;
    gaps.push_back(fmt::format("the end of {}: {}", name, playback->failure()));
  } catch (const std::runtime_error& error) {
    gaps.push_back(fmt::format("the video {}: {}; see `tumble doctor`", name, error.what()));
  }
}

ExitCode runPack(const Arguments& given) {
  requireWritable(given.out);
  HandIn handIn(given.out, given.report);
  for (const std::string& file : given.inputs) handIn.addFile(file);
  if (!given.videos.empty()) addVideosIn(given.videos, handIn);
  const Marker marker(given.assignment, {}, Profile::Check);
  const Solution solution = chosenSolution(given.solution, marker.assignment());
  handIn.addCode(solution, marker.assignment());

  Build build;
  const auto mark = [&](const Solution& code) {
    Progress progress;
    build = marker.builder().build(code, given.jobs, progress);
    return marker.mark(code, build, chosenMarking(given), progress);
  };
  Result result = mark(solution);
  std::vector<std::string> gaps;
  for (const fs::path& scene : requiredScenes(marker.assignment(), result)) {
    const std::string name = scene.stem();
    if (handIn.hasVideoOf(name)) continue;
    if (given.videos.empty()) {
      supplyVideo(scene, marker, build, handIn, gaps);
    } else {
      gaps.push_back(fmt::format("the video {}.mp4, which is not in {}", name, given.videos));
    }
  }
  const Contents contents = handIn.write(marker.assignment());
  const Solution& found = contents.solution.value();  // NOLINT(bugprone-unchecked-optional-access)
  if (found.files != solution.files) result = mark(found);
  holdIfInDoubt(result, marker.rubric().cap);
  for (const std::string& gap : gapsInCode(result, marker.assignment())) gaps.push_back(gap);

  fmt::print("{}\nWrote {}. The grader finds in it {} source files, {}.\n", nextStepReport(result),
             given.out, found.files.size(), join(contents.kept, ", "));
  for (const auto& scene : contents.scenes) {
    fmt::print("It finds your scene {}.\n", fs::path(scene.first).filename().string());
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
      {"--report", &Arguments::report, "Your report", "PDF", true},
      {"--out", &Arguments::out, "The zip to write", "ZIP", true},
      {"--videos", &Arguments::videos, "Take the videos in this folder (default: render them now)",
       "DIR"},
      {"--also", &Arguments::inputs, "More to hand in: scenes, videos or PDFs", "FILE"},
      jobsOption},
     runPack});

}  // namespace
}  // namespace tumble
