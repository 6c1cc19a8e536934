#include "grader/classroom/desk/desk.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/desk/class_views.hpp"
#include "grader/classroom/desk/proposal.hpp"
#include "grader/classroom/desk/queue.hpp"
#include "grader/classroom/desk/release.hpp"
#include "grader/classroom/desk/student_view.hpp"
#include "grader/classroom/grading/scoring.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/hash.hpp"

namespace tumble {
namespace {

/// All links come from it, so they last until it is removed.
std::string secretOf(const fs::path& marks) {
  const ResultsFolder folder(marks);
  Roster::load(folder);
  const fs::path file = folder.classState("desk-key");
  if (!exists(file) || is_empty(file)) writePrivateFile(file, randomName());
  return readFile(file);
}

Descriptor lockedFolder(const fs::path& folder) {
  fs::create_directories(folder);
  Descriptor lock(::open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("{}: another `tumble desk` is using this folder", folder.string());
  }
  return lock;
}

const Candidate* candidateIn(const DeskRequest& request, const GradedClass& graded) {
  return request["student"].empty() ? nullptr : &graded.candidate(request["student"]);
}

void requireInstructor(const DeskRequest& request) {
  if (request.marker != instructorName) throw Forbidden("only the instructor can do that");
}

}  // namespace

std::string DeskRequest::operator[](const std::string& name) const {
  return query.contains(name) ? query.at(name) : "";
}

Desk::Desk(fs::path marks, fs::path course, std::function<Confinement()> confine)
    : marks_(std::move(marks)),
      course_(std::move(course)),
      confine_(std::move(confine)),
      secret_(secretOf(marks_)),
      graded_(std::make_shared<GradedClass>(marks_, course_, secret_)),
      lock_(lockedFolder(graded_->course.markingFolder)),
      book_(graded_->course.markingFolder),
      claims_(graded_->folder.classState("claims")) {}

std::string Desk::keyOf(const std::string& marker) const {
  // A marker who is removed and added again gets a new link.
  const Decision* member = book_.inForce(wholeClass, "member", marker);
  return hashOf({secret_, "marker", marker, member != nullptr ? member->id : ""}).substr(0, 32);
}

std::string Desk::markerWith(const std::string& key) {
  const std::lock_guard lock(mutex_);
  for (const std::string& marker : markersIn(book_)) {
    // The time that it takes to compare hashes tells nothing of the key.
    if (hashOf({keyOf(marker)}) == hashOf({key})) return marker;
  }
  return {};
}

std::shared_ptr<const GradedClass> Desk::currentClass() {
  if (graded_->isOutdated()) {
    const auto newer = std::make_shared<GradedClass>(marks_, course_, secret_);
    if (newer->assignment.name != graded_->assignment.name) {
      throw InputError("{} now holds another assignment; start the desk again", marks_.string());
    }
    graded_ = newer;
  }
  return graded_;
}

Reply Desk::show(const std::string& view, const DeskRequest& request) {
  const std::lock_guard lock(mutex_);
  const DeskVisit visit = visitBy(request);
  if (view == "desk") return deskView(visit);
  if (view == "queue") return queueView(visit);
  if (view == "students") return studentsView(visit);
  if (view == "mistakes") return mistakesView(visit);
  if (view == "release") return releaseView(visit);
  if (view == "mark") return markView(visit.graded.candidate(request["student"]), visit);
  if (view == "history") {
    return historyView(visit, std::strtoull(request["before"].c_str(), nullptr, 10));
  }
  if (view != "team") return {};
  Reply team = teamView(visit);
  team["keys"] = Reply::object();
  for (const std::string& marker : markersIn(book_)) {
    if (request.marker == instructorName) team["keys"][marker] = keyOf(marker);
  }
  return team;
}

Reply Desk::act(const std::string& action, const DeskRequest& request) {
  if (action == "decide") return decide(request);
  if (action == "open" || action == "next") return open(request, action == "next");
  if (action == "mend") return mend(request);
  if (action == "release") return releaseMarks(request);
  return {};
}

Reply Desk::open(const DeskRequest& request, bool takesNext) {
  const std::string section = request["section"];
  if (std::ranges::count(sections, section) == 0) throw InputError("there is no such section");
  const std::lock_guard lock(mutex_);
  const DeskVisit visit = visitBy(request);
  const Candidate* one = candidateIn(request, visit.graded);
  if (takesNext) one = claims_.takeNext(request.marker, section, one, visit.graded, book_);
  if (one == nullptr) return Reply::object();
  claims_.take(request.marker, one->id(), section, book_);
  return {{"handIn", handInView(*one, visit)}, {"mark", markView(*one, visit)}};
}

Reply Desk::decide(const DeskRequest& request) {
  Decision asked = decisionFromLine(request.body);
  const std::lock_guard lock(mutex_);
  const DeskVisit visit = visitBy(request);
  const Candidate* one = candidateIn(request, visit.graded);
  if (one != nullptr && !request["seen"].empty() && request["seen"] != handInStamp(one->found)) {
    throw InputError("this student has handed in something new; open them again");
  }
  // Only the desk can say what a mend gains.
  if (asked.kind == "mend" && !asked.off) {
    const auto trial = trials_.find(request.marker);
    if (one == nullptr || trial == trials_.end() || trial->second.first != one->id() ||
        trial->second.second.seen != handInStamp(one->found) ||
        trial->second.second.mend.key != asked.key) {
      throw InputError("run the change before you accept it");
    }
    const Decision& tried = trial->second.second.mend;
    std::tie(asked.edits, asked.gained, asked.lost) =
        std::tie(tried.edits, tried.gained, tried.lost);
  }
  const Decision& saved = book_.save(checkedDecision(asked, one, visit));
  return {{"id", saved.id}, {"key", saved.key}, {"words", visit.entryFor(saved)["words"]}};
}

Reply Desk::mend(const DeskRequest& request) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const GradedClass> graded = currentClass();
  lock.unlock();
  const Candidate& one = graded->candidate(request["student"]);
  std::unique_lock running(running_);
  MendTrial trial = tryMend(decisionFromLine(request.body).edits, one, *graded, confine_());
  running.unlock();
  trial.mend.key = randomName();

