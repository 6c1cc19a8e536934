// One thing that a marker decided. docs/course.md describes the line of text that holds it.
#pragma once

#include <array>
#include <string_view>

#include "grader/engine/marks/result.hpp"

namespace tumble {

/// The parts of a hand-in that people mark.
constexpr std::array<const char*, 2> sections{"report", "videos"};

/// A student that a decision is about, and what they had handed in at the time.
struct Subject {
  std::string id;
  std::string code{};                 ///< the hash of the source
  std::string report{};               ///< and of the PDFs
  std::vector<std::string> checks{};  ///< those that a shared mistake cost them
};

/// A later decision of the same kind and key replaces an earlier one, for its own students.
struct Decision {
  std::string id{};
  std::uint64_t number = 0;  ///< greater than that of every decision that its desk had seen
  std::string when{};
  std::string marker{};
  std::string kind{};
  std::string key{};
  bool off = false;  ///< it replaces the earlier one with nothing
  std::optional<double> points{};
  std::string text{};
  std::string section{};

  // Where a comment points: a line of a source file, or a moment of a video.
  std::string file{};
  std::size_t line = 0;
  std::string quote{};
  std::optional<double> seconds{};

  // What a mend changed, and the checks whose verdicts that turned.
  std::vector<LineEdit> edits{};
  std::vector<std::string> gained{};
  std::vector<std::string> lost{};

  std::vector<std::string> markers{};  ///< who shares a section's work
  std::vector<Subject> students{};     ///< none if it concerns the class as a whole

  const Subject* subject(const std::string& student) const;
};

struct DecisionKind {
  enum Trait : unsigned {
    OfStudents = 1,
    NeedsPoints = 2,
    NeedsText = 4,
    OnCode = 8,     ///< it may be wrong for other code
    OnReport = 16,  ///< or for another PDF
    Additive = 32,  ///< each is a new one, unless it gives the key of an earlier
    ByInstructor = 64,
  };

  std::string_view name;
  unsigned traits;

  bool is(Trait trait) const { return (traits & trait) != 0; }

  /// Throws InputError.
  static const DecisionKind& named(const std::string& name);
};

/// One line of JSON, without its end.
std::string toLine(Decision decision);

/// The reverse. Throws InputError that gives the cause, and not the place.
Decision decisionFromLine(const std::string& line);

/// Throws InputError if it lacks something that its kind needs.
void requireComplete(const Decision& decision);

}  // namespace tumble
