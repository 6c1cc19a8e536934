// What a student is told of a file that does not compile.
#include "grader/engine/compile/first_error.hpp"

#include "grader/engine/marks/result_json.hpp"
#include "grader/engine/tests/specimens.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string errorIn(const std::string& source, const std::string& output) {
  return firstCompileError(output, {{"a.cpp", source}}).message;
}

TEST(FirstError, TheCaretCountsLettersAndNotBytesOrIndent) {
  EXPECT_EQ(errorIn("\n\t/* ω */\tx = y;\r\n", "./a.cpp:2:15: fatal error: no y\n"),
            "a.cpp:2:14: error: no y\n"
            "    2 | /* ω */ x = y;\n"
            "      |             ^");
}

TEST(FirstError, ALongLineIsCutAboutTheCaret) {
  const std::string line = std::string(500, 'a') + "!" + std::string(500, 'b');
  const Words lines = split(errorIn(line, "a.cpp:1:501: error: what\n"), '\n');
  EXPECT_LT(lines.at(1).size(), 220U);
  // The ellipsis before the caret is one letter of three bytes.
  EXPECT_EQ(lines.at(1).find('!'), lines.at(2).find('^') + 2);
}

TEST(FirstError, APlaceWithoutAColumnOrBeyondTheTextIsStillShown) {
  EXPECT_EQ(errorIn("  x\n", "a.cpp:1: error: what\n"), "a.cpp:1: error: what\n    1 | x");
  EXPECT_EQ(withoutCaret(errorIn("x\n", "a.cpp:7:9: error: what\n")),
            "a.cpp:7:1: error: what\n    7 | ");
}

TEST(FirstError, ApplesLinkerNamesTheSymbolOnALineOfItsOwn) {
  EXPECT_EQ(firstLinkError("Undefined symbols for architecture arm64:\n"
                           "  \"spin(double)\", referenced from:\n      turn() in a.o\n"
                           "ld: symbol(s) not found for architecture arm64\n"),
            "link error: undefined symbol: spin(double)");
}

TEST(FirstError, ASemicolonIsMissedWhereItBelongs) {
  EXPECT_EQ(errorIn("  int x = 1  // one\n\n  return x;\n",
                    "a.cpp:3:3: error: expected ‘,’ or ‘;’ before ‘return’\n"),
            "a.cpp:1:12: error: expected ‘,’ or ‘;’ before ‘return’\n"
            "    1 | int x = 1  // one\n"
            "      |          ^");
}

TEST(FirstError, AMisspeltNameIsShownAndOnlyWrittenWorkDoesNotCompile) {
  Solution solution = referenceFor({"base"});
  std::string& source = solution.files.at("impulse.cpp");
  source = withReplaced(source, "body.velocity += body.inverseMass() * impulse;",
                        "const Vec3 want = impulse; body.velocity += Mat3::Identity() * wnat;");
  const Result result = resultFromJson(toJson(markOf(solution)), "result.json");
  ASSERT_EQ(result.compileErrors.size(), 1U);
  const Words lines = split(result.compileErrors[0], '\n');
  EXPECT_THAT(lines.at(0), testing::ContainsRegex(
                               "^impulse.cpp:11:66: error: .*(wnat.*declared|declared.*wnat)"));
  EXPECT_EQ(lines.at(1).find("wnat"), lines.at(2).find('^'));
  for (const CheckResult& check : result.checks) {
    EXPECT_EQ(check.uncompiled, check.task == "base.impulse") << check.id;
  }
}

}  // namespace
}  // namespace tumble
