#include "grader/classroom/desk/student_view.hpp"

#include <algorithm>

#include "grader/classroom/desk/queue.hpp"
#include "grader/classroom/grading/stored_source.hpp"
#include "grader/classroom/marking/ruling.hpp"
#include "grader/classroom/marking/wording.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

Reply clipView(const Clip& clip) {
  return {{"token", fileToken(clip.file)}, {"poster", fileToken(clip.poster)}};
}

Reply videosOf(const Candidate& one, const DeskVisit& visit) {
  Reply videos = Reply::array();
  const std::vector<Clip>& models = visit.graded.reference.clips;
  for (const Clip& clip : one.found.clips) {
    Reply& video = videos.emplace_back(clipView(clip));
    video["title"] = clip.ownScene ? visit.masked(clip.scene, one) : clip.scene;
    video["failure"] = clip.failure;
    const auto model = std::ranges::find(models, clip.scene, &Clip::scene);
    if (model != models.end() && !clip.ownScene) video["model"] = clipView(*model);
  }
  return videos;
}

Reply submittedFilesOf(const Candidate& one, bool (*isWanted)(const std::string&),
                       const DeskVisit& visit) {
  Reply files = Reply::array();
  for (const fs::path file : one.found.submittedFiles) {
    if (!isWanted(file)) continue;
    const std::string name =
        visit.hidesNames ? fmt::format("file {}{}", files.size() + 1, file.extension().string())
                         : file.filename().string();
    files.push_back({{"token", fileToken(file)}, {"title", name}});
  }
  return files;
}

Reply sectionsView(const Candidate& one, const DeskVisit& visit) {
  Reply views;
  for (const std::string section : sections) {
    const auto mark = sectionMark(one.id(), section, visit.graded.course, visit.book);
    Reply items = Reply::array();
    for (const Decision* item : visit.book.standing(wholeClass, "item")) {
      if (item->section != section) continue;
      items.push_back({{"key", item->key},
                       {"text", item->text},
                       {"points", item->points.value_or(0)},
                       {"applied", visit.book.inForce(one.id(), "apply", item->key) != nullptr}});
    }
    views[section] = {{"items", items},
                      {"clean", visit.book.inForce(one.id(), "marked", section) != nullptr},
                      {"marker", mark ? mark->marker : ""},
                      {"points", mark ? Reply(mark->points) : Reply()},
                      {"owner", ownerOf(one, section, visit.graded, visit.book)},
                      {"holder", visit.claims.holderOf(one.id(), section, visit.book)}};
  }
  return views;
}

/// What a marker would look for beside the score. Items of the rubric show in their sections.
Reply standingView(const Candidate& one, const Result& found, const DeskVisit& visit) {
  Reply entries = Reply::array();
  for (const Decision* decision : visit.book.standing(one.id())) {
    const bool stale = isStale(*decision, found, visit.book);
    const std::string& kind = decision->kind;
    if (kind == "confirm" || (!stale && (kind == "apply" || kind == "marked"))) continue;
    Reply& entry = entries.emplace_back(visit.entryFor(*decision));
    entry.update({{"kind", kind},
                  {"key", decision->key},
                  {"text", decision->text},
                  {"stale", stale},
                  {"words", decisionInWords(*decision, visit.book)},
                  {"place", visit.masked(placeOf(*decision), one)},
                  {"file", decision->seconds ? fileToken(decision->file) : decision->file},
                  {"line", decision->line},
                  {"seconds", numberOrNull(decision->seconds)}});
  }
  return entries;
}

/// The keys that overrides.toml sets for the student.
std::vector<std::string> writtenKeys(const Candidate& one, const Course& course) {
  const auto entry = course.overrides.find(one.id());
  if (entry == course.overrides.end()) return {};
  const Override& written = entry->second;
  std::vector<std::string> keys;
  if (written.score) keys.emplace_back("score");
  if (written.report) keys.emplace_back("report");
  if (written.daysLate) keys.emplace_back("days_late");
  if (written.reading) keys.emplace_back("reading");
  for (const auto& check : written.checks) keys.push_back(check.first);
  return keys;
}

}  // namespace

Reply handInView(const Candidate& one, const DeskVisit& visit) {
  const GradedClass& graded = visit.graded;
  Reply source = Reply::array();
  for (const auto& [path, bytes] : storedSource(graded.folder, one.id())) {
    source.push_back({{"path", path},
                      {"lines", sourceLines(bytes)},
                      {"untouched", isUntouched(bytes, graded.assignment)}});
  }
  const std::size_t count = graded.candidates.size();
  const std::size_t place = graded.placeOf(one);
  return {{"student", visit.who(one)},
          {"previous", graded.candidates[(place + count - 1) % count].handle},
          {"following", graded.candidates[(place + 1) % count].handle},
          {"reports", submittedFilesOf(one, isReportFile, visit)},
          {"videos", videosOf(one, visit)},
          {"ownVideos", submittedFilesOf(one, isVideoFile, visit)},
          {"source", source}};
}

Reply checksView(const Result& mark) {
  Reply checks = Reply::array();
  for (const CheckResult& check : mark.checks) {
    Reply& view = checks.emplace_back(Reply{{"id", check.id},
                                            {"status", statusInWords(check)},
                                            {"score", check.score},
                                            {"max", check.maxScore}});
    if (!check.fellShort() && check.status != CheckStatus::Blocked) continue;
    view["evidence"] = {{"place", check.place},
                        {"message", check.message},
                        {"hint", check.hint},
                        {"findings", check.findings},
                        {"output", check.output}};
  }
  return checks;
}

Reply markView(const Candidate& one, const DeskVisit& visit) {
  const Result found = visit.graded.detailsOf(one);
  Result mark = visit.graded.markOf(one, found, visit.book);
  Reply adjustments = Reply::array();
  for (const Adjustment& change : mark.adjustments) {
    adjustments.push_back({{"reason", change.reason}, {"points", change.points}});
  }
  Reply history = Reply::array();
  for (const Decision* decision : visit.book.historyOf(one.id())) {
    history.push_back(visit.entryFor(*decision));
  }
  Reply phrases = Reply::array();
  for (const Decision* phrase : visit.book.standing(wholeClass, "phrase")) {
    phrases.push_back({{"key", phrase->key}, {"text", phrase->text}});
  }
  Reply edits = Reply::array();
  for (const LineEdit& edit : mark.mends) {
    edits.push_back({{"file", edit.file}, {"line", edit.line}, {"after", edit.after}});
  }
  // A place starts with the name of the student's zip.
  for (CheckResult& check : mark.checks) check.place = visit.masked(check.place, one);
  return {{"seen", handInStamp(found)},
          {"score", numberOrNull(mark.score)},
          {"max", mark.maxScore},
          {"provisional", mark.provisional},
          {"adjustments", adjustments},
          {"compileErrors", mark.compileErrors},
          {"checks", checksView(mark)},
          {"questions", questionsOn(one, mark, visit)},
          {"sections", sectionsView(one, visit)},
          {"standing", standingView(one, found, visit)},
          {"written", writtenKeys(one, visit.graded.course)},
          {"edits", edits},
          {"phrases", phrases},
          {"history", history}};
}

}  // namespace tumble
