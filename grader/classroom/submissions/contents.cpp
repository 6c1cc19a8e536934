#include "grader/classroom/submissions/contents.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxKeptFiles = 100;
constexpr std::size_t maxPathBytes = 1024;
constexpr std::size_t maxUnpackingNotes = 10;

/// The submission is at fault, and needs a person. The message says why.
struct Unreadable : InputError {
  using InputError::InputError;
};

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

/// Text goes into memory; only reports, videos and inner archives touch the disk, under names that
/// are chosen here. Throws Unreadable or, if this machine is at fault, std::runtime_error.
class Unpacked {
 public:
  FileTree sources;                 ///< an archive counts as a folder of the same name
  FileTree settings;                ///< TOML and CMake files
  std::vector<std::string> kept;    ///< the names of the reports and videos
  std::vector<std::string> damage;  ///< the archives that were left out, and why
  std::vector<std::string> notes;

  /// Reports and videos go into `scratch`/kept.
  Unpacked(const std::vector<Upload>& uploads, const SubmissionLimits& limits, fs::path scratch)
      : limits_(limits), scratch_(std::move(scratch)), alone_(uploads.size() == 1) {
    std::optional<ArchiveReader> download;
    std::size_t position = 0;
    for (const Upload& upload : uploads) {
      if (!upload.entry) {
        const bool plain = is_regular_file(symlink_status(upload.file));
        take({upload.name, plain ? ArchiveEntry::Kind::File : ArchiveEntry::Kind::Link,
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
        take(*entry, "", 0, [&](const ByteSink& sink) { download->read(sink); });
      } catch (const DamagedArchive& error) {
        throw Unreadable("{}: the download is damaged here: {}", upload.name, error.what());
      }
    }
  }

 private:
  void take(const ArchiveEntry& entry, const std::string& folder, std::uint64_t depth,
            const ByteSource& source) {
    const std::string path = pathBelow(folder, entry.path);
    requireWithin(++entries_, limits_.entries, "entries", path);
    if (depth == 0) requireWithin(entry.size, limits_.uploadMegabytes, "upload_megabytes", path);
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
      store(sources, path, counted);
    } else if (isSettingsFile(path)) {
      if (entry.size <= maxSourceBytes) store(settings, path, counted);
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
    if (kept.size() >= maxKeptFiles && !isReportFile(path)) {
      return note(fmt::format("Only the first {} videos were kept.", maxKeptFiles));
    }
    if (kept.size() >= 2 * maxKeptFiles) return;
    const std::string stem = safeName(fs::path(path).stem());
    const std::string extension = lowerCase(fs::path(path).extension());
    std::string name = stem + extension;
    for (int copy = 2; exists(scratch_ / "kept" / name); ++copy) {
      name = fmt::format("{}-{}{}", stem, copy, extension);
    }
    spool(source, scratch_ / "kept" / name);
    if (file_size(scratch_ / "kept" / name) > 0) kept.push_back(name);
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
      std::erase_if(sources, [&](const auto& file) { return file.first.starts_with(path + "/"); });
      if (damage.size() < maxUnpackingNotes) {
        damage.push_back(fmt::format("{} cannot be read as an archive: {}", path, error.what()));
      }
    }
    fs::remove(copy);
  }

  void note(const std::string& text) {
    if (notes.size() < maxUnpackingNotes && std::ranges::count(notes, text) == 0) {
      notes.push_back(text);
    }
  }

  const SubmissionLimits& limits_;
  fs::path scratch_;
  bool alone_;  ///< a lone upload may be an archive under any name
  std::uint64_t entries_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t text_ = 0;
};

/// Takes our own files out, so that a stray piece of base/ is not taken for a solution. Notes those
/// that were changed.
void removeKitFiles(Unpacked& unpacked, std::vector<std::string>& notes) {
  std::vector<std::string> changed;
  const auto isOurs = [&](const auto& file) {
    const std::optional<fs::path> original = kitOriginal(file.first);
    const bool isRubric = fs::path(file.first).filename() == "rubric.toml";
    if (!original && !isRubric) return false;
    const bool same = original && sameText(file.second, readFile(*original));
    if (!same && contains("/" + file.first, "/videos/") && !isRubric) return false;
    if (!same) changed.push_back(file.first);
    // By this header findSolution knows a kit, and passes over what was added to its base/.
    return !file.first.ends_with("/hooks.hpp");
  };
  for (FileTree* tree : {&unpacked.sources, &unpacked.settings}) std::erase_if(*tree, isOurs);
  if (changed.empty()) return;
  const std::size_t more = changed.size() - std::min<std::size_t>(changed.size(), 5);
  changed.resize(changed.size() - more);
  notes.push_back(
      fmt::format("The course's own base, rubric and build files were used. These differ from "
                  "them, and were ignored: {}{}.",
                  join(changed, ", "), more > 0 ? fmt::format(" and {} more", more) : ""));
}

Solution chooseSolution(const Unpacked& unpacked, const Assignment& assignment) {
  std::optional<Solution> solution = findSolution(unpacked.sources, assignment, true);
  const bool hasWork = solution && std::ranges::any_of(solution->files, [&](const auto& file) {
                         return isUnit(file.first) && !isUntouched(file.second, assignment);
                       });
  // With only stubs beside it, the damaged archive most likely held the work.
  if (!unpacked.damage.empty() && !hasWork) throw Unreadable(unpacked.damage.front());
  if (solution) return std::move(*solution);
  throw Unreadable("no C++ source for {} was found{}", assignment.name,
                   unpacked.kept.empty() ? "" : ", only a report or videos");
}

void flagGaps(const Unpacked& unpacked, Contents& contents) {
  const auto tellBoth = [&](const char* kind, const std::string& text) {
    contents.notes.push_back(text);
    contents.flags.push_back({kind, text});
  };
  for (const std::string& note : contents.solution->notes) tellBoth("several_copies", note);
  for (const std::string& damage : unpacked.damage) tellBoth("damaged_archive", damage);
  if (std::ranges::none_of(unpacked.kept, isReportFile)) {
    tellBoth("no_report", "No PDF report was handed in.");
  }
  if (std::ranges::none_of(unpacked.kept, isVideoFile)) {
    tellBoth("no_video", "No video was handed in.");
  }
}

}  // namespace

