#include "grader/classroom/platforms/feedback.hpp"

#include <fmt/format.h>

#include "grader/classroom/platforms/grade_sheet.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string zipOfReport(const std::string& page) {
  const ScratchFolder scratch;
  ArchiveWriter zip(scratch.path() / "report.zip");
  zip.add("report.html", page);
  zip.commit();
  return readFile(scratch.path() / "report.zip");
}

/// By path, the files that take a report to its students.
std::map<std::string, std::string> entriesFor(const Submission& submission,
                                              const std::string& page) {
  std::map<std::string, std::string> entries;
  const Student& student = submission.student;
  if (submission.platform == Platform::Moodle && isAllDigits(student.id)) {
    const std::string name = withReplaced(safeName(student.name), "_", " ");
    entries[fmt::format("{}_{}_assignsubmission_file_/report.html", name, student.id)] = page;
  }
  for (const std::string& address : submission.addresses) {
    if (submission.platform == Platform::Brightspace) entries[address + "/report.html"] = page;
    if (submission.platform == Platform::Ilias)
      entries["multi_feedback_reports/" + address + "/report.html"] = page;
    // Canvas shows the file under the name of the one that it answers, so a zip gets a zip.
    const bool isZip = lowerCase(address).ends_with(".zip");
    if (submission.platform == Platform::Canvas && (entries.empty() || isZip)) {
      entries = {{isZip ? address : address + ".html", isZip ? zipOfReport(page) : page}};
      if (isZip) break;
    }
  }
  return entries;
}

}  // namespace

bool takesFeedback(const Submission& submission) {
  return submission.platform == Platform::Moodle || !submission.addresses.empty();
}

std::string feedbackName(std::size_t number) {
  return number == 1 ? "feedback.zip" : fmt::format("feedback-{}.zip", number);
}

void FeedbackZips::begin() {
  if (zips_.empty()) zips_.push_back(std::make_unique<ArchiveWriter>(folder_ / feedbackName(1)));
}

void FeedbackZips::add(const Submission& submission, const std::string& page) {
  begin();
  for (const auto& [path, content] : entriesFor(submission, page)) {
    // A zip has each path twice, with two headers.
    const std::uint64_t size = content.size() + 2 * path.size() + 300;
    if (size > mostBytes_) tooLarge_.push_back(submission.student.id);
    if (bytes_ > 0 && bytes_ + size > mostBytes_) {
      zips_.back()->close();
      zips_.push_back(std::make_unique<ArchiveWriter>(folder_ / feedbackName(zips_.size() + 1)));
      bytes_ = 0;
    }
    zips_.back()->add(path, content);
    bytes_ += size;
  }
}

std::vector<std::string> FeedbackZips::commit(std::vector<std::string>& warnings) {
  std::vector<std::string> names;
  for (const auto& zip : zips_) {
    zip->commit();
    names.push_back(feedbackName(names.size() + 1));
  }
  for (std::size_t more = names.size() + 1; more > 1 && fs::remove(folder_ / feedbackName(more));)
    ++more;
  warnOf("Reports that are larger than feedback_megabytes have a zip each, which may be too",
         tooLarge_, warnings);
  return names;
}

}  // namespace tumble
