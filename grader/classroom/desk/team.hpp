// Who may use the desk, and who marks what.
#pragma once

#include "grader/classroom/desk/graded_class.hpp"

namespace tumble {

/// The marker who starts the desk, adds the others and releases the marks.
constexpr const char* instructorName = "instructor";

/// The instructor first.
std::vector<std::string> markersIn(const Markbook& book);

/// Whether a section waits for a marker. It does not if the score is missing, or is settled
/// otherwise.
bool awaitsMarker(const Candidate& one, const std::string& section, const GradedClass& graded,
                  const Markbook& book);

/// The marker whose share this is. Empty if the section is not split.
std::string ownerOf(const Candidate& one, const std::string& section, const GradedClass& graded,
                    const Markbook& book);

/// What each marker has in hand. It is kept in a file, so that it outlasts a restart of the desk.
class Claims {
 public:
  explicit Claims(fs::path file);

  /// The member of the team who has it. Empty if nobody does.
  std::string holderOf(const std::string& id, const std::string& section,
                       const Markbook& book) const;

  /// The marker lets go of what they had, and takes this unless another has it.
  void take(const std::string& marker, const std::string& id, const std::string& section,
            const Markbook& book);

  /// Takes the next unmarked student that is the marker's to mark, going round the class from
  /// `after`. Null if there is none.
  const Candidate* takeNext(const std::string& marker, const std::string& section,
                            const Candidate* after, const GradedClass& graded,
                            const Markbook& book);

 private:
  fs::path file_;
  std::map<std::string, std::pair<std::string, std::string>> byMarker_;
};

}  // namespace tumble