Contents readContents(const Submission& submission, const Assignment& assignment,
                      const SubmissionLimits& limits, const fs::path& scratch) {
  Contents contents;
  try {
    Unpacked unpacked(submission.uploads, limits, scratch);
    contents.kept = unpacked.kept;
    contents.notes = unpacked.notes;
    removeKitFiles(unpacked, contents.notes);
    contents.solution = chooseSolution(unpacked, assignment);
    flagGaps(unpacked, contents);
    for (auto& [path, text] : unpacked.settings) {
      const bool isScene = lowerCase(path).ends_with(".toml") && contains(text, "[[");
      if (isScene) contents.scenes[path] = std::move(text);
    }
  } catch (const Unreadable& error) {
    contents.problem = error.what();
  }
  return contents;
}

Solution readCode(const fs::path& path, const Assignment& assignment,
                  const SubmissionLimits& limits, bool followLinks) try {
  std::vector<Upload> uploads = uploadsAt(path);
  // The rest would only be copied, or cost a note.
  const auto isNotCode = [](const Upload& upload) { return !mayBeCode(upload.name); };
  if (is_directory(path)) std::erase_if(uploads, isNotCode);
  for (Upload& upload : uploads) {
    if (followLinks && is_regular_file(upload.file)) upload.file = fs::canonical(upload.file);
  }
  const ScratchFolder scratch;
  Unpacked unpacked(uploads, limits, scratch.path());
  std::vector<std::string> kitNotes;
  removeKitFiles(unpacked, kitNotes);
  Solution solution = chooseSolution(unpacked, assignment);
  for (const auto* notes : {&unpacked.notes, &unpacked.damage, &kitNotes}) {
    solution.notes.insert(solution.notes.end(), notes->begin(), notes->end());
  }
  const fs::path top = is_directory(path) ? path : path.parent_path();
  solution.folder = solution.folder.empty() ? top : top / solution.folder;
  return solution;
} catch (const Unreadable& error) {
  throw InputError("{}: no solution can be read: {}", path.string(), error.what());
}

}  // namespace tumble
