#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/classroom/submissions/hand_in.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/terminal.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/files.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::vector<fs::path> videosIn(const fs::path& folder) {
  if (!is_directory(folder)) throw InputError(folder.string() + ": there is no such folder");
  std::vector<fs::path> videos;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (isVideoFile(name) && !isDebris(name)) videos.push_back(entry.path());
  }
  return videos;
}

class PackCommand : public Subcommand {
 public:
  Manual manual() override {
    return {
        "pack",
        "Make the zip to hand in: the report, the videos and the code",
        {"tumble pack --report report.pdf --out hand-in.zip",
         "tumble pack --report report.pdf --videos my-videos --also my.toml --out hand-in.zip"},
        {solutionOption(solution_),
         assignmentOption(assignment_),
         {"--report", &report_, "Your report", "PDF", true},
         {"--out", &out_, "The zip to write", "ZIP", true},
         {"--videos", &videos_, "Take the videos in this folder (default: render them now)", "DIR"},
         {"--also", &extras_, "More to hand in: scenes, videos or PDFs", "FILE"},
         jobsOption(jobs_)}};
  }

  ExitCode run() override {
    requireWritable(out_);
    HandIn handIn(out_, report_);
    for (const std::string& file : extras_) handIn.addFile(file);
    if (!videos_.empty()) {
      for (const fs::path& file : videosIn(videos_)) handIn.addFile(file);
    }
    const Marker marker(assignment_, {}, Profile::Check);
    const Solution solution = chosenSolution(solution_, marker.assignment());
    handIn.addCode(solution, marker.assignment());

    Result result = mark(marker, solution);
    for (const fs::path& scene : requiredScenes(marker.assignment(), result)) {
      if (!handIn.hasVideoOf(scene.stem())) supplyVideo(scene, marker, handIn);
    }
    const Contents contents = handIn.write(marker.assignment());
    const Solution& found =
        contents.solution.value();  // NOLINT(bugprone-unchecked-optional-access)
    if (found.files != solution.files) result = mark(marker, found);
    for (const std::string& gap : gapsInCode(result, marker.assignment())) gaps_.push_back(gap);
    return conclude(result, contents, found.files.size());
  }

 private:
  Result mark(const Marker& marker, const Solution& solution) {
    Progress progress;
    MarkingOptions options{.jobs = jobs_};
    if (assignment_ != defaultAssignment) options.replayFlags += " --assignment " + assignment_;
    if (!solution_.empty()) options.replayFlags += " --solution " + shellWord(solution_);
    build_ = marker.builder().build(solution, jobs_, progress);
    Result result = marker.mark(solution, build_, options, progress);
    holdIfInDoubt(result, marker.rubric().cap);
    return result;
  }

  /// A video that cannot be made is a gap, and must not keep a student from handing in the rest.
  void supplyVideo(const fs::path& scene, const Marker& marker, HandIn& handIn) {
    const std::string name = scene.stem().string() + ".mp4";
    if (!videos_.empty()) {
      gaps_.push_back(fmt::format("the video {}, which is not in {}", name, videos_));
      return;
    }
    try {
      const ScratchFolder scratch;
      const auto playback = openScene(TomlTable::readFile(scene));
      Progress progress;
      film(*playback, marker, build_, scratch.path() / name, progress);
      handIn.addFile(scratch.path() / name);
      if (playback->failure().empty()) return;
      gaps_.push_back(fmt::format("the end of {}: {}", name, playback->failure()));
    } catch (const std::runtime_error& error) {
      gaps_.push_back(fmt::format("the video {}: {}; see `tumble doctor`", name, error.what()));
    }
  }

  ExitCode conclude(const Result& result, const Contents& contents, std::size_t sources) const {
    fmt::print("{}\nWrote {}. The grader finds in it {} source files, {}.\n",
               nextStepReport(result, wantsColour()), out_, sources, join(contents.kept, ", "));
    for (const auto& scene : contents.scenes) {
      fmt::print("It finds your scene {}.\n", fs::path(scene.first).filename().string());
    }
    for (const std::string& note : contents.notes) fmt::print("{}\n", printable(note));
    for (const std::string& gap : gaps_) fmt::print("MISSING {}\n", printable(gap));
    if (gaps_.empty()) fmt::print("Nothing is missing.\n");
    if (result.status == SubmissionStatus::GraderFault) return GraderBroke;
    const bool clean = std::ranges::none_of(result.checks, [](const CheckResult& check) {
      return check.fellShort() || check.status == CheckStatus::Blocked;
    });
    return clean && gaps_.empty() ? Success : FellShort;
  }

  std::string solution_;
  std::string assignment_ = defaultAssignment;
  std::string report_;
  std::string out_;
  std::string videos_;
  std::vector<std::string> extras_;
  int jobs_ = coreCount();

  Build build_;
  std::vector<std::string> gaps_;
};

const bool packRegistered = registerSubcommand<PackCommand>();

}  // namespace
}  // namespace tumble
