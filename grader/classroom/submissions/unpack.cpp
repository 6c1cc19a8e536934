#include "grader/classroom/submissions/unpack.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxKeptFiles = 100;
constexpr std::size_t maxPathBytes = 1024;
constexpr std::size_t maxUnpackingNotes = 10;

using ByteSource = std::function<void(const ByteSink&)>;

void readInPieces(const fs::path& file, const ByteSink& sink) {
  std::ifstream stream(file, std::ios::binary);
  std::array<char, 65536> buffer;
  while (stream.read(buffer.data(), buffer.size()) || stream.gcount() > 0) {
    sink({buffer.data(), static_cast<std::size_t>(stream.gcount())});
  }
  if (stream.eof()) return;
  throw std::runtime_error(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
}

void spool(const ByteSource& source, const fs::path& file) {
  streamToFile(file, [&](std::ostream& stream) {
    source([&](std::string_view piece) { stream << piece; });
  });
}

/// Where the key says that its limit is in megabytes, `amount` is in bytes.
void requireWithin(std::uint64_t amount, std::uint64_t limit, std::string_view key,
                   const std::string& path) {
  if (amount <= (key.ends_with("megabytes") ? limit << 20 : limit)) return;
  throw Unreadable("{}: this goes past the limit {} = {}", path, key, limit);
}

/// The path of an entry below `folder`, with no "." or empty step in it.
std::string pathBelow(const std::string& folder, const std::string& name) {
  std::vector<std::string> steps = split(name, '/');
  const bool hasDrive = name.size() > 2 && name[1] == ':' && name[2] == '/';
  if (name.starts_with('/') || hasDrive || std::ranges::count(steps, "..") > 0) {
    throw Unreadable("{}{}: this entry leads out of its folder", folder, shortened(name, 200));
  }
  if (folder.size() + name.size() > maxPathBytes) {
    throw Unreadable("{}…: a path may have at most {} bytes", shortened(folder + name, 100),
                     maxPathBytes);
  }
  std::erase_if(steps, [](const std::string& step) { return step.empty() || step == "."; });
  return folder + join(steps, "/");
}

bool isSettingsFile(const std::string& path) {
  const std::string name = lowerCase("/" + path);
  return name.ends_with(".toml") || name.ends_with("/cmakelists.txt");
}

struct Unpacker {
  const SubmissionLimits& limits;
  const fs::path& scratch;
  bool alone;  ///< a lone upload may be an archive under any name
  std::uint64_t entries = 0, expandedBytes = 0, textBytes = 0, sceneFileBytes = 0;  ///< so far
  Unpacked found{};

  void take(const ArchiveEntry& entry, const std::string& folder, std::uint64_t depth,
            const ByteSource& source) {
    const std::string path = pathBelow(folder, entry.path);
    requireWithin(++entries, limits.entries, "entries", path);
    if (depth == 0) requireWithin(entry.size, limits.uploadMegabytes, "upload_megabytes", path);
    expand(entry.size, path);
    if (entry.kind == ArchiveEntry::Kind::Folder || isDebris(path)) return;
    if (entry.kind == ArchiveEntry::Kind::Link) {
      // Leaving out a link to code would change the mark. Any other is harmless.
      if (!mayBeCode(path)) return note(path + " is a link, and was not followed.");
      throw Unreadable(path + ": this is a link, and links are not followed");
    }

    // An archive can lie about a size.
    const ByteSource counted = [&](const ByteSink& sink) {
      std::uint64_t claimed = entry.size;
      source([&](std::string_view piece) {
        const std::uint64_t covered = std::min<std::uint64_t>(claimed, piece.size());
        claimed -= covered;
        expand(piece.size() - covered, path);
        sink(piece);
      });
    };
    if (isSolutionFile(path)) {
      store(found.sources, path, counted);
    } else if (isSettingsFile(path)) {
      if (entry.size <= maxSourceBytes) store(found.settings, path, counted);
    } else if (isSceneFile(path)) {
      if (entry.size + sceneFileBytes <= mostSceneFileBytes) storeSceneFile(path, counted);
    } else if (isReportFile(path) || isVideoFile(path)) {
      // The kit has videos and PDFs of its own, such as those of the gallery.
      const std::optional<fs::path> ours = kitOriginal(path);
      if (!ours || file_size(*ours) != entry.size) keep(path, counted);
    } else if (!archiveExtension(path).empty() || (alone && depth == 0)) {
      descend(path, depth + 1, counted);
    }
  }

  void expand(std::uint64_t bytes, const std::string& path) {
    requireWithin(bytes, limits.expandedMegabytes, "expanded_megabytes", path);
    requireWithin(expandedBytes += bytes, limits.expandedMegabytes, "expanded_megabytes", path);
  }

  void store(FileTree& tree, const std::string& path, const ByteSource& source) {
    std::string content;
    source([&](std::string_view piece) {
      content += piece;
      requireWithin(textBytes += piece.size(), limits.sourceMegabytes, "source_megabytes", path);
      if (content.size() <= maxSourceBytes) return;
      throw Unreadable("{}: a source file may have at most {} MiB", path, maxSourceBytes >> 20);
    });
    if (tree.contains(path) && tree[path] != content) {
      note(path + " is there twice. The later one was used.");
    }
    tree[path] = std::move(content);
  }

  /// No mark depends on one, so it counts against no limit that would cost the submission.
  void storeSceneFile(const std::string& path, const ByteSource& source) {
    std::string content;
    source([&](std::string_view piece) {
      if ((sceneFileBytes += piece.size()) <= mostSceneFileBytes) content += piece;
    });
    if (sceneFileBytes <= mostSceneFileBytes) found.sceneFiles[path] = std::move(content);
  }

  void keep(const std::string& path, const ByteSource& source) {
    if (found.kept.size() >= maxKeptFiles && !isReportFile(path)) {
      return note(fmt::format("Only the first {} videos were kept.", maxKeptFiles));
    }
    if (found.kept.size() >= 2 * maxKeptFiles) return;
    const std::string stem = safeName(fs::path(path).stem());
    const std::string extension = lowerCase(fs::path(path).extension());
    std::string name = stem + extension;
    for (int copy = 2; exists(scratch / "kept" / name); ++copy) {
      name = fmt::format("{}-{}{}", stem, copy, extension);
    }
    spool(source, scratch / "kept" / name);
    if (file_size(scratch / "kept" / name) > 0) found.kept.push_back(name);
  }

  /// A damaged archive gives no sources at all: some of a solution would earn a wrong mark.
  void descend(const std::string& path, std::uint64_t depth, const ByteSource& source) {
    requireWithin(depth, limits.nesting, "nesting", path);
    const fs::path copy = scratch / fmt::format("archive-{}", depth);
    spool(source, copy);
    try {
      if (file_size(copy) == 0) throw DamagedArchive("it is empty");
      ArchiveReader reader(copy);
      while (const std::optional<ArchiveEntry> entry = reader.next()) {
        take(*entry, path + "/", depth, [&](const ByteSink& sink) { reader.read(sink); });
      }
    } catch (const DamagedArchive& error) {
      std::erase_if(found.sources, [&](auto& file) { return file.first.starts_with(path + "/"); });
      const std::string why = path + " cannot be read as an archive: " + error.what();
      if (found.damage.size() < maxUnpackingNotes) found.damage.push_back(why);
    }
    fs::remove(copy);
  }

  void note(const std::string& text) {
    if (std::ranges::count(found.notes, text) > 0) return;
    if (found.notes.size() < maxUnpackingNotes) found.notes.push_back(text);
  }
};

}  // namespace

