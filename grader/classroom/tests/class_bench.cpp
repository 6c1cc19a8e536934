// Grades a generated Moodle download, and measures how grading scales, resumes and regrades.
//
//   class_bench STUDENTS [KILLS]
//
// With 0 kills it only measures, which takes half as long.
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <random>
#include <set>

#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/classroom/course/course.hpp"
#include "grader/classroom/tests/samples.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/system/files.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using samples::Sample;
using Words = std::vector<std::string>;

/// A comment makes every file unlike anyone else's, as in a real class.
FileTree signedBy(FileTree files, std::size_t student) {
  for (auto& file : files) file.second += fmt::format("// Student {}\n", student);
  return files;
}

/// In turn: an awkward submission, a known mistake and a valid solution.
Sample sampleFor(std::size_t student, const CalibrationSet& set) {
  const std::size_t turn = student / 3;
  if (student % 3 == 0) {
    const FileTree files = signedBy(samples::referenceFiles(), student);
    std::vector<Sample> all = samples::packings(files);
    for (Sample& sample : samples::misbehaviours(files)) all.push_back(std::move(sample));
    return all[turn % all.size()];
  }
  const Solution& solution = student % 3 == 1 ? set.mistakes[turn % set.mistakes.size()].solution
                                              : set.valid[turn % set.valid.size()].solution;
  return {"", samples::cleanUpload(signedBy(solution.files, student))};
}

struct Measured {
  double seconds = 0;
  double cpuSeconds = 0;
  double megabytes = 0;  ///< the peak of the grader's own process
  bool finished = false;
};

double peakMegabytesOf(pid_t id) {
  std::ifstream status(fmt::format("/proc/{}/status", id));
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("VmHWM:")) return std::stod(line.substr(6)) / 1024;
  }
  return 0;
}

class ClassBench {
 public:
  explicit ClassBench(std::size_t students) {
    // A cache of its own, so that each run starts with only the reference in it.
    setenv("TUMBLE_CACHE", at("cache").c_str(), 1);
    const Assignment assignment = Assignment::load(defaultAssignment);
    initCourse(at("course"), assignment);
    writeFile(at("course/course.toml"), fmt::format("schema = 1\nlimits.expanded_megabytes = {}\n",
                                                    samples::expandedMegabytes));
    const CalibrationSet set = CalibrationSet::load(assignment);
    std::vector<Sample> tenth;
    for (std::size_t i = 0; i < students; ++i) {
      class_.push_back(sampleFor(i, set));
      if (i % 10 == 0) tenth.push_back(class_.back());
    }
    samples::writeMoodleDownload(class_, at("all.zip"));
    samples::writeMoodleDownload(tenth, at("tenth.zip"));
    writeFile(at("all.csv"), samples::moodleWorksheet(class_.size()));
    writeFile(at("tenth.csv"), samples::moodleWorksheet(tenth.size()));
    grade({assignment.referenceFolder(), "--out", "warm"});
    for (const auto& entry : fs::directory_iterator(at("cache/built"))) warm_.insert(entry);
  }

  void coolCache() const {
    for (const auto& entry : fs::directory_iterator(at("cache/built"))) {
      if (!warm_.contains(entry)) fs::remove(entry);
    }
  }

  Measured gradeClass(const std::string& name, const std::string& out, int jobs,
                      double killAfter = 1e9) const {
    if (killAfter >= 1e9) fmt::print(stderr, "grading {}.zip into {}\n", name, out);
    return grade(
        {name + ".zip", "--worksheet", name + ".csv", "--out", out, "--jobs", std::to_string(jobs)},
        killAfter);
  }

  /// How many students get the same score, and the same status of each check, by themselves.
  std::size_t countSameAlone() const {
    std::size_t same = 0;
    for (std::size_t i = 0; i < class_.size(); ++i) {
      const std::string id = samples::participantId(i);
      if (i % 10 == 0) fmt::print(stderr, "grading each alone ({} of {})\n", i, class_.size());
      for (const auto& [path, content] : class_[i].uploads)
        writeFile(at("in") / id / path, content);
      grade({"in/" + id, "--out", "alone"});
      const bool agree = verdictIn(at("alone") / id) == verdictIn(at("all") / id);
      if (!agree) fmt::print("participant {} gets another mark alone\n", id);
      same += agree ? 1 : 0;
    }
    return same;
  }

