#include <gtest/gtest.h>

#include <csignal>

#include "base/input/encoding.hpp"
#include "grader/system/files.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/process.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

TEST(Text, PrintableKeepsUnicodeAndReplacesTheRest) {
  EXPECT_EQ(printable("ω 日本 🎱\r\n"), "ω 日本 🎱\n");
  EXPECT_EQ(printable("\x1b[2J\xff\xed\xa0\x80"), "\uFFFD[2J\uFFFD\uFFFD\uFFFD\uFFFD");
  EXPECT_EQ(shortened("aωb", 2), "a…");
}

TEST(Text, IsReadHoweverItWasSaved) {
  EXPECT_EQ(inUtf8("\xEF\xBB\xBFé", "CP1252"), "é");
  EXPECT_EQ(inUtf8("caf\xE9", "CP1252"), "café");
  EXPECT_EQ(inUtf8("Á\xE9", "CP1252"), "Á\uFFFD");
  EXPECT_EQ(inUtf8("ω // caf\xE9"), "ω // caf\xE9");
  EXPECT_EQ(inUtf8(std::string("\xFE\xFF\0x\xDC\0\0y", 8)), "x\uFFFDy");
}

TEST(Text, StaysTextInASpreadsheetAndInAShell) {
  EXPECT_EQ(csvField("ball"), "ball");
  EXPECT_EQ(csvField("=SUM(1,\"2\")"), "\"'=SUM(1,\"\"2\"\")\"");
  const std::string awkward = "it's $(echo no) `here`;\n*";
  EXPECT_EQ(run({{"sh", "-c", "printf %s " + shellWord(awkward)}}).output, awkward);
}

TEST(Files, AFileThatIsNotCommittedLeavesNothing) {
  const ScratchFolder folder;
  {
    const PendingFile pending(folder.path() / "result");
    writeFile(pending.path(), "half");
  }
  EXPECT_TRUE(fs::is_empty(folder.path()));
  EXPECT_THROW(writeFile("/dev/full", "x"), std::runtime_error);
}

TEST(Processes, ReportHowTheyEnded) {
  EXPECT_EQ(run({{"sh", "-c", "exit 4"}}).exitCode, 4);
  EXPECT_EQ(run({{"sleep", "999"}}, 0.1).signal, SIGALRM);
  EXPECT_THROW(run({{"no-such-program"}}), std::runtime_error);
}

TEST(Parallel, DoesEachItemOnceAndPassesOnAnException) {
  std::vector<int> counts(100);
  inParallel(counts.size(), 4, [&](std::size_t i) { ++counts[i]; });
  EXPECT_EQ(counts, std::vector<int>(100, 1));
  EXPECT_THROW(inParallel(9, 4, [&](std::size_t i) { counts.at(i + 95) = 0; }), std::out_of_range);
}

TEST(SourceText, LoopsAndFunctionsAreFoundPastCommentsAndLiterals) {
  const std::string source =
      "int f(int n) {  // while (\n"
      "  do {\n"
      "    for (char c : \"};\") /* for */\n"
      "      n += c + 1'0 + '}';\n"
      "  } while (n);\n"
      "}\nvoid g();\nvoid h() { g(); }";
  const std::vector<LoopText> loops = loopsIn(source);
  ASSERT_EQ(loops.size(), 3U);
  EXPECT_EQ(std::tuple(loops[0].firstLine, loops[0].lastLine, loops[0].overRange),
            std::tuple(2U, 5U, false));
  EXPECT_EQ(std::tuple(loops[1].firstLine, loops[1].lastLine, loops[1].overRange),
            std::tuple(3U, 4U, true));
  const std::vector<FunctionText> functions = functionsIn(source);
  ASSERT_EQ(functions.size(), 2U);
  EXPECT_EQ(functions[1].name + functions[1].body, "hg();");
}

}  // namespace
}  // namespace tumble
