#include "grader/classroom/submissions/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstring>

#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// libarchive converts names to and from the thread's locale, and drops those that do not fit.
/// While this object lives, the locale is one that every name fits.
struct Utf8Locale {
  ~Utf8Locale() { uselocale(previous); }

  static inline const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
};

}  // namespace

ArchiveReader::ArchiveReader(const fs::path& file, Formats formats)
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
  const std::string path = withReplaced(readableName(name), "\\", "/");
  const auto size = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0));
  using enum ArchiveEntry::Kind;
  const auto type = archive_entry_filetype(entry);
  if (type == AE_IFDIR || path.ends_with('/')) return ArchiveEntry{path, Folder, size};
  const bool plain = type == AE_IFREG && archive_entry_hardlink(entry) == nullptr;
  return ArchiveEntry{path, plain ? File : Link, size};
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

ArchiveWriter::ArchiveWriter(const fs::path& file)
    : file_(file), pending_(file), archive_(archive_write_new(), archive_write_free) {
  const Utf8Locale locale;
  const std::string name = file.filename();
  if (name.ends_with(".tar.gz")) archive_write_add_filter_gzip(archive_.get());
  if (name.ends_with(".tar") || name.ends_with(".tar.gz")) {
    archive_write_set_format_pax_restricted(archive_.get());
  } else if (name.ends_with(".7z")) {
    archive_write_set_format_7zip(archive_.get());
  } else {
    archive_write_set_format_zip(archive_.get());
  }
  require(archive_write_open_filename(archive_.get(), pending_.path().c_str()) == ARCHIVE_OK);
}

void ArchiveWriter::add(const std::string& path, std::string_view content, unsigned mode) {
  const Utf8Locale locale;
  constexpr time_t year2020 = 1'577'880'000;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  const auto size = static_cast<la_ssize_t>(S_ISLNK(mode) ? 0 : content.size());
  archive_entry_set_pathname(entry.get(), path.c_str());
  archive_entry_set_mode(entry.get(), static_cast<mode_t>(S_ISLNK(mode) ? mode : AE_IFREG | mode));
  archive_entry_set_mtime(entry.get(), year2020, 0);
  archive_entry_set_size(entry.get(), size);
  if (S_ISLNK(mode)) archive_entry_set_symlink(entry.get(), std::string(content).c_str());
  require(archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN);
  require(size == 0 || archive_write_data(archive_.get(), content.data(), content.size()) == size);
}

void ArchiveWriter::close() {
  if (archive_) require(archive_write_close(archive_.get()) == ARCHIVE_OK);
  archive_.reset();
}

void ArchiveWriter::commit() {
  close();
  pending_.commit();
}

void ArchiveWriter::require(bool succeeded) const {
  if (succeeded) return;
  const int number = archive_errno(archive_.get());
  const char* cause = number > 0 ? std::strerror(number) : archive_error_string(archive_.get());
  throw std::runtime_error("cannot write " + file_.string() + ": " +
                           (cause != nullptr ? cause : "no reason"));
}

}  // namespace tumble
