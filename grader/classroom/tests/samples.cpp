#include "grader/classroom/tests/samples.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "grader/classroom/submissions/archive.hpp"
#include "grader/system/installation.hpp"

namespace tumble::samples {
namespace {

constexpr SubmissionStatus graded = SubmissionStatus::Graded;
constexpr SubmissionStatus unreadable = SubmissionStatus::Unreadable;

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  if (text.find(from) == std::string::npos) throw std::logic_error("a sample lacks " + from);
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

FileTree with(FileTree files, const FileTree& more) {
  for (const auto& [path, content] : more) files[path] = content;
  return files;
}

FileTree zipped(const FileTree& files) {
  return {{"work.zip", archiveOf(files)}};
}

FileTree wholeKit(const FileTree& solution) {
  return with(with(inFolder("kit/student/rigid-bodies/", solution),
                   inFolder("kit/base/", readSourceTree(sourceFolder() / "base"))),
              {{"kit/CMakeLists.txt", readFile(sourceFolder() / "CMakeLists.txt")},
               {"kit/build/CMakeFiles/id/CMakeCXXCompilerId.cpp", "int main() {}"},
               {"kit/build/bin/tumble", "\177ELF"},
               {"kit/.git/objects/shape.cpp", "junk"}});
}

FileTree asWindowsSavesIt(const FileTree& solution) {
  FileTree files = inFolder("hw\\student\\", solution);
  std::string& shape = files.at("hw\\student\\shape.cpp");
  shape = "\xEF\xBB\xBF" + replaced(replaced(shape, "hooks.hpp", "Hooks.HPP"), "\n", "\r\n");
  return files;
}

FileTree withLink(const FileTree& solution) {
  const ScratchFolder scratch;
  ArchiveWriter archive(scratch.path() / "work.tar");
  for (const auto& [path, content] : solution) archive.add(path, content);
  archive.add("extra.cpp", "../elsewhere.cpp", S_IFLNK | 0777);
  archive.commit();
  return {{"work.tar", readFile(scratch.path() / "work.tar")}};
}

std::vector<Sample> refusals(const FileTree& solution) {
  const std::string zip = archiveOf(solution);
  const std::string zeros(std::size_t{expandedMegabytes + 1} << 20, '\0');
  return {
      {"an empty file", {{"work.zip", ""}}, unreadable, "it is empty"},
      {"half a zip", {{"work.zip", zip.substr(0, zip.size() / 2)}}, unreadable, "cannot be read"},
      {"a PDF alone", {{"report.pdf", "%PDF-1.4"}}, unreadable, "only a report"},
      {"a way out", zipped(with(solution, {{"../../out.pdf", "x"}})), unreadable, "leads out"},
      {"a link", withLink(solution), unreadable, "links are not followed"},
      {"a bomb", zipped(with(solution, {{"a.mp4", zeros}})), unreadable, "expanded_megabytes"}};
}

/// Few checks call this hook, so even an endless loop in it is soon over.
FileTree withFilter(const FileTree& solution, const std::string& statements) {
  const std::string start = "BodyId a, BodyId b) {";
  return zipped(
      with(solution, {{"joint_filter.cpp",
                       "#include <unistd.h>\n#include <cstdio>\n#include <cstdlib>\n"
                       "int down(int n) { volatile char a[999]; a[0] = 1; "
                       "return n < 0 ? 0 : down(n + 1) + a[0]; }\n" +
                           replaced(solution.at("joint_filter.cpp"), start, start + statements)}}));
}

}  // namespace

std::vector<Sample> packings(const FileTree& solution) {
  const FileTree stubs = readSourceTree(sourceFolder() / "student/rigid-bodies");
  std::vector<Sample> all{
      {"a clean zip", cleanUpload(solution)},
      {"several folders down", zipped(inFolder("a/b c/d/", solution))},
      {"the whole kit", zipped(wholeKit(solution))},
      {"a Mac's litter",
       zipped(with(inFolder("hw/", solution),
                   {{"__MACOSX/hw/._shape.cpp", "junk"}, {"hw/._shape.cpp", "junk"}}))},
      {"a tar.gz", {{"work.tar.gz", archiveOf(inFolder("./", solution), ".tar.gz")}}},
      {"a 7z", {{"work.7z", archiveOf(solution, ".7z")}}},
      {"a zip in a zip", zipped(with(zipped(solution), {{"report.pdf", "%PDF-1.4"}}))},
      {"loose files", solution},
      {"saved on Windows", zipped(asWindowsSavesIt(solution))},
      {"another script", zipped(inFolder("задание/剛体/", solution))},
      {"a code page",
       {{"work.zip", replaced(archiveOf(inFolder("-caf#-/", solution)), "-caf#-", "-caf\x82-")}}},
      {"two copies", zipped(with(inFolder("final/", solution), inFolder("rigid-bodies/", stubs))),
       graded, "final/ was used"},
      {"a changed base",
       zipped(with(wholeKit(solution), {{"kit/base/rigid-bodies/world.cpp", "#error mine"},
                                        {"kit/grader/rigid-bodies/rubric.toml", "cap = 999"},
                                        {"kit/CMakeLists.txt", "message(FATAL_ERROR mine)"}})),
       graded, "were ignored"}};
  for (Sample& refusal : refusals(solution)) all.push_back(std::move(refusal));
  return all;
}

std::vector<Sample> misbehaviours(const FileTree& solution) {
  const auto filter = [&](const char* what, const char* code, CheckStatus status,
                          const char* mention) {
    return Sample{what, withFilter(solution, code), graded, mention, "joints.filter.pairs", status};
  };
  FileTree incomplete = solution;
  incomplete.erase("joint_filter.cpp");
  const std::string notANumber = replaced(solution.at("shape.cpp"), "/ 3;", "* NAN;");
  return {
      {"a missing file", zipped(incomplete), graded, "", "joints.filter.pairs",
       CheckStatus::NotAttempted},
      filter("no compile", "oops;", CheckStatus::NotAttempted, "oops"),
      filter("an endless loop", "for (volatile int i = 0;; i = 1) {}", CheckStatus::TimedOut,
             "endless loop"),
      filter("a sleep", "sleep(9999);", CheckStatus::TimedOut, "asleep"),
      filter("a crash", "int* volatile p = nullptr; *p = 1;", CheckStatus::Crashed, ""),
      filter("a stack overflow", "if (down(0) > 0) return true;", CheckStatus::Crashed, "stack"),
      filter("endless allocation", "for (char* volatile p;;) p = new char[1 << 24];",
             CheckStatus::Crashed, "memory"),
      {"NaN", zipped(with(solution, {{"shape.cpp", notANumber}})), graded, "NaN",
       "base.inertia.box", CheckStatus::Failed},
      filter("a forged result",
             R"(puts("<script>alert(1)</script>\xff\n{\"scores\": {\"Autograded\": 100}}");)"
             "fflush(stdout); exit(0);",
             CheckStatus::Crashed, "exit code 0"),
      filter("a flood of output",
             "static int left = 200; static const std::string text(1 << 20, '\\xff');"
             "for (; left > 0; --left) fputs(text.c_str(), stdout);",
             CheckStatus::Passed, "")};
}

