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

class Unpacker {
 public:
  Unpacker(const SubmissionLimits& limits, fs::path scratch)
      : limits_(limits), scratch_(std::move(scratch)) {}

  Unpacked run(const std::vector<Upload>& uploads) {
    alone_ = uploads.size() == 1;
    std::optional<ArchiveReader> download;
    std::size_t position = 0;
    for (const Upload& upload : uploads) {
      if (!upload.entry) {
        takeFromDisk(upload);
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
        take(*entry, "", 0, [&](const ByteSink& sink) { download->read(sink); });
      } catch (const DamagedArchive& error) {
        throw Unreadable("{}: the download is damaged here: {}", upload.name, error.what());
      }
    }
    return std::move(found_);
  }

 private:
  void takeFromDisk(const Upload& upload) {
    const bool plain = is_regular_file(symlink_status(upload.file));
    take({upload.name, plain ? ArchiveEntry::Kind::File : ArchiveEntry::Kind::Link,
          plain ? file_size(upload.file) : 0},
         "", 0, [&](const ByteSink& sink) { readInPieces(upload.file, sink); });
  }

  void take(const ArchiveEntry& entry, const std::string& folder, std::uint64_t depth,
            const ByteSource& source) {
    const std::string path = pathBelow(folder, entry.path);
    requireWithin(++entries_, limits_.entries, "entries", path);
    if (depth == 0) requireWithin(entry.size, limits_.uploadMegabytes, "upload_megabytes", path);
    expand(entry.size, path);
    if (entry.kind == ArchiveEntry::Kind::Folder || isDebris(path)) return;
    if (entry.kind == ArchiveEntry::Kind::Link) return refuseLink(path);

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
      store(found_.sources, path, counted);
    } else if (isSettingsFile(path)) {
      if (entry.size <= maxSourceBytes) store(found_.settings, path, counted);
    } else if (isReportFile(path) || isVideoFile(path)) {
      // The kit has videos and PDFs of its own, such as those of the gallery.
      const std::optional<fs::path> ours = kitOriginal(path);
      if (!ours || file_size(*ours) != entry.size) keep(path, counted);
    } else if (!archiveExtension(path).empty() || (alone_ && depth == 0)) {
      descend(path, depth + 1, counted);
    }
  }

  void expand(std::uint64_t bytes, const std::string& path) {
    requireWithin(bytes, limits_.expandedMegabytes, "expanded_megabytes", path);
    requireWithin(expanded_ += bytes, limits_.expandedMegabytes, "expanded_megabytes", path);
  }

  /// Leaving out a link to code would change the mark. Any other is harmless.
  void refuseLink(const std::string& path) {
    if (isSolutionFile(path) || !archiveExtension(path).empty()) {
      throw Unreadable(path + ": this is a link, and links are not followed");
    }
    note(path + " is a link, and was not followed.");
  }

  void store(FileTree& tree, const std::string& path, const ByteSource& source) {
    std::string content;
    source([&](std::string_view piece) {
      content += piece;
      requireWithin(text_ += piece.size(), limits_.sourceMegabytes, "source_megabytes", path);
      if (content.size() <= maxSourceBytes) return;
      throw Unreadable("{}: a source file may have at most {} MiB", path, maxSourceBytes >> 20);
    });
    if (tree.contains(path) && tree[path] != content) {
      note(path + " is there twice. The later one was used.");
    }
    tree[path] = std::move(content);
  }

  void keep(const std::string& path, const ByteSource& source) {
    if (found_.kept.size() >= maxKeptFiles && !isReportFile(path)) {
      return note(fmt::format("Only the first {} videos were kept.", maxKeptFiles));
    }
    if (found_.kept.size() >= 2 * maxKeptFiles) return;
    const std::string stem = safeName(fs::path(path).stem());
    const std::string extension = lowerCase(fs::path(path).extension());
    std::string name = stem + extension;
    for (int copy = 2; exists(scratch_ / "kept" / name); ++copy) {
      name = fmt::format("{}-{}{}", stem, copy, extension);
    }
    spool(source, scratch_ / "kept" / name);
    if (file_size(scratch_ / "kept" / name) > 0) found_.kept.push_back(name);
  }

  /// A damaged archive gives no sources at all: some of a solution would earn a wrong mark.
  void descend(const std::string& path, std::uint64_t depth, const ByteSource& source) {
    requireWithin(depth, limits_.nesting, "nesting", path);
    const fs::path copy = scratch_ / fmt::format("archive-{}", depth);
    spool(source, copy);
    try {
      if (file_size(copy) == 0) throw DamagedArchive("it is empty");
      ArchiveReader reader(copy);
      while (const std::optional<ArchiveEntry> entry = reader.next()) {
        take(*entry, path + "/", depth, [&](const ByteSink& sink) { reader.read(sink); });
      }
    } catch (const DamagedArchive& error) {
      std::erase_if(found_.sources,
                    [&](const auto& file) { return file.first.starts_with(path + "/"); });
      if (found_.damage.size() < maxUnpackingNotes) {
        found_.damage.push_back(
            fmt::format("{} cannot be read as an archive: {}", path, error.what()));
      }
    }
    fs::remove(copy);
  }

  void note(const std::string& text) {
    if (found_.notes.size() < maxUnpackingNotes && std::ranges::count(found_.notes, text) == 0) {
      found_.notes.push_back(text);
    }
  }

  const SubmissionLimits& limits_;
  fs::path scratch_;
  Unpacked found_;
  bool alone_ = false;  ///< a lone upload may be an archive under any name
  std::uint64_t entries_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t text_ = 0;
};

}  // namespace

Unpacked unpack(const std::vector<Upload>& uploads, const SubmissionLimits& limits,
                const fs::path& scratch) {
  return Unpacker(limits, scratch).run(uploads);
}

}  // namespace tumble
