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

SimilarityExport::SimilarityExport(fs::path folder, const Solution& stubs)
    : folder_(std::move(folder)) {
  writeBothWays(stubs, folder_ / "jplag/template", folder_ / "dolos/template.cpp");
}

void SimilarityExport::add(const Student& student, const Solution& solution) {
  const std::string file = "submissions/" + student.id + ".cpp";
  writeBothWays(solution, folder_ / "jplag/submissions" / student.id, folder_ / "dolos" / file);
  info_ += join({csvField(file), csvField(student.name), csvField(student.id)}, ",") + "\n";
}

void SimilarityExport::finish() const {
  writeFile(folder_ / "dolos/info.csv", info_);
}

}  // namespace tumble
