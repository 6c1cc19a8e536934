#include "grader/compile/includes.hpp"

#include <iconv.h>

#include <algorithm>
#include <optional>

#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string inUtf8(std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) return text.substr(3);
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return text;
  std::string converted(2 * text.size(), '\0');
  char* from = text.data();
  char* to = converted.data();
  std::size_t fromLeft = text.size();
  std::size_t toLeft = converted.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &fromLeft, &to, &toLeft);
  iconv_close(converter);
  converted.resize(converted.size() - toLeft);
  return converted;
}

struct Include {
  std::size_t start;  ///< of the name in its line
  std::size_t length;
};

std::optional<Include> includeIn(const std::string& line) {
  const std::string directive = trimmed(line);
  if (!directive.starts_with('#')) return {};
  if (!trimmed(directive.substr(1)).starts_with("include")) return {};
  const std::size_t opening = line.find_first_of("\"<");
  const std::size_t closing = line.find_first_of("\">", opening + 1);
  if (opening == std::string::npos || closing == std::string::npos) return {};
  return Include{opening + 1, closing - opening - 1};
}

/// The file of the solution that `name` means in `includer`: beside it, or else from the top.
std::optional<std::string> ownFile(const std::string& name, const std::string& includer,
                                   const FileTree& files) {
  for (const fs::path& folder : {fs::path(includer).parent_path(), fs::path()}) {
    const std::string path = (folder / name).lexically_normal();
    if (files.contains(path)) return path;
    for (const auto& file : files) {
      if (lowerCase(file.first) == lowerCase(path)) return file.first;
    }
  }
  return {};
}

/// Whether `name` means a header of base/ that the prelude holds, however many folders stand before
/// it.
bool isInPrelude(const std::string& name, const Assignment& assignment) {
  const std::string path = "/" + lowerCase(name);
  const std::size_t start = path.rfind("/base/");
  if (start == std::string::npos) return path == "/hooks.hpp";
  const fs::path header = path.substr(start + 1);
  const fs::path folder = header.parent_path();
  std::error_code error;
  return (folder == "base/physics" && exists(sourceFolder() / header, error)) ||
         (folder == "base/" + assignment.name && exists(assignment.root / header, error));
}

}  // namespace

FileTree sourcesFor(const std::string& unit, const FileTree& files, const Assignment& assignment) {
  FileTree sources;
  std::vector<std::string> wanted{unit};
  while (!wanted.empty()) {
    const std::string path = std::move(wanted.back());
    wanted.pop_back();
    if (sources.contains(path)) continue;

    std::vector<std::string> lines = split(inUtf8(files.at(path)), '\n');
    for (std::string& line : lines) {
      const std::optional<Include> include = includeIn(line);
      if (!include) continue;
      std::string name = line.substr(include->start, include->length);
      std::replace(name.begin(), name.end(), '\\', '/');
      const bool inQuotes = line[include->start - 1] == '"';
      if (const auto own = inQuotes ? ownFile(name, path, files) : std::nullopt) {
        wanted.push_back(*own);
        name = fs::path(*own).lexically_proximate(fs::path(path).parent_path());
      } else if (isInPrelude(name, assignment)) {
        name = "cstddef";
      } else if (lowerCase(name) == "eigen/dense") {
        name = "Eigen/Dense";
      }
      line.replace(include->start, include->length, name);
    }
    sources[path] = join(lines, "\n") + "\n";
  }
  return sources;
}

}  // namespace tumble
