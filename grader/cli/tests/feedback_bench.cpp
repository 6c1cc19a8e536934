// What it costs to compile, check and render the reference, beside the usual way of autograding.
//
//   build/tests/feedback_bench [--no-videos] [COMPILER...]
//   build/tests/feedback_bench --against PROGRAM   a save, beside another build of `tumble`
//   build/tests/feedback_bench --cost-against PROGRAM   a submission and its videos, likewise
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <utility>

#include "grader/engine/compile/solution.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/process.hpp"

namespace tumble {
namespace {

const std::string binaries = TUMBLE_BINARY_FOLDER;

/// A light, a middling and a heavy one.
constexpr std::array savedFiles{"points.cpp", "response.cpp", "joint_solve.cpp"};

struct Slip {
  std::string file;
  std::string before;
  std::string after;
};

/// One in each of those files: a slip that the first probe explains, one that sends it through
/// them all, and one that shows in scenes.
const std::array<Slip, 3> slips{
    {{"points.cpp", "body.angularVelocity.cross(arm)", "arm.cross(body.angularVelocity)"},
     {"response.cpp", "std::min(a.restitution, b.restitution)",
      "(a.restitution + b.restitution) / 2"},
     {"joint_solve.cpp", "-beta / dt", "-beta"}}};

struct Cost {
  double wall = 0;
  double cpu = 0;
  double megabytes = 0;  ///< of the largest process
};

Cost costOf(const std::vector<Command>& commands, int exitCode = 0) {
  Cost cost;
  const auto start = std::chrono::steady_clock::now();
  for (const Command& command : commands) {
    const Finished done = run(command);
    if (done.exitCode != exitCode)
      throw std::runtime_error(command.words[0] + " failed:\n" + done.output);
    cost.cpu += done.cpuSeconds;
    cost.megabytes = std::max(cost.megabytes, done.peakMegabytes);
  }
  cost.wall = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return cost;
}

Cost shown(const std::string& name, const Cost& cost) {
  fmt::print("  {:<44}{:>8.2f}{:>8.2f}{:>8.0f}\n", name, cost.wall, cost.cpu, cost.megabytes);
  std::fflush(stdout);
  return cost;
}

/// A copy of the reference whose files can be made new to any cache.
class Copy {
 public:
  Copy() {
    // A course has that part only if it asks, and the first release lacks it.
    std::erase_if(files_, [](const auto& file) {
      return file.second.find("level_hooks.hpp") != std::string::npos;
    });
    for (const auto& file : files_) save(file.first);
  }

  const fs::path& folder() const { return scratch_.path(); }

  void save(const std::string& file) {
    writeFile(folder() / file, fmt::format("{}// save {}\n", files_.at(file), ++saves_));
  }

  /// With one text of it replaced, until the next save.
  void saveChanged(const Slip& slip) {
    std::string text = files_.at(slip.file);
    text.replace(text.find(slip.before), slip.before.size(), slip.after);
    writeFile(folder() / slip.file, fmt::format("{}// save {}\n", text, ++saves_));
  }

  void saveAll() {
    for (const auto& file : files_) save(file.first);
  }

  /// The median, by the clock, over three saves of each of `savedFiles`.
  Cost afterOneSave(const std::vector<Command>& commands) {
    std::vector<Cost> costs;
    for (int round = 0; round < 3; ++round) {
      for (const char* file : savedFiles) {
        save(file);
        costs.push_back(costOf(commands));
      }
    }
    std::sort(costs.begin(), costs.end(),
              [](const Cost& a, const Cost& b) { return a.wall < b.wall; });
    return costs[costs.size() / 2];
  }

