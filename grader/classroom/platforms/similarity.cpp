#include "grader/classroom/platforms/similarity.hpp"

#include "base/input/encoding.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// JPlag takes a folder of files, and Dolos one file.
void writeBothWays(const Solution& solution, const fs::path& folder, const fs::path& file) {
  std::string joined;
  for (const auto& [path, content] : solution.files) {
    const std::string text = inUtf8(content, "CP1252");
    writeFile(folder / safeName(path), text);
    joined += "// " + safeName(path) + "\n" + text + "\n";
  }
  writeFile(file, joined);
}

}  // namespace

void exportForSimilarity(const Intake& intake, const Assignment& assignment,
                         const SubmissionLimits& limits, const fs::path& folder) {
  const Solution stubs = readSolution(assignment.root / "student", assignment);
  writeBothWays(stubs, folder / "jplag/template", folder / "dolos/template.cpp");
  Progress progress;
  for (const std::string& warning : intake.warnings) progress.say(warning);
  std::string info = "filename,full_name,id\n";
  for (std::size_t done = 0; const Submission& submission : intake.submissions) {
    const Student& student = submission.student;
    progress.show("reading " + student.id, done++, intake.submissions.size());
    const ScratchFolder scratch(folder);
    const Contents contents = readContents(submission, assignment, limits, scratch.path());
    if (!contents.solution) {
      progress.say(student.id + " is left out: " + contents.problem);
      continue;
    }
    const std::string file = "submissions/" + student.id + ".cpp";
    writeBothWays(*contents.solution, folder / "jplag/submissions" / student.id,
                  folder / "dolos" / file);
    info += join({csvField(file), csvField(student.name), csvField(student.id)}, ",") + "\n";
  }
  writeFile(folder / "dolos/info.csv", info);
}

}  // namespace tumble
