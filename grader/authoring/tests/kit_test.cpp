#include <algorithm>
#include <unordered_set>

#include "grader/engine/compile/solution.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Passages = std::unordered_set<std::string>;

FileTree everyFileBelow(const fs::path& root, const std::vector<std::string>& folders = {""}) {
  FileTree files;
  for (const std::string& folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(root / folder)) {
      if (!entry.is_regular_file()) continue;
      files[entry.path().lexically_relative(root)] = readFile(entry.path());
    }
  }
  return files;
}

/// Told from the path alone, and not from the allow-list that is under test.
bool isSecret(const std::string& path) {
  return path.starts_with("reference/") || contains(path, "/hidden/") ||
         contains(path, "/calibration/") || contains(path, "_test.") || contains(path, "/test_") ||
         contains(path, "_bench.") || contains(path, "secret-seed");
}

/// Each two neighbouring lines inside a function, without spaces, if they are too long for chance.
Passages passagesOf(const std::string& text) {
  Passages passages;
  std::string previous;
  for (std::string line : split(text, '\n')) {
    if (!line.starts_with(' ')) line.clear();
    std::erase(line, ' ');
    if (!line.empty() && previous.size() + line.size() >= 60) passages.insert(previous + line);
    previous = line;
  }
  return passages;
}

/// The secret files of which the kit holds a fifth or more. Less is common idiom, such as the way
/// in which every check draws its bodies.
std::vector<std::string> secretsQuotedIn(const FileTree& kit) {
  Passages published;
  for (const auto& file : kit) published.merge(passagesOf(file.second));
  std::vector<std::string> quoted;
  for (const auto& [path, text] : everyFileBelow(sourceFolder(), {"base", "grader", "reference"})) {
    if (!isSecret(path)) continue;
    const Passages secret = passagesOf(text);
    const auto shared = static_cast<std::size_t>(
        std::ranges::count_if(secret, [&](const auto& p) { return published.contains(p); }));
    if (shared > 0 && 5 * shared >= secret.size()) quoted.push_back(path);
  }
  return quoted;
}

class Starter : public ProgramTest {
 protected:
  FileTree kit(std::vector<std::string> words = {}) const {
    words.insert(words.begin(), {"starter", "--out", "kit"});
    EXPECT_THAT(tumble(words), endsWith(0, "Wrote a kit"));
    return everyFileBelow(at("kit"));
  }

  void edit(const fs::path& file, const std::string& from, const std::string& to) const {
    std::string text = readFile(at(file));
    writeFile(at(file), text.replace(text.find(from), from.size(), to));
  }

  /// Lays Tumble out as it is installed, with a source that a test may change.
  void useOwnCopy() {
    fs::create_directories(at("usr/lib"));
    fs::create_directory_symlink(libraryFolder(), at("usr/lib/tumble"));
    fs::create_directories(at("usr/bin"));
    fs::copy_file(program, at("usr/bin/tumble"));
    program = at("usr/bin/tumble");
    for (const auto& [path, text] :
         everyFileBelow(sourceFolder(), {"base", "docs", "grader", "student"})) {
      writeFile(at("usr/share/tumble") / path, text);
    }
  }
};

TEST_F(Starter, HoldsNoSecretByNameOrByContent) {
  ASSERT_EQ(tumble({"init", "course"}).exitCode, 0);
  const std::string seed = trimmed(readFile(at("course/secret-seed")));
  const FileTree files = kit({"--course", "course"});
  for (const auto& [path, text] : files) {
    EXPECT_FALSE(isSecret(path) || contains(text, seed)) << path;
    EXPECT_FALSE(isUnit(path) && contains(text, "\"joints.solve.loop\"")) << path;
  }
  EXPECT_THAT(secretsQuotedIn(files), IsEmpty());
}

TEST_F(Starter, ALeakUnderAnotherNameWouldBeFound) {
  const std::string path = "reference/rigid-bodies/response.cpp";
  EXPECT_THAT(secretsQuotedIn({{"base/notes.txt", readFile(sourceFolder() / path)}}),
              ::testing::Contains(path));
}