 private:
  FileTree files_ = readSourceTree(sourceFolder() / "reference" / defaultAssignment);
  ScratchFolder scratch_;
  int saves_ = 0;
};

void compare(const std::string& compiler, bool videos) {
  const ScratchFolder cache;
  setenv("TUMBLE_CACHE", cache.path().c_str(), 1);
  setenv("TUMBLE_CXX", compiler.c_str(), 1);
  fmt::print("{:<46}{:>8}{:>8}{:>8}\n", compiler, "wall s", "CPU s", "peak MB");

  Copy ours;
  const Command check{{binaries + "/bin/tumble", "check", "--solution", ours.folder()}};
  shown("first use: the precompiled header as well", costOf({check}));
  shown("checks alone", costOf({check}));
  ours.saveAll();
  const Cost submission = shown("a new submission", costOf({check}));
  const Cost save = shown("one file saved", ours.afterOneSave({check}));
  if (videos) {
    shown("the seven required videos",
          costOf({{{check.words[0], "render", "--solution", ours.folder(), "--out",
                    cache.path() / "videos"}}}));
  }

  Copy theirs;
  const fs::path build = cache.path() / "usual";
  fs::copy_file(sourceFolder() / "grader/cli/tests/usual_way/CMakeLists.txt",
                theirs.folder() / "CMakeLists.txt");
  costOf({{{"cmake", "-G", "Ninja", "-S", theirs.folder(), "-B", build,
            "-DTUMBLE_BUILD=" + binaries, "-DCMAKE_CXX_COMPILER=" + compiler}}});
  const std::vector<Command> usual{{{"ninja", "-C", build, "-j", std::to_string(coreCount())}},
                                   {{build / "checks"}}};
  const Cost usualSubmission = shown("the usual way: a new submission", costOf(usual));
  const Cost usualSave = shown("the usual way: one file saved", theirs.afterOneSave(usual));
  fmt::print("  A save is {:.1f} times as fast. A submission takes {:.0f}% of the CPU time.\n\n",
             usualSave.wall / save.wall, 100 * submission.cpu / usualSubmission.cpu);
}

/// The two programs take turns at each save, so that the machine's moods fall on both.
void compareSaves(const std::string& other) {
  const ScratchFolder cache;
  setenv("TUMBLE_CACHE", cache.path().c_str(), 1);
  Copy copy;
  const std::array programs{binaries + "/bin/tumble", other};
  using Seconds = std::array<std::vector<double>, 2>;
  Seconds right;
  std::array<Seconds, slips.size()> wrong;
  for (std::size_t save = 0; save < 11 * slips.size(); ++save) {
    const auto time = [&](Seconds& seconds, int exitCode) {
      for (std::size_t i = 0; i < programs.size(); ++i) {
        const Cost cost =
            costOf({{{programs.at(i), "check", "--solution", copy.folder()}}}, exitCode);
        if (save >= slips.size()) seconds.at(i).push_back(cost.wall);
      }
    };
    const Slip& slip = slips.at(save % slips.size());
    copy.saveChanged(slip);
    time(wrong.at(save % slips.size()), 1);
    copy.save(slip.file);
    time(right, 0);
  }
  const auto median = [](std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return seconds.at(seconds.size() / 2);
  };
  const auto print = [&](const std::string& name, const Seconds& seconds) {
    fmt::print("{:<28}{:>8.2f}{:>8.2f}{:>28.2f}\n", name, median(seconds[0]), median(seconds[1]),
               median(seconds[0]) / median(right[1]));
  };
  fmt::print("{:<28}{:>8}{:>8}{:>28}\n", "A save, in seconds", "this", "other",
             "this / other's right save");
  print("right", right);
  for (std::size_t i = 0; i < slips.size(); ++i)
    print("a slip in " + slips.at(i).file, wrong.at(i));
}

/// What one student costs a class. The programs take turns here too.
void compareSubmissions(const std::string& other) {
  const ScratchFolder cache;
  setenv("TUMBLE_CACHE", cache.path().c_str(), 1);
  Copy copy;
  const std::array programs{binaries + "/bin/tumble", other};
  for (const std::string& program : programs)
    costOf({{{program, "check", "--solution", copy.folder()}}});
  constexpr int rounds = 3;
  std::array<double, 2> marking{}, videos{};
  for (int round = 0; round < rounds; ++round) {
    copy.saveAll();
    for (std::size_t i = 0; i < programs.size(); ++i) {
      marking.at(i) +=
          costOf({{{programs.at(i), "check", "--solution", copy.folder()}}}).cpu / rounds;
      videos.at(i) += costOf({{{programs.at(i), "render", "--solution", copy.folder(), "--out",
                                cache.path() / "videos"}}})
                          .cpu /
                      rounds;
    }
  }
  fmt::print("{:<28}{:>8}{:>8}{:>8}\n", "CPU seconds", "this", "other", "ratio");
  for (const auto& [name, cpu] :
       {std::pair("a new submission", marking), std::pair("its seven videos", videos)}) {
    fmt::print("{:<28}{:>8.2f}{:>8.2f}{:>8.2f}\n", name, cpu[0], cpu[1], cpu[0] / cpu[1]);
  }
}

}  // namespace
}  // namespace tumble

int main(int count, char** words) {
  try {
    std::vector<std::string> compilers(words + 1, words + count);
    if (compilers.size() == 2 && compilers[0] == "--against") {
      tumble::compareSaves(compilers[1]);
      return 0;
    }
    if (compilers.size() == 2 && compilers[0] == "--cost-against") {
      tumble::compareSubmissions(compilers[1]);
      return 0;
    }
    bool videos = std::erase(compilers, "--no-videos") == 0;
    if (compilers.empty()) compilers = {"clang++", "g++"};
    for (const std::string& compiler : compilers)
      tumble::compare(compiler, std::exchange(videos, false));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
