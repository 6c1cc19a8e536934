#include <set>

#include "grader/classroom/submissions/archive.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"

namespace tumble {
namespace {

class Pack : public ProgramTest {
 protected:
  Pack() {
    for (const char* file : {"shape.cpp", "points.cpp", "tensor.cpp", "impulse.cpp", "velocity.cpp",
                             "position.cpp", "step.cpp"}) {
      writeFile(at("work") / file, readFile(sourceFolder() / "reference/rigid-bodies" / file));
    }
    for (const char* video : {"racket-x.mp4", "racket-y.mp4", "racket-z.MOV"}) {
      writeFile(at("films") / video, "frames");
    }
    writeFile(at("my report.pdf"), "%PDF-1.4\n");
  }

  Finished pack(const std::vector<std::string>& more = {}) const {
    std::vector<std::string> words{"pack",     "--solution", "work",  "--report", "my report.pdf",
                                   "--videos", "films",      "--out", "out.zip"};
    words.insert(words.end(), more.begin(), more.end());
    return tumble(words);
  }

  std::set<std::string> packed() const {
    std::set<std::string> paths;
    ArchiveReader reader(at("out.zip"));
    while (const auto entry = reader.next()) paths.insert(entry->path);
    return paths;
  }
};

TEST_F(Pack, MakesAZipThatIsGradedAsTheFolderWas) {
  writeFile(at("mine.toml"), "[[body]]\nname = 'ball'\nsphere = 1\n");
  EXPECT_THAT(pack({"--also", "mine.toml"}), endsWith(0, "Nothing is missing."));
  EXPECT_THAT(packed(),
              ::testing::IsSupersetOf({"report.pdf", "videos/racket-x.mp4", "scenes/mine.toml",
                                       "student/rigid-bodies/shape.cpp"}));
  EXPECT_EQ(tumble({"grade", "out.zip", "--no-videos", "--out", "marks"}).exitCode, 0);
  EXPECT_THAT(readFile(at("marks/grades.csv")), ::testing::HasSubstr("graded,60,"));
}

TEST_F(Pack, NamesWhatIsMissingAndReplacesItsOwnZip) {
  fs::remove(at("films/racket-y.mp4"));
  EXPECT_THAT(pack(), endsWith(1, "MISSING the video racket-y.mp4"));
  fs::remove(at("work/position.cpp"));
  EXPECT_THAT(pack(), endsWith(1, "MISSING code for base.position"));
  EXPECT_FALSE(packed().contains("student/rigid-bodies/position.cpp"));
}

TEST_F(Pack, LeavesAnyOtherFileAlone) {
  writeFile(at("out.zip"), "my thesis");
  EXPECT_THAT(pack(), endsWith(2, "out.zip: this is there already"));
  EXPECT_EQ(readFile(at("out.zip")), "my thesis");
}

TEST_F(Pack, RefusesWhatTheGraderWouldNotTake) {
  writeFile(at("notes.docx"), "notes");
  EXPECT_THAT(pack({"--also", "notes.docx"}), endsWith(2, "notes.docx: the grader takes only"));
  writeFile(at("racket-x.mp4"), "other frames");
  EXPECT_THAT(pack({"--also", "racket-x.mp4"}), endsWith(2, "another videos/racket-x.mp4"));
  writeFile(at("my report.pdf"), "PK, a renamed document");
  EXPECT_THAT(pack(), endsWith(2, "my report.pdf: this is not a PDF"));
  fs::remove(at("my report.pdf"));
  EXPECT_THAT(pack(), endsWith(2, "my report.pdf: there is no such file"));
  EXPECT_FALSE(exists(at("out.zip")));
}

}  // namespace
}  // namespace tumble
