#include "grader/classroom/submissions/kit_manifest.hpp"

#include <algorithm>

#include "base/input/encoding.hpp"
#include "base/input/toml_table.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {

std::string kitHash(const std::string& content) {
  return hashOf({withReplaced(inUtf8(content), "\r\n", "\n")}).substr(0, 12);
}

std::string KitManifest::toml() const {
  std::string text = fmt::format(
      "# With this, `tumble update` tells your work from the kit's. Leave it as it is.\n"
      "assignment = {}\nrevision = {}\nnotes = [\n",
      tomlString(assignment), revision);
  for (const std::string& note : notes) text += "  " + tomlString(note) + ",\n";
  text += "]\n\n[files]\n";
  for (const auto& [path, hash] : hashes)
    text += fmt::format("{} = \"{}\"\n", tomlString(path), hash);
  return text;
}

KitManifest KitManifest::parse(const std::string& text, const std::string& name) {
  // It may come from a student, and the parser recurses once for each dot of a key.
  const auto isTooDeep = [](const std::string& line) {
    return std::ranges::count(line, '.') > 1000;
  };
  if (std::ranges::any_of(split(text, '\n'), isTooDeep))
    throw InputError(name + ": a line is too long");
  const TomlTable table = TomlTable::parse(text, name);
  KitManifest manifest{table.text("assignment"), table.whole("revision", 1, 1'000'000),
                       table.texts("notes")};
  const TomlTable files = table.table("files");
  for (const std::string& path : files.keys()) {
    const bool isPlain = path == printable(path) && !contains(path, "\n");
    files.require(
        isPlain && !path.empty() && !path.starts_with('/') && !contains("/" + path + "/", "/../"),
        path, "'{}' is not a path within a kit", path);
    manifest.hashes.emplace(path, files.text(path));
  }
  return manifest;
}

const KitManifest& KitManifest::ofFirstRelease() {
  static const KitManifest manifest = [] {
    KitManifest all;
    const fs::path list = sourceFolder() / "grader/classroom/submissions/first_kits.txt";
    for (const std::string& line : split(readFile(list), '\n')) {
      const std::size_t space = line.find(' ');
      if (!line.starts_with('#')) all.hashes.emplace(line.substr(space + 1), line.substr(0, space));
    }
    return all;
  }();
  return manifest;
}

bool KitManifest::handedOut(const std::string& path, const std::string& content) const {
  const auto [first, last] = hashes.equal_range(path);
  if (first == last) return false;
  const std::string hash = kitHash(content);
  return std::any_of(first, last, [&](const auto& entry) { return entry.second == hash; });
}

}  // namespace tumble
