#include "grader/course/course.hpp"

#include "base/input/toml_table.hpp"

namespace tumble {

Course Course::open(const std::filesystem::path& folder, const std::string& assignment) {
  if (folder.empty()) return {};
  const TomlTable file = TomlTable::readFile(folder / "course.toml");
  return {folder / assignment / "rubric.toml", std::stoull(file.text("seed")), true};
}

}  // namespace tumble