TEST_F(Starter, HoldsEveryFileThatItsSourceIncludes) {
  const FileTree files = kit();
  for (const auto& [path, text] : files) {
    if (!isSolutionFile(path)) continue;
    for (const std::string& line : split(text, '\n')) {
      if (!line.starts_with("#include \"") || contains(line, "\"generated/")) continue;
      EXPECT_TRUE(files.contains(split(line, '"').at(1))) << path << ": " << line;
    }
  }
  EXPECT_NE(status(at("kit/scripts/setup")).permissions() & fs::perms::owner_exec, fs::perms::none);
  EXPECT_THAT(files.at("cmake/kit.cmake"), HasSubstr("base.inertia.box"));
  EXPECT_THAT(files.at("cmake/kit.cmake"), Not(HasSubstr("joints.solve.loop")));
}

TEST_F(Starter, TheHandoutsOwnNumbersAreTheRubrics) {
  ASSERT_EQ(tumble({"init", "course"}).exitCode, 0);
  edit("course/rigid-bodies/settings.toml", "# add_parts", "add_parts");
  const std::string filled = kit({"--course", "course"}).at("docs/handouts/rigid-bodies.md");
  for (std::string line : split(readFile(sourceFolder() / "docs/handouts/rigid-bodies.md"), '\n')) {
    if (line.starts_with("###")) continue;
    for (std::size_t tag = 0; (tag = line.find("<!--")) != std::string::npos;) {
      line.erase(tag, line.find("-->") + 3 - tag);
    }
    EXPECT_TRUE(contains(filled, line)) << "a number is stale, or a link is dead: " << line;
  }
}

TEST_F(Starter, TheHandoutFollowsTheCoursesRubricAndNeedsNoNetwork) {
  ASSERT_EQ(tumble({"init", "course"}).exitCode, 0);
  edit("course/rigid-bodies/rubric.toml", "box\" = 3", "box\" = 7.5 # private remark");
  const FileTree files = kit({"--course", "course"});
  const std::string& page = files.at("docs/handouts/rigid-bodies.html");
  EXPECT_THAT(page, HasSubstr("<td>64.5</td>"));
  EXPECT_THAT(page, HasSubstr("<strong>10.5 points</strong>, in <code>shape.cpp</code>"));
  EXPECT_THAT(page, HasSubstr("href=\"../students.html\""));
  EXPECT_THAT(page, Not(HasSubstr("://")));
  EXPECT_TRUE(files.contains("docs/katex/fonts/KaTeX_Main-Regular.woff2"));
  EXPECT_THAT(files.at("grader/rigid-bodies/rubric.toml"), HasSubstr("box\" = 7.5\n"));
}

TEST_F(Starter, RefusesAHiddenCheckThatIsListedAsVisible) {
  ASSERT_EQ(tumble({"init", "course"}).exitCode, 0);
  edit("course/rigid-bodies/rubric.toml", "[hidden]", "");
  EXPECT_THAT(tumble({"starter", "--course", "course", "--out", "kit"}),
              endsWith(2, "List it under [hidden]."));
  EXPECT_FALSE(exists(at("kit")));
}

TEST_F(Starter, LeavesAFolderThatIsInUseAlone) {
  writeFile(at("kit/README.md"), "mine");
  EXPECT_THAT(tumble({"starter", "--out", "kit"}), endsWith(2, "kit: this is there already"));
  EXPECT_EQ(everyFileBelow(at("kit")), (FileTree{{"README.md", "mine"}}));
}

TEST_F(Starter, AnInstalledCopyTakesNoStrayFileAndNoSolvedStub) {
  useOwnCopy();
  const fs::path data = at("usr/share/tumble");
  writeFile(data / "student/rigid-bodies/my_attempt.cpp", "");
  writeFile(data / "grader/classroom/course/secret-seed", "1");
  fs::create_symlink("../hidden/hidden_checks.cpp", data / "grader/rigid-bodies/checks/more.cpp");
  for (const auto& file : kit()) {
    EXPECT_THAT(file.first, Not(::testing::ContainsRegex("my_attempt|secret-seed|more.cpp")));
  }
  writeFile(data / "student/rigid-bodies/shape.cpp", "// solved");
  EXPECT_THAT(tumble({"starter", "--out", "second"}), endsWith(2, "this stub is filled in"));
}

}  // namespace
}  // namespace tumble
