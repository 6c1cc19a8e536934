// Reads and writes archives, entry by entry.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>

#include "grader/system/files.hpp"

struct archive;

namespace tumble {

struct DamagedArchive : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ArchiveEntry {
  enum class Kind { File, Folder, Link };  ///< a device or pipe counts as a link
  std::string path;                        ///< in UTF-8, with '/' between folders; not yet trusted
  Kind kind = Kind::File;
  std::uint64_t size = 0;  ///< as the archive claims
};

/// Takes a file's content, piece by piece.
using ByteSink = std::function<void(std::string_view)>;

/// Of a zip, tar, 7z or rar. It writes nothing to disk. Everything here throws DamagedArchive.
class ArchiveReader {
 public:
  enum class Formats { Any, Zip };
  explicit ArchiveReader(const fs::path& file, Formats formats = Formats::Any);

  std::optional<ArchiveEntry> next();
  /// The content of the entry that `next` gave last.
  void read(const ByteSink& sink);

 private:
  [[noreturn]] void fail() const;

  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

/// The archive appears whole or not at all, and the same entries always give the same bytes.
/// Everything here throws std::runtime_error that names the file.
class ArchiveWriter {
 public:
  /// A name that ends in .tar, .tar.gz or .7z gives that format, and any other a zip.
  explicit ArchiveWriter(const fs::path& file);

  /// With S_IFLNK in `mode`, the entry is a link and `content` is its target.
  void add(const std::string& path, std::string_view content, unsigned mode = 0644);
  /// Ends it, and gives back its file handle. `commit` does that too.
  void close();
  void commit();

 private:
  void require(bool succeeded) const;

  fs::path file_;
  PendingFile pending_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace tumble
