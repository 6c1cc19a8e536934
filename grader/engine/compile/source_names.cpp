#include "grader/engine/compile/source_names.hpp"

#include <algorithm>
#include <cctype>

#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// "util" for "util-1" and "util (1)".
std::string withoutCopyNumber(const std::string& stem) {
  const bool inBrackets = stem.ends_with(')');
  const std::string numbered = stem.substr(0, stem.size() - (inBrackets ? 1 : 0));
  const std::size_t mark = numbered.find_last_not_of("0123456789");
  const bool hasNumber = mark != std::string::npos && mark + 1 < numbered.size() &&
                         numbered[mark] == (inBrackets ? '(' : '-');
  return hasNumber ? trimmed(numbered.substr(0, mark)) : stem;
}

bool hasExtension(const std::string& path, const std::set<std::string>& extensions) {
  return extensions.contains(fs::path(plainName(path)).extension());
}

}  // namespace

std::string folderOf(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1);
}

std::string nearestIn(const std::map<std::string, bool>& paths, std::string path) {
  while (!path.empty() && !paths.contains(path)) path = folderOf(path.substr(0, path.size() - 1));
  return path;
}

std::string plainName(const std::string& path) {
  const fs::path name = lowerCase(path.substr(path.rfind('/') + 1));
  const fs::path stem = withoutCopyNumber(name.stem());
  if (name.extension() == ".txt" && stem.has_extension()) return plainName(stem);
  return stem.string() + name.extension().string();
}

bool isUnit(const std::string& path) {
  return hasExtension(path, {".cpp", ".cc", ".cxx", ".c++"});
}

bool isLitter(const std::string& name) {
  return (name.starts_with('.') && name != "." && name != "..") || name == "__MACOSX" ||
         name == "CMakeFiles" || name == "node_modules" || name == "Thumbs.db" ||
         name == "desktop.ini";
}

bool isSolutionFile(const std::string& path) {
  return std::ranges::none_of(split(path, '/'), isLitter) &&
         (isUnit(path) ||
          hasExtension(path, {".hpp", ".h", ".hh", ".hxx", ".inl", ".inc", ".ipp", ".tpp"}));
}

bool isTaskFile(const std::string& path, const Assignment& assignment) {
  return assignment.ownerOf(plainName(path)) != nullptr;
}

bool isCalledBackup(const std::string& path) {
  static const std::set<std::string> marks{"backup", "backups", "bak",      "copia",   "copie",
                                           "copy",   "kopie",   "old",      "older",   "orig",
                                           "prev",   "unused",  "original", "previous"};
  std::string words;
  for (const char byte : path) {
    const auto letter = static_cast<unsigned char>(byte);
    if (std::isupper(letter) != 0 && !words.empty() && std::islower(words.back()) != 0)
      words += ' ';
    words += letter < 128 && std::isalpha(letter) != 0 ? static_cast<char>(letter) : ' ';
  }
  return std::ranges::any_of(split(lowerCase(words), ' '),
                             [](const std::string& word) { return marks.contains(word); });
}

std::string archiveExtension(const std::string& path) {
  const std::string name = lowerCase(path);
  for (const char* ending : {".zip", ".7z", ".rar", ".tar", ".tgz"}) {
    if (name.ends_with(ending)) return ending;
  }
  for (const std::string ending : {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst"}) {
    if (plainName(name).ends_with(ending)) return name.substr(name.rfind(".tar"));
  }
  return {};
}

}  // namespace tumble
