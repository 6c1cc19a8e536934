#include "grader/authoring/updates/update.hpp"

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/kit_manifest.hpp"
#include "grader/engine/compile/solution.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxKitBytes = 256 << 20;

/// By their paths below the kit's own folder, wherever in the archive that is.
FileTree filesOfZippedKit(const fs::path& archive) try {
  FileTree all;
  std::size_t bytes = 0;
  std::string root;
  ArchiveReader reader(archive);
  while (const std::optional<ArchiveEntry> entry = reader.next()) {
    if (entry->kind != ArchiveEntry::Kind::File) continue;
    const std::string path = "/" + entry->path;
    if (path.ends_with(std::string("/") + manifestPath))
      root = fs::path(path).parent_path().parent_path() / "";
    std::string& content = all[path];
    reader.read([&](std::string_view piece) {
      content += piece;
      if ((bytes += piece.size()) > maxKitBytes) {
        throw InputError("{}: a kit has at most {} MiB", archive.string(), maxKitBytes >> 20);
      }
    });
  }
  FileTree files;
  for (auto& [path, content] : all) {
    if (path.starts_with(root)) files[path.substr(root.size())] = std::move(content);
  }
  return files;
} catch (const DamagedArchive& error) {
  throw InputError("{}: this cannot be read as an archive: {}", archive.string(), error.what());
}

/// Only what its manifest lists, so a build or anything else that lies there stays behind.
FileTree filesOfKit(const fs::path& source, KitManifest& manifest) {
  if (!exists(source)) throw InputError(source.string() + ": there is no such folder or file");
  FileTree zipped = is_directory(source) ? FileTree() : filesOfZippedKit(source);
  const auto read = [&](const std::string& path) {
    if (zipped.contains(path)) return zipped[path];
    if (is_regular_file(source / path)) return readFile(source / path);
    throw InputError("{}: this is not a whole kit of this Tumble, as it lacks {}", source.string(),
                     path);
  };
  FileTree files{{manifestPath, read(manifestPath)}};
  manifest = KitManifest::parse(files[manifestPath], source / manifestPath);
  for (const auto& [path, hash] : manifest.hashes) {
    files[path] = read(path);
    if (!path.starts_with("student/") || manifest.handedOut(path, files[path])) continue;
    throw InputError("{}: {} has been edited; update from a kit as it was handed out",
                     source.string(), path);
  }
  return files;
}

/// In a kit of the first release these depend on the course or on the instructor's machine.
bool wasGenerated(const std::string& path) {
  return path.starts_with("docs/") || path.starts_with(".vscode/") || path == "cmake/kit.cmake" ||
         path == "README.md" || path.ends_with("/rubric.toml");
}

KitManifest manifestOfFirstKit(const fs::path& kit, const FileTree& newer) {
  KitManifest manifest = KitManifest::ofFirstRelease();
  for (const fs::directory_entry& folder : fs::directory_iterator(kit / "grader")) {
    if (exists(folder.path() / "assignment.toml")) manifest.assignment = folder.path().filename();
  }
  const bool isShipped = manifest.hashes.contains("base/" + manifest.assignment + "/hooks.hpp");
  for (const auto& file : newer) {
    const std::string& path = file.first;
    // Nothing is known of an instructor's own assignment, so all but student/ is taken to be
    // theirs.
    const bool isUnknown =
        !isShipped && !path.starts_with("student/") && !manifest.hashes.contains(path);
    if ((wasGenerated(path) || isUnknown) && is_regular_file(kit / path)) {
      manifest.hashes.emplace(path, kitHash(readFile(kit / path)));
    }
  }
  return manifest;
}

void planFile(const std::string& path, const std::string& content, const fs::path& kit,
              const KitManifest& old, KitUpdate& update) {
  const bool isStub = path.starts_with("student/");
  if (!exists(symlink_status(kit / path))) {
    // A stub may be deleted, or its code moved.
    if (isStub && old.hashes.contains(path)) return;
    update.changes.push_back({path, content});
    if (isStub) update.newStubs.push_back(path);
    return;
  }
  const std::string own = is_regular_file(kit / path) ? readFile(kit / path) : "";
  if (kitHash(own) == kitHash(content)) return;
  if (path == manifestPath || old.handedOut(path, own)) {
    update.changes.push_back({path, content});
  } else if (!old.handedOut(path, content)) {
    update.changes.push_back({path + ".new", content});
    update.kept.push_back(path);
  }
}

}  // namespace

void requireKit(const fs::path& kit) {
  if (exists(kit / "cmake/kit.cmake") && is_directory(kit / "grader")) return;
  throw InputError("{}: this is not a student's kit; name yours with --kit", kit.string());
}

KitUpdate plannedUpdate(const fs::path& newer, const fs::path& kit) {
  KitManifest next;
  const FileTree files = filesOfKit(newer, next);
  const KitManifest old = exists(kit / manifestPath)
                              ? KitManifest::parse(readFile(kit / manifestPath), kit / manifestPath)
                              : manifestOfFirstKit(kit, files);
  if (old.assignment != next.assignment) {
    throw InputError("{} is a kit for {}, and yours is for {}", newer.string(), next.assignment,
                     old.assignment);
  }
  if (next.revision < old.revision) {
    throw InputError("{} is revision {}, and yours is already {}", newer.string(), next.revision,
                     old.revision);
  }
  KitUpdate update{.revision = next.revision};
  for (std::size_t i = old.revision - 1; i < next.notes.size(); ++i)
    update.notes.push_back(next.notes[i]);
  for (const auto& [path, content] : files) planFile(path, content, kit, old, update);
  for (const auto& [path, hash] : old.hashes) {
    if (files.contains(path) || !is_regular_file(kit / path)) continue;
    if (kitHash(readFile(kit / path)) == hash) update.changes.push_back({path, {}});
  }
  return update;
}

}  // namespace tumble
