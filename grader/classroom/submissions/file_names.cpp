#include "grader/classroom/submissions/file_names.hpp"

#include <algorithm>

#include "base/input/encoding.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {

bool isDebris(const std::string& path) {
  return std::ranges::any_of(split(path, '/'), isLitter);
}

bool mayBeCode(const std::string& path) {
  return isSolutionFile(path) || !archiveExtension(path).empty();
}

bool isReportFile(const std::string& path) {
  return lowerCase(path).ends_with(".pdf");
}

bool isVideoFile(const std::string& path) {
  const auto endings = {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi",
                        ".wmv", ".ogv", ".mpg", ".mpeg", ".gif"};
  const std::string name = lowerCase(path);
  return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

std::string safeName(const std::string& name) {
  std::string safe = trimmed(shortened(printable(name), 150));
  for (const char sign : std::string_view("/\\:*?\"<>|\n\t")) std::ranges::replace(safe, sign, '-');
  return safe.empty() || safe[0] == '.' ? "x" + safe : safe;
}

std::string readableName(const std::string& name) {
  return printable(inUtf8(name, "CP437"));
}

std::optional<fs::path> kitOriginal(const std::string& path) {
  std::size_t start = 0;
  do {
    const std::string tail = path.substr(start);
    std::error_code error;
    const bool ours = tail == "CMakeLists.txt" || tail.starts_with("base/") ||
                      tail.starts_with("grader/") || tail.starts_with("videos/") ||
                      tail.starts_with("docs/");
    for (const fs::path& folder : ours ? sourceFolders() : std::vector<fs::path>()) {
      if (is_regular_file(folder / tail, error)) return folder / tail;
    }
    start = path.find('/', start) + 1;
  } while (start != 0);
  return {};
}

}  // namespace tumble
