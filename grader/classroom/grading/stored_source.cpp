#include "grader/classroom/grading/stored_source.hpp"

#include "base/input/encoding.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/system/text.hpp"

namespace tumble {

void storeSource(const ResultsFolder& folder, const std::string& id, const FileTree& files) {
  ArchiveWriter archive(folder.sourceOf(id));
  for (const auto& [path, content] : files) archive.add(path, content);
  archive.commit();
}

FileTree storedSource(const ResultsFolder& folder, const std::string& id) {
  FileTree files;
  if (!exists(folder.sourceOf(id))) return files;
  ArchiveReader archive(folder.sourceOf(id));
  while (const std::optional<ArchiveEntry> entry = archive.next()) {
    std::string& content = files[entry->path];
    archive.read([&](std::string_view piece) { content += piece; });
  }
  return files;
}

std::vector<std::string> sourceLines(const std::string& bytes) {
  return split(withReplaced(withReplaced(inUtf8(bytes, "CP1252"), "\r\n", "\n"), "\r", "\n"), '\n');
}

}  // namespace tumble
