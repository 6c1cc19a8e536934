#include "grader/classroom/submissions/file_names.hpp"

#include <algorithm>
#include <initializer_list>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string endingAmong(const std::string& path, std::initializer_list<const char*> endings) {
  const std::string name = lowerCase(path);
  for (const char* ending : endings) {
    if (name.ends_with(ending)) return ending;
  }
  return {};
}

}  // namespace

bool isDebris(const std::string& path) {
  return std::ranges::any_of(split(path, '/'), isLitter);
}

bool isReportFile(const std::string& path) {
  return !endingAmong(path, {".pdf"}).empty();
}

bool isVideoFile(const std::string& path) {
  return !endingAmong(path, {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".wmv", ".ogv",
                             ".mpg", ".mpeg", ".gif"})
              .empty();
}

std::string safeName(const std::string& name) {
  std::string safe = trimmed(shortened(printable(name), 150));
  for (char& letter : safe) {
    if (contains("/\\:*?\"<>|\n\t", {&letter, 1})) letter = '-';
  }
  return safe.empty() || safe[0] == '.' ? "x" + safe : safe;
}

bool isAllDigits(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

std::optional<DownloadName> readMoodleName(const std::string& path) {
  const std::string marker = "_assignsubmission_";
  const std::size_t at = path.find(marker);
  // One folder may be around it all: the download was unzipped, and perhaps zipped again.
  if (at == std::string::npos || std::ranges::count(path.substr(0, at), '/') > 1) return {};
  const std::size_t start = path.rfind('/', at) + 1;
  const std::string prefix = path.substr(start, at - start);
  const std::size_t cut = prefix.rfind('_');
  DownloadName name{{"", prefix}, ""};
  if (cut != std::string::npos && isAllDigits(prefix.substr(cut + 1))) {
    name.student = {prefix.substr(cut + 1), prefix.substr(0, cut)};
  }
  const std::size_t end = path.find_first_of("_/.", at + marker.size());
  if (end != std::string::npos) name.file = path.substr(end);
  name.file.erase(0, name.file.find_first_not_of("_/"));
  if (name.file.starts_with('.')) name.file.insert(0, "upload");
  return name;
}

std::optional<DownloadName> readCanvasName(const std::string& path) {
  if (std::ranges::count(path, '/') > 1) return {};
  const std::vector<std::string> words = split(path.substr(path.rfind('/') + 1), '_');
  if (words.size() < 3) return {};
  const auto anon = words.begin() + (words[0] == "LATE" ? 1 : 0);
  const auto id = *anon == "anon" ? anon + 1 : std::find_if(anon + 1, words.end(), isAllDigits);
  if (words.end() - id < 2) return {};
  const bool typedIn = id[1] == "text.html" || id[1] == "link.html";
  if (!typedIn && (!isAllDigits(id[1]) || words.end() - id < 3)) return {};

  DownloadName name{{}, join({id + (typedIn ? 1 : 2), words.end()}, "_")};
  name.late = words[0] == "LATE" || id[-1] == "LATE";
  name.student = *anon == "anon" ? Student{"anon_" + *id, "Anonymous " + *id}
                                 : Student{*id, join({anon, id - (id[-1] == "LATE" ? 1 : 0)}, "_")};
  return name;
}

}  // namespace tumble
