// Includes point one way, as docs/contributing.md draws it.
#include <gmock/gmock.h>

#include <regex>

#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Each may include only those before it, and itself.
const std::vector<std::string> graderLayers{"system", "engine", "classroom", "authoring", "cli"};
const std::vector<std::string> engineFolders{"worker", "assignment", "scenes", "compile",
                                             "checks", "findings",   "marks",  "videos"};
const std::vector<std::string> graphicsFolders{"gl", "passes", "video", "window"};

bool pointsDown(const std::vector<std::string>& order, const std::string& from,
                const std::string& to) {
  const auto last = std::ranges::find(order, from);
  return last != order.end() && std::find(order.begin(), last + 1, to) <= last;
}

bool isAssignment(const std::string& folder) {
  return exists(sourceFolder() / "grader" / folder / "assignment.toml");
}

bool mayInclude(const std::string& file, const std::string& header) {
  const std::vector<std::string> from = split(file, '/');
  const std::vector<std::string> to = split(header, '/');
  if (isAssignment(to[1])) return from[1] == to[1];
  if (to[0] == "base") {
    return from[1] != "graphics" || to[1] != "graphics" ||
           pointsDown(graphicsFolders, from[2], to[2]);
  }
  if (from[0] == "base") return false;
  if (from[1] == "engine" && to[1] == "engine") return pointsDown(engineFolders, from[2], to[2]);
  return pointsDown(graderLayers, isAssignment(from[1]) ? "engine" : from[1], to[1]);
}

TEST(Layers, TheRuleRefusesWhatPointsUpOrAcross) {
  EXPECT_TRUE(mayInclude("grader/cli/a.cpp", "grader/engine/marks/b.hpp"));
  EXPECT_FALSE(mayInclude("grader/engine/marks/a.cpp", "grader/cli/b.hpp"));
  EXPECT_FALSE(mayInclude("grader/engine/worker/a.cpp", "grader/engine/marks/b.hpp"));
  EXPECT_FALSE(mayInclude("grader/ik/a.cpp", "grader/classroom/course/b.hpp"));
  EXPECT_FALSE(mayInclude("grader/engine/marks/a.cpp", "base/ik/b.hpp"));
  EXPECT_FALSE(mayInclude("base/link/a.cpp", "grader/system/b.hpp"));
  EXPECT_FALSE(mayInclude("grader/cli/a.cpp", "grader/marking/forwarded.hpp"));
}

TEST(Layers, EveryIncludePointsDown) {
  const std::regex include(R"re(#include "((base|grader)/[^"]+)")re");
  int seen = 0;
  for (const char* top : {"base", "grader"}) {
    for (const auto& entry : fs::recursive_directory_iterator(sourceFolder() / top)) {
      const std::string file = entry.path().lexically_relative(sourceFolder());
      // A test may use what it needs, and the skeleton is an assignment of its own.
      if (!file.ends_with("pp") || contains(file, "/tests/") || contains(file, "/skeleton/"))
        continue;
      for (const std::string& line : split(readFile(entry), '\n')) {
        std::smatch found;
        if (!line.starts_with('#') || !std::regex_match(line, found, include)) continue;
        EXPECT_TRUE(mayInclude(file, found[1])) << file << " includes " << found[1];
        ++seen;
      }
    }
  }
  EXPECT_GT(seen, 500);
}

}  // namespace
}  // namespace tumble
