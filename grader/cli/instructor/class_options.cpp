#include "grader/cli/instructor/class_options.hpp"

#include <fmt/core.h>

#include "base/input/input_error.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/system/files.hpp"

namespace tumble {

Option inputsOption(std::vector<std::string>& inputs) {
  return {"INPUT", &inputs, "One student's folder or archive, or a Moodle or Canvas download", "",
          true};
}

Option courseOption(std::string& folder) {
  return {"--course", &folder, "The folder that `tumble init` made (default: built-in settings)",
          "DIR"};
}

void requireOutside(const std::string& out, const std::vector<std::string>& inputs) {
  if (out.empty()) throw InputError("--out needs the name of a folder");
  const std::string target = fs::weakly_canonical(fs::absolute(out)) / "";
  for (const std::string& input : inputs) {
    std::error_code absent;
    const fs::path folder = fs::canonical(input, absent);
    if (absent || !target.starts_with((folder / "").string())) continue;
    throw InputError(fmt::format("{}: --out must not be inside the input {}", out, input));
  }
}

void requireNewFolder(const std::string& folder) {
  if (folder.empty()) throw InputError("--out needs the name of a folder");
  requireWritable(fs::path(folder) / "file");
  if (fs::exists(folder) && !fs::is_empty(folder)) {
    throw InputError(folder + ": this folder is not empty; remove it or choose another --out");
  }
}

}  // namespace tumble
