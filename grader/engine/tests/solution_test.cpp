#include "grader/engine/compile/solution.hpp"

#include <gmock/gmock.h>

#include "base/input/input_error.hpp"
#include "grader/engine/assignment/rubric.hpp"
#include "grader/engine/compile/includes.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

const std::string stubSource =
    "Mat3 moment(const Shape& shape) { notAttempted(\"base.inertia\"); }";

std::optional<Solution> foundIn(const FileTree& tree, bool preferWork = false) {
  return findSolution(tree, Assignment::load(defaultAssignment), preferWork);
}

TEST(FindSolution, TheFolderNamedAfterTheAssignmentWinsAndTheKitIsNoSolution) {
  const auto solution = foundIn({{"kit/base/rigid-bodies/hooks.hpp", ""},
                                 {"kit/base/rigid-bodies/shape.cpp", "a"},
                                 {"kit/reference/advanced/shape.cpp", "b"},
                                 {"kit/reference/advanced/points.cpp", "b"},
                                 {"kit/reference/rigid-bodies/shape.cpp", "c"}});
  EXPECT_EQ(solution.value().folder, "kit/reference/rigid-bodies");
  EXPECT_THAT(solution->notes, testing::ElementsAre(testing::HasSubstr("kit/reference/advanced")));
}

TEST(FindSolution, InASubmissionWorkBeatsUntouchedStubs) {
  const FileTree tree{{"student/rigid-bodies/shape.cpp", stubSource},
                      {"student/rigid-bodies/points.cpp", stubSource},
                      {"student/rigid-bodies/step.cpp", ""},
                      {"final/shape.cpp", "// notAttempted(\"x\");"},
                      {"final/step.cpp", ""}};
  EXPECT_EQ(foundIn(tree, true).value().folder, "final");
}

TEST(FindSolution, SubfoldersBelongToItUnlessTheyAreSpareCopies) {
  const auto solution = foundIn({{"shape.cpp", "a"},
                                 {"points.cpp", "a"},
                                 {"extra/mine.cpp", "namespace tumble {}"},
                                 {"old/shape.cpp", "b"}});
  EXPECT_THAT(solution.value().files,
              testing::ElementsAre(testing::Key("extra/mine.cpp"), testing::Key("points.cpp"),
                                   testing::Key("shape.cpp")));
  EXPECT_FALSE(foundIn({{"main.cpp", "int main() {}"}}));
}

TEST(Includes, AreRespeltAndOnlyWhatIsIncludedComesAlong) {
  const FileTree files{{"a.cpp",
                        "\xEF\xBB\xBF#include \"Sub\\Help.H\"\r\n # include "
                        "\"../../Base/Rigid-Bodies/Hooks.hpp\"\n#include <vector>\n"},
                       {"sub/help.h", "#include \"../a.cpp\""},
                       {"other.h", ""}};
  const FileTree sources = sourcesFor("a.cpp", files, Assignment::load(defaultAssignment));
  EXPECT_EQ(sources.size(), 2U);
  EXPECT_EQ(sources.at("a.cpp"),
            "#include \"sub/help.h\"\r\n # include \"cstddef\"\n#include <vector>\n");
}

TEST(Includes, Utf16IsConverted) {
  const FileTree files{{"a.cpp", std::string("\xFF\xFEi\0n\0t\0", 8)}};
  EXPECT_EQ(sourcesFor("a.cpp", files, Assignment::load(defaultAssignment)).at("a.cpp"), "int\n");
}

TEST(RubricFile, AFaultGivesItsLine) {
  const ScratchFolder folder;
  const auto errorIn = [&](const std::string& text) -> std::string {
    writeFile(folder.path() / "rubric.toml", text);
    try {
      Rubric::read(folder.path() / "rubric.toml", Assignment::load(defaultAssignment),
                   {"base.inertia.box"});
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_EQ(errorIn("[visible]\n\"base.inertia.box\" = 2.5"), "");
  EXPECT_THAT(errorIn("[visible]\n\"base.inertia.bx\" = 3"),
              testing::HasSubstr("rubric.toml:2: unknown check 'base.inertia.bx'"));
  EXPECT_THAT(errorIn("[visible]\n\"base.inertia.box\" = -1"),
              testing::HasSubstr("rubric.toml:2: 'base.inertia.box' must be zero or more"));
  EXPECT_THAT(errorIn("[limits]\nmegabytes = 1"),
              testing::HasSubstr("rubric.toml:2: 'megabytes' must be"));
}

}  // namespace
}  // namespace tumble
