// Submissions as they really arrive, made from the reference, for tests and the benchmark.
#pragma once

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble::samples {

struct Sample {
  std::string what;
  FileTree uploads;
  SubmissionStatus status = SubmissionStatus::Graded;
  std::string mention{};  ///< what the result must say somewhere
  std::string check{};    ///< the one check that must not pass
  CheckStatus checkStatus = CheckStatus::Passed;
};

/// The bomb among the samples is past this limit on the expanded size.
constexpr int expandedMegabytes = 16;

/// Every way of packing `solution`, which is the reference or differs from it only in comments.
std::vector<Sample> packings(const FileTree& solution);

/// Every way in which code misbehaves. Each differs from `solution` in one file.
std::vector<Sample> misbehaviours(const FileTree& solution);

FileTree referenceFiles();
FileTree inFolder(const std::string& prefix, const FileTree& files);

/// The bytes of an archive in the format that `extension` names.
std::string archiveOf(const FileTree& files, const std::string& extension = ".zip");

/// The zip that the assignment asks for.
FileTree cleanUpload(const FileTree& solution);

/// Participant 1000 + i is "Student i".
std::string participantId(std::size_t index);
void writeMoodleDownload(const std::vector<Sample>& samples, const std::filesystem::path& file);
std::string moodleWorksheet(std::size_t students);

}  // namespace tumble::samples
