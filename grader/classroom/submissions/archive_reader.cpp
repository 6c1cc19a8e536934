#include "grader/classroom/submissions/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>

#include "grader/classroom/submissions/encoding.hpp"
#include "grader/classroom/submissions/utf8_locale.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

ArchiveEntry::Kind kindOf(archive_entry* entry, const std::string& path) {
  if (archive_entry_filetype(entry) == AE_IFDIR || path.ends_with('/')) {
    return ArchiveEntry::Kind::Folder;
  }
  const bool plain =
      archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
  return plain ? ArchiveEntry::Kind::File : ArchiveEntry::Kind::Link;
}

}  // namespace

ArchiveReader::ArchiveReader(const std::filesystem::path& file, Formats formats)
    : archive_(archive_read_new(), archive_read_free) {
  const Utf8Locale locale;
  // Read by its table of contents, a zip that was cut short is refused instead of marked in part.
  archive_read_support_format_zip_seekable(archive_.get());
  if (formats == Formats::Any) {
    // Asking for every filter would let an archive start outside programs.
    for (const auto support : {archive_read_support_format_tar, archive_read_support_format_7zip,
                               archive_read_support_format_rar, archive_read_support_format_rar5,
                               archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
      support(archive_.get());
    }
  }
  if (archive_read_open_filename(archive_.get(), file.c_str(), 16384) != ARCHIVE_OK) fail();
}

std::optional<ArchiveEntry> ArchiveReader::next() {
  const Utf8Locale locale;
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(archive_.get(), &entry);
  if (status == ARCHIVE_EOF) return {};
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
  if (archive_entry_is_encrypted(entry) != 0) throw DamagedArchive("it needs a password");
  const char* name = archive_entry_pathname(entry);
  if (name == nullptr) throw DamagedArchive("the name of an entry cannot be read");
  std::string path = printable(asUtf8(name, "CP437"));
  std::replace(path.begin(), path.end(), '\\', '/');
  const auto size = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0));
  return ArchiveEntry{path, kindOf(entry, path), size};
}

void ArchiveReader::read(const ByteSink& sink) {
  std::array<char, 65536> buffer;
  for (la_ssize_t size; (size = archive_read_data(archive_.get(), buffer.data(), buffer.size()));) {
    if (size < 0) fail();
    sink({buffer.data(), static_cast<std::size_t>(size)});
  }
}

void ArchiveReader::fail() const {
  const char* cause = archive_error_string(archive_.get());
  throw DamagedArchive(cause != nullptr ? trimmed(printable(cause)) : "it is damaged");
}

}  // namespace tumble
