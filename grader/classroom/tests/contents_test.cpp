#include "grader/classroom/submissions/contents.hpp"

#include <gmock/gmock.h>

#include "grader/classroom/tests/samples.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"

namespace tumble {
namespace {

using samples::archiveOf;
using samples::referenceFiles;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

class Unpacking : public ::testing::Test {
 protected:
  Contents read(const FileTree& uploads, const SubmissionLimits& limits = {}) {
    fs::remove_all(scratch.path() / "in");
    fs::remove_all(scratch.path() / "work");
    for (const auto& [path, content] : uploads) writeFile(scratch.path() / "in" / path, content);
    return readContents(findSubmissions({scratch.path() / "in"}).submissions.at(0), assignment,
                        limits, scratch.path() / "work");
  }

  FileTree filesOf(const FileTree& uploads) {
    const Contents contents = read(uploads);
    return contents.solution ? contents.solution->files : FileTree{{"", contents.problem}};
  }

  ScratchFolder scratch;
  Assignment assignment = Assignment::load(defaultAssignment);
  FileTree reference = referenceFiles();
};

TEST_F(Unpacking, KeepsTheReportAndVideosUnderSafeNames) {
  reference.insert({{"a/Report.PDF", "1"}, {"b/Report.pdf", "2"}, {"x<y>.mov", "3"}});
  const Contents contents = read({{"w.zip", archiveOf(reference)}});
  EXPECT_THAT(contents.kept, ElementsAre("Report.pdf", "Report-2.pdf", "x-y-.mov"));
  EXPECT_EQ(readFile(scratch.path() / "work/kept/Report-2.pdf"), "2");
  EXPECT_TRUE(contents.flags.empty());
}

TEST_F(Unpacking, TheKitsGalleryIsNotTheStudentsVideo) {
  reference["videos/gallery/stack.gif"] = readFile(sourceFolder() / "videos/gallery/stack.gif");
  EXPECT_THAT(read(reference).flags,
              ElementsAre(Field(&Flag::kind, "no_report"), Field(&Flag::kind, "no_video")));
}

TEST_F(Unpacking, OnlyNewOrChangedScenesAreTheStudents) {
  reference["videos/rigid-bodies/stack.toml"] = readFile(assignment.sceneFile("stack"));
  reference["videos/rigid-bodies/bowling.toml"] = "[[body]]";
  reference["mine.toml"] = "[[body]]";
  reference["editor.toml"] = "tabs = 2";
  EXPECT_EQ(read(reference).scenes, (FileTree{{"mine.toml", "[[body]]"},
                                              {"videos/rigid-bodies/bowling.toml", "[[body]]"}}));
}

TEST_F(Unpacking, PartOfBaseIsNotTakenForTheSolution) {
  FileTree files = reference;
  files["base/rigid-bodies/world.cpp"] = "namespace tumble {}";
  files["base/rigid-bodies/shape.cpp"] = "namespace tumble {}";
  EXPECT_EQ(filesOf(files), reference);
}

TEST_F(Unpacking, ABackupZippedBesideTheCodeIsNoPartOfIt) {
  FileTree files = reference;
  files["old.zip"] = archiveOf({{"main.cpp", "int main() {}"}});
  EXPECT_EQ(filesOf(files), reference);
}

TEST_F(Unpacking, ALoneArchiveMayHaveAnyName) {
  EXPECT_EQ(filesOf({{"handin", archiveOf(reference)}}), reference);
}

TEST_F(Unpacking, NoSingleDamagedByteGivesOtherCode) {
  const FileTree files{{"shape.cpp", reference.at("shape.cpp")},
                       {"step.cpp", reference.at("step.cpp")}};
  const std::string zip = archiveOf(files);
  for (std::size_t at = 100; at < 450; at += 7) {
    std::string damaged = zip;
    damaged[at] = static_cast<char>(~damaged[at]);
    const Contents contents = read({{"w.zip", damaged}});
    EXPECT_TRUE(!contents.solution || contents.solution->files == files) << at;
  }
}

TEST_F(Unpacking, DamageBesideStubsIsUnreadableButBesideWorkIsFlagged) {
  FileTree stubs = readSourceTree(sourceFolder() / "student");
  stubs["mine.zip"] = reference["films.zip"] = "junk";
  EXPECT_THAT(read(stubs).problem, HasSubstr("mine.zip cannot be read"));
  EXPECT_THAT(read(reference).flags, Contains(Field(&Flag::kind, "damaged_archive")));
}

TEST_F(Unpacking, NoEntryLeavesTheFolder) {
  for (const std::string& path :
       std::vector<std::string>{"../out.pdf", "a/../../out.pdf", "..\\out.pdf", "C:\\out.pdf",
                                scratch.path() / "o.pdf"}) {
    EXPECT_THAT(read({{"w.zip", archiveOf({{path, "x"}})}}).problem, HasSubstr("leads out"))
        << path;
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 2);
}

TEST_F(Unpacking, LinksInAFolderAreNotFollowed) {
  for (const auto& [path, content] : reference) writeFile(scratch.path() / "in" / path, content);
  const auto contents = [&] {
    return readContents(findSubmissions({scratch.path() / "in"}).submissions.at(0), assignment, {},
                        scratch.path() / "work");
  };
  writeFile(scratch.path() / "private", "private");
  fs::create_symlink("../private", scratch.path() / "in/report.pdf");
  EXPECT_TRUE(contents().solution);
  EXPECT_TRUE(contents().kept.empty());
  fs::create_symlink("../private", scratch.path() / "in/extra.cpp");
  EXPECT_THAT(contents().problem, HasSubstr("extra.cpp: this is a link"));
}

TEST_F(Unpacking, ADownloadThatIsReplacedMeanwhileNeverGivesAnotherStudentsCode) {
  const fs::path file = scratch.path() / "download.zip";
  const std::string zip = archiveOf(reference);
  writeFile(file, archiveOf({{"Student 2_2_assignsubmission_file/w.zip", zip}}));
  const Submission second = findSubmissions({file}).submissions.at(0);
  writeFile(file, archiveOf({{"Student 1_1_assignsubmission_file/w.zip", zip}}));
  EXPECT_THROW(readContents(second, assignment, {}, scratch.path()), std::runtime_error);
}

TEST_F(Unpacking, EachLimitIsNamed) {
  const std::string large(3 << 19, ' ');
  const FileTree zip{{"w.zip", archiveOf(reference)}};
  const auto refusal = [&](const FileTree& uploads, const SubmissionLimits& limits) {
    return read(uploads, limits).problem;
  };
  EXPECT_THAT(refusal({{"a.mp4", large}}, {.uploadMegabytes = 1}), HasSubstr("upload_megabytes"));
  EXPECT_THAT(refusal({{"w.zip", archiveOf({{"a.dat", large}})}}, {.expandedMegabytes = 1}),
              HasSubstr("expanded_megabytes = 1"));
  EXPECT_THAT(refusal(zip, {.entries = 5}), HasSubstr("entries = 5"));
  EXPECT_THAT(refusal({{"w.zip", archiveOf(zip)}}, {.nesting = 1}), HasSubstr("nesting = 1"));
  EXPECT_THAT(refusal({{"a.cpp", large}}, {.sourceMegabytes = 1}), HasSubstr("source_megabytes"));
  EXPECT_THAT(refusal({{"a.cpp", large + large + large}}, {}), HasSubstr("at most 4 MiB"));
}

}  // namespace
}  // namespace tumble
