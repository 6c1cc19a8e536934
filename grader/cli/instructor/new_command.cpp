#include <fmt/core.h>

#include "base/input/input_error.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// The name becomes folders beside Tumble's own, in a kit, and the names of CMake targets.
void requireUsableName(const std::string& name) {
  const bool isPlain =
      !name.empty() && name.size() <= 40 && name[0] >= 'a' &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
  if (!isPlain) {
    throw InputError(fmt::format(
        "'{}': a name starts with a small letter, and has at most 40 of those, digits, - and _. "
        "To choose the folder, use --out",
        name));
  }
  for (const char* folder : {"base", "grader", "reference", "videos"}) {
    if (!exists(sourceFolder() / folder / name)) continue;
    throw InputError(fmt::format("'{}' is taken by Tumble's own {}/{}", name, folder, name));
  }
}

std::string renamed(std::string text, const std::string& name) {
  const std::string word = "skeleton";
  for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos; at += name.size()) {
    text.replace(at, word.size(), name);
  }
  return text;
}

class NewCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"new",
            "Start an assignment of your own, as a small one that works",
            {"tumble new springs", "tumble new springs --out ~/teaching/springs"},
            {{"NAME", &name_, "The assignment's name", "", true},
             {"--out", &out_, "A new or empty folder to write it in (default: NAME)", "DIR"}}};
  }

  ExitCode run() override {
    requireUsableName(name_);
    const fs::path folder = absolute(fs::path(out_.empty() ? name_ : out_)).lexically_normal();
    if (contains(folder.string(), ":")) {
      throw InputError(folder.string() + ": a folder in TUMBLE_PATH can have no ':' in its path");
    }
    requireWritable(folder / "README.md");
    const fs::path skeleton = sourceFolder() / "grader/authoring/skeleton";
    std::map<std::string, std::string> files{
        {"README.md", readFile(sourceFolder() / "docs/new-assignment.md")}};
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(skeleton)) {
      if (!entry.is_regular_file()) continue;
      files[renamed(entry.path().lexically_relative(skeleton), name_)] =
          renamed(readFile(entry), name_);
    }
    writeNewFolder(files, folder);
    fmt::print(
        "Wrote the assignment {0} in {1}. Its README.md is the guide. Next:\n"
        "  export TUMBLE_PATH={2}\n  tumble check --assignment {0} --solution reference\n",
        name_, folder.string(), shellWord(folder));
    return Success;
  }

 private:
  std::string name_;
  std::string out_;
};

const bool newRegistered = registerSubcommand<NewCommand>();

}  // namespace
}  // namespace tumble
