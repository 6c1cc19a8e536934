// All the decisions of a team, from the files of a course's marking/ folder.
#pragma once

#include <deque>
#include <map>

#include "grader/classroom/marking/decision.hpp"
#include "grader/system/files.hpp"

namespace tumble {

/// Stands for the student, in a question about decisions that concern the whole class.
constexpr const char* wholeClass = "";

/// Decisions are only ever added: undoing one is a decision too. A question about one student takes
/// no longer in a larger class.
class Markbook {
 public:
  Markbook() = default;

  /// Empty if there is no such folder. Throws InputError that names the file and the line.
  explicit Markbook(fs::path folder);

  /// Adds it to its marker's file, and returns once it is on the disk. Only one program may write
  /// to a folder. Throws std::runtime_error, and then nothing has changed.
  const Decision& save(Decision decision);

  /// Oldest first.
  const std::deque<Decision>& all() const { return all_; }
  std::vector<const Decision*> historyOf(const std::string& student) const;

  const Decision* find(const std::string& id) const;
  bool isUndone(const Decision& decision) const;

  /// The last of that kind and key that is not undone. It may be `off`.
  const Decision* latest(const std::string& student, const std::string& kind,
                         const std::string& key = "") const;

  /// Those in force, of one kind or of all, in the order in which their keys first came up.
  std::vector<const Decision*> standing(const std::string& student,
                                        const std::string& kind = "") const;

  /// That of `latest`, unless it is off.
  const Decision* inForce(const std::string& student, const std::string& kind,
                          const std::string& key = "") const;

 private:
  void add(Decision decision);

  fs::path folder_;
  std::deque<Decision> all_;
  // Places in `all_`.
  std::map<std::string, std::size_t> byId_;
  std::map<std::string, std::vector<std::size_t>> byStudent_;
  std::map<std::string, std::vector<std::size_t>> undoings_;
};

/// Markers whose names differ only in letter case or odd characters would share one.
std::string markerFileName(const std::string& marker);

}  // namespace tumble
