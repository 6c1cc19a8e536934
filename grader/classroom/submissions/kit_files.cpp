#include "grader/classroom/submissions/kit_files.hpp"

#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"

namespace tumble {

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

bool isKitMedia(const std::string& path, std::uint64_t size) {
  const std::optional<fs::path> original = kitOriginal(path);
  return original && file_size(*original) == size;
}

bool sameText(std::string a, std::string b) {
  for (std::string* text : {&a, &b}) {
    if (text->starts_with("\xEF\xBB\xBF")) text->erase(0, 3);
    std::erase(*text, '\r');
  }
  return a == b;
}

}  // namespace tumble
