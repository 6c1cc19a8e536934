// A fix reaches a student who has started, and their work is kept.
#include "grader/authoring/updates/update.hpp"

#include "grader/classroom/submissions/kit_manifest.hpp"
#include "grader/engine/compile/solution.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class Update : public ProgramTest {
 protected:
  Update() {
    putKit("mine", 1,
           {{"base/a.hpp", "old\n"},
            {"base/gone/b.hpp", "old"},
            {"student/idle.cpp", "old"},
            {"student/busy.cpp", "old"},
            {"student/same.cpp", "old"},
            {"student/moved.cpp", "old"}});
    putKit("new", 2,
           {{"base/a.hpp", "new"},
            {"scripts/run", "#!/bin/sh"},
            {"student/idle.cpp", "new"},
            {"student/busy.cpp", "new"},
            {"student/same.cpp", "old"},
            {"student/moved.cpp", "new"},
            {"student/more.cpp", "new"},
            {"student/taken.cpp", "new"}});
    put("mine", {{"base/a.hpp", "\xEF\xBB\xBFold\r\n"},
                 {"student/busy.cpp", "work"},
                 {"student/same.cpp", "work"},
                 {"student/taken.cpp", "work"}});
    fs::remove(at("mine/student/moved.cpp"));
  }

  void putKit(const std::string& folder, std::size_t revision, FileTree files,
              const std::string& assignment = "ik") const {
    KitManifest manifest{assignment, revision, Words(revision - 1, "It \"bounced\".")};
    files["cmake/kit.cmake"] = "";
    for (const auto& [path, content] : files) manifest.hashes.emplace(path, kitHash(content));
    files[manifestPath] = manifest.toml();
    put(folder, files);
  }

  FileTree filesIn(const std::string& folder) const {
    FileTree files;
    for (const auto& entry : fs::recursive_directory_iterator(at(folder))) {
      const std::string path = entry.path().lexically_relative(at(folder));
      if (entry.is_regular_file() && !path.starts_with(".update")) files[path] = readFile(entry);
    }
    return files;
  }

  Finished update(const std::string& source) const {
    return tumble({"update", source, "--kit", "mine"});
  }

  FileTree updated() const {
    return {{"base/a.hpp", "new"},
            {"cmake/kit.cmake", ""},
            {manifestPath, readFile(at("new") / manifestPath)},
            {"scripts/run", "#!/bin/sh"},
            {"student/idle.cpp", "new"},
            {"student/busy.cpp", "work"},
            {"student/busy.cpp.new", "new"},
            {"student/same.cpp", "work"},
            {"student/more.cpp", "new"},
            {"student/taken.cpp", "work"},
            {"student/taken.cpp.new", "new"}};
  }
};

TEST_F(Update, ReplacesWhatIsUntouchedKeepsWorkAndCanBeUndone) {
  const FileTree before = filesIn("mine");
  ASSERT_EQ(shell({"tar", "czf", "new.tar.gz", "new"}).exitCode, 0);
  const Finished finished = update("new.tar.gz");
  EXPECT_THAT(finished, endsWith(0, "From your instructor: It \"bounced\"."));
  EXPECT_THAT(finished.output, Not(::testing::ContainsRegex("a.hpp|idle|same")));
  EXPECT_EQ(filesIn("mine"), updated());
  EXPECT_NE(status(at("mine/scripts/run")).permissions() & fs::perms::owner_exec, fs::perms::none);
  EXPECT_THAT(update("new"), endsWith(0, "already at revision 2"));

  put("mine", {{"student/more.cpp", "later work"}});
  EXPECT_THAT(update("--undo"), endsWith(0, "You have edited student/more.cpp"));
  FileTree expected = before;
  expected["student/more.cpp"] = "later work";
  EXPECT_EQ(filesIn("mine"), expected);
}

TEST_F(Update, OneThatIsCutOffIsFinishedWithoutCostingLaterWork) {
  // A folder in the place of a file stops it half way.
  const KitUpdate planned = plannedUpdate(at("new"), at("mine"));
  put("mine", {{"student/busy.cpp.new/obstacle", ""}});
  EXPECT_ANY_THROW(changeKit(at("mine"), planned.changes));
  ASSERT_EQ(readFile(at("mine/base/a.hpp")), "new");
  ASSERT_EQ(readFile(at("mine/student/idle.cpp")), "old");
  fs::remove_all(at("mine/student/busy.cpp.new"));
  put("mine", {{"student/idle.cpp", "later work"}});

  finishChange(at("mine"));
  FileTree expected = updated();
  expected["student/idle.cpp"] = "later work";
  expected["student/idle.cpp.new"] = "new";
  EXPECT_EQ(filesIn("mine"), expected);
  EXPECT_TRUE(exists(rebuildNotice(at("mine"))));
}

TEST_F(Update, AWrongOrDamagedKitChangesNothing) {
  ASSERT_EQ(update("new").exitCode, 0);
  putKit("older", 1, {});
  putKit("other", 3, {}, "ragdoll");
  putKit("stray", 3, {{"../out", ""}});
  putKit("used", 3, {{"student/a.cpp", "stub"}});
  put("", {{"used/student/a.cpp", "a friend's work"}, {"cut.zip", "PK"}});
  fs::remove(at("new/base/a.hpp"));
  const FileTree before = filesIn("mine");
  for (const auto& [source, words] : FileTree{{"older", "yours is already 2"},
                                              {"other", "a kit for ragdoll"},
                                              {"stray", "not a path within a kit"},
                                              {"used", "has been edited"},
                                              {"new", "lacks base/a.hpp"},
                                              {"cut.zip", "cannot be read"}}) {
    EXPECT_THAT(update(source), endsWith(2, words));
  }
  EXPECT_THAT(tumble({"update", "older"}), endsWith(2, "not a student's kit"));
  EXPECT_EQ(filesIn("mine"), before);
}

TEST_F(Update, AKitOfTheFirstReleaseBecomesAsOneOfToday) {
  fs::remove_all(at("mine"));
  ASSERT_EQ(shell({"tar", "xf", sourceFolder() / "grader/cli/tests/version-1/kit.tar.xz"}).exitCode,
            0);
  fs::rename(at("kit"), at("mine"));
  put("mine", {{"student/rigid-bodies/shape.cpp", "work"}});
  ASSERT_EQ(tumble({"starter", "--out", "today"}).exitCode, 0);
  EXPECT_THAT(update("today"), endsWith(0, "updated, to revision 1"));
  FileTree files = filesIn("mine");
  files.erase("student/rigid-bodies/shape.cpp.new");
  put("today", {{"student/rigid-bodies/shape.cpp", "work"}});
  for (const auto& [path, content] : filesIn("today")) {
    EXPECT_TRUE(files[path] == content) << path;
    files.erase(path);
  }
  EXPECT_THAT(files, ::testing::IsEmpty());
}

}  // namespace
}  // namespace tumble
