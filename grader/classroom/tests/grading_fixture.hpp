// Runs the real `tumble` in a scratch folder, on a course whose rubric has three quick checks.
#pragma once

#include "grader/classroom/course/course.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/tests/samples.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {

class Grading : public ProgramTest {
 protected:
  Grading() {
    initCourse(at("course"), Assignment::load(defaultAssignment));
    setRubric(3);
    writeFile(at("course/course.toml"), "schema = 1\n[limits]\nexpanded_megabytes = " +
                                            std::to_string(samples::expandedMegabytes));
  }

  /// With 3 for the box it comes to 10.
  void setRubric(int boxPoints) const {
    writeFile(at("course/rigid-bodies/rubric.toml"),
              "[limits]\ncheck_cpu_seconds = 1\nmotion_cpu_seconds = 1\n"
              "[hidden]\n'joints.filter.pairs' = 4\n"
              "[visible]\n'base.inertia.sphere' = 3\n'base.inertia.box' = " +
                  std::to_string(boxPoints));
  }

  Words gradeWords(Words words) const {
    if (std::ranges::count(words, "--out") == 0) words.insert(words.end(), {"--out", "marks"});
    words.insert(words.begin(), {program, "grade", "--course", "course", "--no-videos"});
    return words;
  }

  /// Expects success, and gives what was printed.
  std::string grade(const Words& words) const {
    const Finished finished = shell(gradeWords(words));
    EXPECT_EQ(finished.exitCode, 0) << finished.output;
    return finished.output;
  }

  Result resultOf(const std::string& id) const {
    return resultFromJson(readFile(at("marks") / id / "result.json"), id);
  }

  FileTree filesInArchive(const std::string& path) const {
    FileTree files;
    ArchiveReader reader(at(path));
    while (const std::optional<ArchiveEntry> entry = reader.next()) {
      reader.read([&](std::string_view piece) { files[entry->path] += piece; });
    }
    return files;
  }

  /// The reference, but taking half sizes for full ones: it loses the box's points.
  FileTree withMistake() const {
    FileTree files = reference;
    std::string& shape = files.at("shape.cpp");
    shape.replace(shape.find("/ 3;"), 4, "/ 12;");
    return files;
  }

  /// Participants 1000, 1001 and 1002 of download.zip score 10, 7 and nothing.
  void writeSmallClass() const {
    samples::writeMoodleDownload({{"", samples::cleanUpload(reference)},
                                  {"", samples::cleanUpload(withMistake())},
                                  {"", {{"work.zip", "junk"}}}},
                                 at("download.zip"));
  }

  FileTree reference = samples::referenceFiles();
};

}  // namespace tumble
