// The marking desk, apart from HTTP: it answers a marker's questions, and saves their decisions.
#pragma once

#include <memory>
#include <mutex>

#include "grader/classroom/desk/mend.hpp"
#include "grader/classroom/desk/visit.hpp"

namespace tumble {

struct DeskRequest {
  std::string marker;
  std::map<std::string, std::string> query{};
  std::string body{};

  /// Empty if it is absent.
  std::string operator[](const std::string& name) const;
};

/// Threads may share one. Everything here throws InputError for a bad request, Forbidden, or
/// std::runtime_error if this machine is at fault.
class Desk {
 public:
  /// `confine` is asked before any code is run, and throws if it must not be.
  Desk(fs::path marks, fs::path course, std::function<Confinement()> confine);

  std::string keyOf(const std::string& marker) const;
  /// Empty if it is nobody's.
  std::string markerWith(const std::string& key);

  /// Null if there is no view or action of that name.
  Reply show(const std::string& view, const DeskRequest& request);
  Reply act(const std::string& action, const DeskRequest& request);

  /// A student's PDF or video, the reference's, or for the instructor a file to upload.
  fs::path fileFor(const DeskRequest& request);

 private:
  /// These two need the lock. The class is read again if its files have changed.
  std::shared_ptr<const GradedClass> currentClass();
  DeskVisit visitBy(const DeskRequest& request) {
    return {*currentClass(), book_, claims_, request.marker};
  }

  Reply decide(const DeskRequest& request);
  Reply open(const DeskRequest& request, bool takesNext);
  Reply mend(const DeskRequest& request);
  Reply releaseMarks(const DeskRequest& request);

  fs::path marks_, course_;
  std::function<Confinement()> confine_;
  std::string secret_;
  std::shared_ptr<const GradedClass> graded_;
  Descriptor lock_;  ///< on the folder of decisions
  Markbook book_;
  Claims claims_;
  std::map<std::string, std::pair<std::string, MendTrial>> trials_;  ///< each marker's last, by id
  std::mutex mutex_;
  std::mutex running_;  ///< held while code runs, so that one mend does not slow another's checks
};

}  // namespace tumble
