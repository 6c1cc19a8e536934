// The zips of reports that a platform hands out to students, one file to each.
#pragma once

#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/submission.hpp"

namespace tumble {

/// Whether its platform takes such a zip.
bool takesFeedback(const Submission& submission);

/// feedback.zip, and then feedback-2.zip and so on. None appears before `commit`.
class FeedbackZips {
 public:
  FeedbackZips(fs::path folder, std::uint64_t mostBytes)
      : folder_(std::move(folder)), mostBytes_(mostBytes) {}

  /// Starts the first zip, even if no report goes into it.
  void begin();
  void add(const Submission& submission, const std::string& page);

  /// Returns their names, and removes any further ones of an earlier run.
  std::vector<std::string> commit(std::vector<std::string>& warnings);

 private:
  fs::path folder_;
  std::uint64_t mostBytes_;
  std::uint64_t bytes_ = 0;  ///< at most, in the last zip
  std::vector<std::unique_ptr<ArchiveWriter>> zips_;
  std::vector<std::string> tooLarge_;
};

/// "feedback.zip" for 1.
std::string feedbackName(std::size_t number);

}  // namespace tumble