bool isSceneFile(const std::string& path) {
  const std::string ending = lowerCase(fs::path(path).extension());
  // An archive of a level could swell in the grader's own process.
  return contains("/" + lowerCase(path), "/scenes/") && ending != ".pk3" &&
         std::ranges::count(sceneFileEndings, ending) > 0;
}

Unpacked unpack(const std::vector<Upload>& uploads, const SubmissionLimits& limits,
                const fs::path& scratch) {
  Unpacker unpacker{limits, scratch, uploads.size() == 1};
  std::optional<ArchiveReader> download;
  std::size_t position = 0;
  for (const Upload& upload : uploads) {
    if (!upload.entry) {
      const bool plain = is_regular_file(symlink_status(upload.file));
      unpacker.take({upload.name, plain ? ArchiveEntry::Kind::File : ArchiveEntry::Kind::Link,
                     plain ? file_size(upload.file) : 0},
                    "", 0, [&](const ByteSink& sink) { readInPieces(upload.file, sink); });
      continue;
    }
    try {
      if (!download) download.emplace(upload.file, ArchiveReader::Formats::Zip);
      std::optional<ArchiveEntry> entry;
      for (; position <= *upload.entry; ++position) entry = download->next();
      if (!entry || entry->path != upload.entryPath) {
        throw std::runtime_error(upload.file.string() + " was replaced during grading");
      }
      entry->path = upload.name;
      unpacker.take(*entry, "", 0, [&](const ByteSink& sink) { download->read(sink); });
    } catch (const DamagedArchive& error) {
      throw Unreadable("{}: the download is damaged here: {}", upload.name, error.what());
    }
  }
  return std::move(unpacker.found);
}

}  // namespace tumble
