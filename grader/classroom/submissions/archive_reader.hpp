// Reads a zip, tar, 7z or rar archive, entry by entry. It writes nothing to disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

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

/// Everything here throws DamagedArchive.
class ArchiveReader {
 public:
  enum class Formats { Any, Zip };
  explicit ArchiveReader(const std::filesystem::path& file, Formats formats = Formats::Any);

  std::optional<ArchiveEntry> next();
  /// The content of the entry that `next` gave last.
  void read(const ByteSink& sink);

 private:
  [[noreturn]] void fail() const;

  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace tumble
