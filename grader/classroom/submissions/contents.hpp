// What is in a submission: the solution, the student's own scenes, and what to tell people.
#pragma once

#include "base/input/toml_table.hpp"
#include "grader/classroom/course/course.hpp"
#include "grader/classroom/submissions/submission.hpp"
#include "grader/engine/compile/solution.hpp"

namespace tumble {

struct Contents {
  std::optional<Solution> solution{};  ///< none if it is unreadable
  std::string problem{};               ///< why
  FileTree scenes{};                   ///< TOML files that look like scenes, and are not ours
  std::vector<std::string> kept{};     ///< the names of the reports and videos in `scratch`/kept
  std::vector<std::string> notes{};    ///< for the student
  std::vector<Flag> flags{};           ///< for the instructor
  std::optional<std::size_t> kitRevision{};
  FileTree sceneFiles{};  ///< what those scenes may name

  /// It gives only those, and lasts as long as this does.
  FileSource sceneFileSource() const;
};

/// Throws std::runtime_error only if this machine is at fault.
Contents readContents(const Submission& submission, const Assignment& assignment,
                      const SubmissionLimits& limits, const std::filesystem::path& scratch);

/// The solution in a folder or archive, chosen as `readContents` would. Links are followed only if
/// asked, as for code of one's own. Throws InputError.
Solution readCode(const std::filesystem::path& path, const Assignment& assignment,
                  const SubmissionLimits& limits, bool followLinks);

}  // namespace tumble