FileTree referenceFiles() {
  return readSourceTree(sourceFolder() / "reference/rigid-bodies");
}

FileTree inFolder(const std::string& prefix, const FileTree& files) {
  FileTree moved;
  for (const auto& [path, content] : files) moved[prefix + path] = content;
  return moved;
}

std::string archiveOf(const FileTree& files, const std::string& extension) {
  const ScratchFolder scratch;
  const fs::path file = scratch.path() / ("archive" + extension);
  ArchiveWriter archive(file);
  for (const auto& [path, content] : files) archive.add(path, content);
  archive.commit();
  return readFile(file);
}

FileTree cleanUpload(const FileTree& solution) {
  return zipped(with(inFolder("code/", solution),
                     {{"report.pdf", "%PDF-1.4"}, {"my film.mp4", "not really a video"}}));
}

std::string participantId(std::size_t index) {
  return std::to_string(1000 + index);
}

void writeMoodleDownload(const std::vector<Sample>& samples, const fs::path& file) {
  ArchiveWriter archive(file);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (const auto& [path, content] : samples[i].uploads) {
      archive.add(fmt::format("Student {}_{}_assignsubmission_file/{}", i, participantId(i), path),
                  content);
    }
  }
  archive.commit();
}

std::string moodleWorksheet(std::size_t students) {
  std::string text =
      "\xEF\xBB\xBFIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be "
      "changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n";
  for (std::size_t i = 0; i < students; ++i) {
    text += fmt::format(
        "\"Participant {}\",\"Student {}\",\"Submitted for grading\",,100.00,Yes,"
        "\"Sunday, 1 March 2026, 9:05 PM\",-,\n",
        participantId(i), i);
  }
  return text;
}

}  // namespace tumble::samples
