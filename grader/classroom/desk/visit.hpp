// What one request to the desk sees.
#pragma once

#include <nlohmann/json.hpp>

#include "grader/classroom/desk/team.hpp"

namespace tumble {

using Reply = nlohmann::json;

struct DeskVisit {
  const GradedClass& graded;
  const Markbook& book;
  const Claims& claims;
  std::string marker;
  bool hidesNames = book.inForce(wholeClass, "hide_names") != nullptr;

  /// The handle, and the id and the name as this marker may see them.
  Reply who(const Candidate& one) const;

  /// While names are hidden, it takes the student's out of a message, such as one on their files.
  std::string masked(const std::string& text, const Candidate& one) const;

  /// Who decided what and when, for a list in which it can be undone.
  Reply entryFor(const Decision& decision) const;
};

/// Null if it is absent.
Reply numberOrNull(const std::optional<double>& number);

}  // namespace tumble
