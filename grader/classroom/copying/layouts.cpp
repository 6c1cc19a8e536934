#include "grader/classroom/copying/layouts.hpp"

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

DetectorLayouts::DetectorLayouts(const Assignment& assignment, fs::path folder)
    : folder_(std::move(folder)) {
  const Solution stubs = readSolution(assignment.root / "student", assignment);
  writeBothWays(stubs, folder_ / "jplag/template", folder_ / "dolos/template.cpp");
}

void DetectorLayouts::add(const Student& student, const Solution& solution) {
  const std::string file = "submissions/" + student.id + ".cpp";
  writeBothWays(solution, folder_ / "jplag/submissions" / student.id, folder_ / "dolos" / file);
  info_ += join({csvField(file), csvField(student.name), csvField(student.id)}, ",") + "\n";
}

void DetectorLayouts::finish() const {
  writeFile(folder_ / "dolos/info.csv", info_);
}

}  // namespace tumble
