#include "grader/system/tests/program_fixture.hpp"

namespace tumble {
namespace {

using Doctor = ProgramTest;

TEST_F(Doctor, IsContentWithAMachineThatRunsTheTests) {
  EXPECT_THAT(tumble({"doctor"}), endsWith(0, "Nothing essential is missing."));
}

TEST_F(Doctor, GivesTheCommandThatBringsACompiler) {
  const Finished result = tumble({"doctor"}, {"TUMBLE_CXX=", "PATH=" + at("empty").string()});
  EXPECT_THAT(result, endsWith(3, "MISSING  compiler"));
  EXPECT_THAT(result, endsWith(3, "fix: sudo apt-get install build-essential clang"));
}

TEST_F(Doctor, NoticesACacheThatCannotBeMade) {
  writeFile(at("file"), "");
  EXPECT_THAT(tumble({"doctor"}, {"TUMBLE_CACHE=" + at("file/cache").string()}),
              endsWith(3, "MISSING  cache"));
}

}  // namespace
}  // namespace tumble