  /// The kills spread over about the length of a whole run. Returns how many hit a live one.
  int gradeWithKills(int kills, double wholeSeconds) const {
    fmt::print(stderr, "grading with {} kills\n", kills);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> moment(0, 2 * wholeSeconds / (kills + 1));
    int hits = 0;
    for (int i = 0; i < kills; ++i)
      hits += gradeClass("all", "killed", 2, moment(random)).finished ? 0 : 1;
    gradeClass("all", "killed", 2);
    return hits;
  }

  bool sameFile(const std::string& name) const {
    return readFile(at("all") / name) == readFile(at("killed") / name);
  }

 private:
  fs::path at(const std::string& path) const { return scratch_.path() / path; }

  static std::string verdictIn(const fs::path& folder) {
    const Result result = resultFromJson(readFile(folder / "result.json"), folder);
    std::string verdict = statusName(result.status) + showPoints(result.score.value_or(-1));
    for (const CheckResult& check : result.checks) verdict += statusName(check.status);
    return verdict;
  }

  Measured grade(Words words, double killAfter = 1e9) const {
    words.insert(words.begin(), {TUMBLE_PROGRAM, "grade", "--course", "course", "--no-videos"});
    const auto start = std::chrono::steady_clock::now();
    Process process({words, scratch_.path()});
    Measured measured;
    std::string output;
    while (!measured.finished && measured.seconds < killAfter) {
      measured.megabytes = std::max(measured.megabytes, peakMegabytesOf(process.id()));
      pollfd watched{process.output(), POLLIN, 0};
      if (poll(&watched, 1, 20) > 0) {
        std::array<char, 4096> buffer{};
        const ssize_t size = read(process.output(), buffer.data(), buffer.size());
        measured.finished = size <= 0;
        if (size > 0) output.append(buffer.data(), static_cast<std::size_t>(size));
      }
      measured.seconds =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
    if (measured.finished && process.wait().exitCode != 0) throw std::runtime_error(output);
    measured.cpuSeconds = process.end().cpuSeconds;
    return measured;
  }

  ScratchFolder scratch_;
  std::vector<Sample> class_;
  std::set<fs::path> warm_;
};

bool measureClass(std::size_t students, int kills) {
  const ClassBench bench(students);
  const Measured tenth = bench.gradeClass("tenth", "tenth", 2);
  bench.coolCache();
  const Measured all = bench.gradeClass("all", "all", 2);
  const Measured again = bench.gradeClass("all", "all", 2);
  for (const auto& [count, run] :
       {std::pair(students, all), std::pair((students + 9) / 10, tenth)}) {
    fmt::print("{} students, two jobs: {:.1f} s, {:.1f} s of CPU time, {:.1f} MB\n", count,
               run.seconds, run.cpuSeconds, run.megabytes);
  }
  fmt::print("CPU time, all over a tenth: {:.2f} (at most 11)\n",
             all.cpuSeconds / tenth.cpuSeconds);
  fmt::print("memory, all over a tenth: {:.2f} (under 1.5)\n", all.megabytes / tenth.megabytes);
  fmt::print("cores kept busy by two jobs: {:.2f} (at least 1.7)\n", all.cpuSeconds / all.seconds);
  fmt::print("regrade: {:.2f} s, {:.2f}% of the first run (under 2%)\n", again.seconds,
             100 * again.seconds / all.seconds);
  std::fflush(stdout);
  if (kills == 0) return true;

  const std::size_t same = bench.countSameAlone();
  fmt::print("same mark as alone: {} of {}\n", same, students);
  bench.coolCache();
  const int hits = bench.gradeWithKills(kills, all.seconds);
  const bool resumed = bench.sameFile("grades.csv") && bench.sameFile("worksheet.csv");
  fmt::print("killed {} times and resumed: {} gradebook\n", hits, resumed ? "the same" : "ANOTHER");
  return same == students && resumed;
}

}  // namespace
}  // namespace tumble

int main(int count, char** words) {
  const long students = count > 1 ? std::strtol(words[1], nullptr, 10) : 0;
  const long kills = count > 2 ? std::strtol(words[2], nullptr, 10) : 20;
  if (students < 1 || kills < 0 || count > 3) {
    std::fputs("usage: class_bench STUDENTS [KILLS]\n", stderr);
    return 2;
  }
  try {
    return tumble::measureClass(static_cast<std::size_t>(students), static_cast<int>(kills)) ? 0
                                                                                             : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "class_bench: %s\n", error.what());
    return 3;
  }
}
