#include "grader/classroom/submissions/hand_in.hpp"

#include <algorithm>

#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// The first entry of every zip that is made here. Only such a zip is ever replaced.
constexpr const char* packLabel = "packed-by-tumble.txt";

bool wasPackedHere(const fs::path& zip) try {
  const auto first = ArchiveReader(zip, ArchiveReader::Formats::Zip).next();
  return first && first->path == packLabel;
} catch (const DamagedArchive&) {
  return false;
}

std::string readAttachment(const fs::path& file) try {
  std::error_code error;
  if (!is_regular_file(file, error)) throw InputError(file.string() + ": there is no such file");
  if (file_size(file) == 0) throw InputError(file.string() + ": this file is empty");
  return readFile(file);
} catch (const std::runtime_error& unreadable) {
  throw InputError(unreadable.what());
}

std::string readPdf(const fs::path& file) {
  std::string content = readAttachment(file);
  // Readers accept the signature anywhere in the first kilobyte.
  if (!contains(content.substr(0, 1024), "%PDF-")) {
    throw InputError(file.string() + ": this is not a PDF; export it as one from your editor");
  }
  return content;
}

std::string placeInZip(const fs::path& file) {
  std::string name = safeName(file.filename());
  if (isVideoFile(name)) return "videos/" + name;
  if (lowerCase(name).ends_with(".toml")) return "scenes/" + name;
  if (isReportFile(name)) return name;
  throw InputError(file.string() + ": the grader takes only videos, scenes and PDFs with the code");
}

}  // namespace

HandIn::HandIn(fs::path zip, const fs::path& report) : zip_(std::move(zip)) {
  if (lowerCase(zip_.extension()) != ".zip") {
    throw InputError(zip_.string() + ": the name must end in .zip");
  }
  if (exists(zip_) && !(is_regular_file(zip_) && wasPackedHere(zip_))) {
    throw InputError(
        "{}: this is there already, and `tumble pack` did not make it; take another name",
        zip_.string());
  }
  entries_["report.pdf"] = readPdf(report);
}

void HandIn::addCode(const Solution& solution, const Assignment& assignment) {
  for (const auto& [path, content] : solution.files) {
    entries_[fmt::format("student/{}/{}", assignment.name, path)] = content;
  }
}

void HandIn::addFile(const fs::path& file) {
  const std::string place = placeInZip(file);
  const std::string content = isReportFile(place) ? readPdf(file) : readAttachment(file);
  if (entries_.try_emplace(place, content).first->second != content) {
    throw InputError("{}: the zip has another {} already", file.string(), place);
  }
}

bool HandIn::hasVideoOf(const std::string& scene) const {
  return std::ranges::any_of(entries_, [&](const auto& entry) {
    return isVideoFile(entry.first) && lowerCase(fs::path(entry.first).stem()) == scene;
  });
}

Contents HandIn::write(const Assignment& assignment) const {
  const ScratchFolder scratch;
  const fs::path draft = scratch.path() / "hand-in.zip";
  ArchiveWriter writer(draft);
  writer.add(packLabel, fmt::format("{}, tumble {}\n", assignment.name, tumbleVersion()));
  for (const auto& [path, content] : entries_) writer.add(path, content);
  writer.commit();

  const Submission submission = findSubmissions({draft.string()}).submissions.at(0);
  Contents contents = readContents(submission, assignment, {}, scratch.path() / "unpacked");
  if (!contents.solution) {
    throw InputError("{} was not written, as the grader could not read it: {}", zip_.string(),
                     contents.problem);
  }
  writeFile(zip_, readFile(draft));
  return contents;
}

std::vector<std::string> gapsInCode(const Result& result, const Assignment& assignment) {
  std::vector<std::string> gaps;
  gaps.reserve(result.compileErrors.size());
  for (const std::string& error : result.compileErrors) {
    gaps.push_back("code that compiles: " + error.substr(0, error.find('\n')));
  }
  for (const Part& part : assignment.parts) {
    if (!part.required && !result.attempts(part.id)) continue;
    std::vector<std::string> tasks;
    for (const CheckResult& check : result.checks) {
      const bool isStub = partOf(check.id) == part.id && check.status == CheckStatus::NotAttempted;
      if (isStub && std::ranges::count(tasks, check.task) == 0) tasks.push_back(check.task);
    }
    if (!tasks.empty()) gaps.push_back("code for " + join(tasks, ", "));
  }
  return gaps;
}

}  // namespace tumble