  // The checks' points as they stand, with any partial credit, are what the mend has to beat.
  lock.lock();
  const Result mark = graded->markOf(one, one.found, book_);
  const double cap = graded->rubric.cap;
  Reply reply{{"key", trial.mend.key},
              {"before", mark.capped(cap, &CheckResult::score)},
              {"after", pointsWithMend(mark, cap, trial.mend)},
              {"gained", trial.mend.gained},
              {"lost", trial.mend.lost},
              {"compileErrors", trial.result.compileErrors},
              {"checks", checksView(trial.result)}};
  trials_[request.marker] = {one.id(), std::move(trial)};
  return reply;
}

Reply Desk::releaseMarks(const DeskRequest& request) {
  requireInstructor(request);
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const GradedClass> graded = currentClass();
  const Markbook book = book_;
  lock.unlock();
  const ClassCounts counts = release(*graded, book);
  return {{"files", counts.files}, {"held", counts.held}, {"folder", graded->folder.path()}};
}

fs::path Desk::fileFor(const DeskRequest& request) {
  const std::lock_guard lock(mutex_);
  const GradedClass& graded = *currentClass();
  const std::string name = request["name"];
  if (request["student"] == referenceId) {
    return graded.folder.folderOf(referenceId) / fileOfToken(graded.reference, name);
  }
  if (const Candidate* one = candidateIn(request, graded)) {
    return graded.folder.folderOf(one->id()) / fileOfToken(one->found, name);
  }
  requireInstructor(request);
  const bool isUpload = name.ends_with(".csv") || name.ends_with(".zip");
  if (isUpload && name == safeName(name)) return graded.folder.path() / name;
  throw InputError("the class has no such file");
}

}  // namespace tumble
