#include "grader/classroom/reports/student_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "grader/classroom/reports/page.hpp"
#include "grader/classroom/reports/plot_figure.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

const char* toneOf(double score, double maxScore, const Result& result, const std::string& id) {
  if (score == 0 && !result.attempts(id) && !result.hasUncompiled(id)) return "idle";
  return score >= maxScore - 1e-9 ? "good" : score > 0 ? "fair" : "poor";
}

/// Those of the check's plots that show its failure, or else the others.
PageValue plotsOf(const CheckResult& check, bool failed) {
  std::string figures;
  for (const Plot& plot : check.plots) {
    if (plot.failed == failed && !plot.points.empty()) figures += plotFigure(plot);
  }
  return figures.empty() ? PageValue(false) : PageValue(figures);
}

/// A compile error's quoted line and its caret are set apart, as they must not be wrapped.
PageValue messageFields(const std::string& message) {
  std::vector<std::string> words;
  std::vector<std::string> source;
  for (const std::string& line : split(trimmed(message), '\n')) {
    const std::size_t margin = line.find_first_not_of(" 0123456789");
    const bool isQuoted = margin == 6 && line[margin] == '|';
    (isQuoted ? source : words).push_back(line);
  }
  return PageFields{{"words", pageText(join(words, "\n"))},
                    {"source", pageText(join(source, "\n"))}};
}

PageValue checkFields(const CheckResult& check) {
  const bool passed = check.status == CheckStatus::Passed;
  const char* tone = passed ? "good" : check.fellShort() || check.uncompiled ? "poor" : "idle";
  return PageFields{
      {"id", check.id},
      {"passed", passed},
      {"task", check.task},
      {"failedPlots", plotsOf(check, true)},
      {"plots", plotsOf(check, false)},
      {"watch", pageText(check.watch)},
      {"status", statusInWords(check)},
      {"tone", check.status == CheckStatus::Blocked ? "fair" : tone},
      {"score", showPoints(check.score)},
      {"max", showPoints(check.maxScore)},
      {"hidden", check.hidden},
      {"place", pageText(check.place)},
      {"message", check.message.empty() ? PageValue(false) : messageFields(check.message)},
      {"findings", pageList(check.findings, pageSentence)},
      {"hint", pageText(check.hint)},
      {"output", pageText(check.output)},
      {"again", pageText(check.again)}};
}

void addTask(const Task& task, const Result& result, PageList& tasks) {
  PageList checks;
  double score = 0;
  double maxScore = 0;
  for (const CheckResult& check : result.checks) {
    if (check.task != task.id) continue;
    checks.push_back(checkFields(check));
    score += check.score;
    maxScore += check.maxScore;
  }
  if (checks.empty()) return;
  tasks.push_back(PageFields{{"id", task.id},
                             {"title", task.title},
                             {"section", task.section},
                             {"tone", toneOf(score, maxScore, result, task.id)},
                             {"uncompiled", result.hasUncompiled(task.id)},
                             {"score", showPoints(score)},
                             {"max", showPoints(maxScore)},
                             {"checks", checks}});
}

PageList partFields(const Result& result, const Assignment& assignment) {
  return pageList(result.parts, [&](const PartResult& part) {
    PageList tasks;
    for (const Task& task : assignment.tasks) {
      if (partOf(task.id) == part.id) addTask(task, result, tasks);
    }
    const auto known = std::ranges::find(assignment.parts, part.id, &Part::id);
    return PageFields{{"id", part.id},
                      {"title", known != assignment.parts.end() ? known->title : part.id},
                      {"attempted", result.attempts(part.id) || result.hasUncompiled(part.id)},
                      {"tone", toneOf(part.score, part.maxScore, result, part.id)},
                      {"score", showPoints(part.score)},
                      {"max", showPoints(part.maxScore)},
                      {"share", pageShare(part.score, part.maxScore)},
                      {"tasks", tasks}};
  });
}

/// Checks come in the order of the tasks, so the earliest failure is the one that others build on.
PageValue firstToFix(const Result& result, const Assignment& assignment) {
  auto check = std::ranges::find_if(result.checks, &CheckResult::fellShort);
  const bool failed = check != result.checks.end();
  if (!failed && result.score < result.maxScore) {
    check = std::ranges::find(result.checks, CheckStatus::NotAttempted, &CheckResult::status);
  }
  if (check == result.checks.end() || !result.compileErrors.empty()) return false;
  // Of that task's failures, one with a finding says the most, and then one with a hint.
  const auto worth = [](const CheckResult& one) {
    return std::pair(!one.findings.empty(), !one.hint.empty());
  };
  for (auto other = check; other != result.checks.end(); ++other) {
    if (other->task == check->task && other->fellShort() && worth(*other) > worth(*check))
      check = other;
  }
  const auto waiting = std::ranges::count_if(result.checks, [&](const CheckResult& other) {
    return std::ranges::count(other.blockedBy, check->task) > 0;
  });
  PageValue fields = checkFields(*check);
  fields.set("failed", failed);
  fields.set("title", assignment.taskOf(check->id).title);
  fields.set("finding", pageSentence(check->findings.empty() ? "" : check->findings.front()));
  fields.set("waiting", pageText(waiting > 0 ? std::to_string(waiting) : ""));
  return fields;
}

std::string dataUrl(const std::string& type, const std::string& bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:" + type + ";base64,";
  unsigned group = 0, bits = 0;  // the lowest `bits` bits of the group are still to be written
  for (const char byte : bytes) {
    group = group << 8 | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) url += digits[group >> (bits - 6) & 63];
  }
  if (bits > 0) url += digits[group << (6 - bits) & 63];
  return url + std::string((3 - bytes.size() % 3) % 3, '=');
}

/// Each video, beside the reference's of the same scene if there is one.
PageList clipFields(const Result& result, const Surroundings& around) {
  const ModelVideos& model = around.model;
  const fs::path& folder = around.stillsFolder;
  const auto posterOf = [&](const std::string& path) {
    return folder.empty() ? pageLink(path) : dataUrl("image/jpeg", readFile(folder / path));
  };
  return pageList(result.clips, [&](const Clip& clip) {
    PageValue fields = PageFields{{"scene", pageText(clip.scene)},
                                  {"own", clip.ownScene},
                                  {"failure", pageText(clip.failure)},
                                  {"file", pageLink(clip.file)},
                                  {"poster", posterOf(clip.poster)}};
    if (around.smallVideos.contains(clip.scene)) {
      fields.set("small", dataUrl("video/mp4", readFile(around.smallVideos.at(clip.scene))));
    }
    const auto twin = std::ranges::find(model.clips, clip.scene, &Clip::scene);
    if (twin != model.clips.end() && !clip.ownScene) {
      fields.set("model", PageFields{{"file", pageLink(model.folder + "/" + twin->file)},
                                     {"poster", posterOf(model.folder + "/" + twin->poster)}});
    }
    return fields;
  });
}

PageFields adjustmentFields(const Adjustment& change) {
  return {{"reason", pageText(change.reason)},
          {"points", (change.points < 0 ? "−" : "+") + showPoints(std::abs(change.points))}};
}

/// Says how the parts and the cap come to the score before its adjustments.
std::string capNote(const Result& result) {
  if (!result.cap) return {};
  double sum = 0;
  std::vector<std::string> terms;
  for (const PartResult& part : result.parts) {
    sum += part.score;
    if (part.score > 0) terms.push_back(showPoints(part.score));
  }
  const std::string cap = showPoints(*result.cap);
  if (terms.empty()) return fmt::format("The parts count up to a cap of {}.", cap);
  if (!result.firmParts.empty()) {
    return fmt::format(
        "Your parts come to {}. The cap is {}, and other parts do not make up for points lost in "
        "{}, so {} count.",
        showPoints(sum), cap, join(result.firmParts, ", "),
        showPoints(result.capped(*result.cap, &CheckResult::score)));
  }
  return fmt::format(
      "Your parts come to {}{}. The cap is {}, so {}.",
      terms.size() > 1 ? join(terms, " + ") + " = " : "", showPoints(sum), cap,
      sum > *result.cap + 1e-6 ? cap + " of those points count" : "every point counts");
}

/// Beside the failure that blocks it, a blocked check's own numbers would only distract, so it
/// comes last, with all but its plots folded away.
PageList failureFields(const Result& result) {
  PageList failures;
  for (const CheckResult& check : result.checks) {
    if (check.fellShort()) failures.push_back(checkFields(check));
  }
  const bool fold = !failures.empty();
  for (const CheckResult& check : result.checks) {
    if (check.status != CheckStatus::Blocked) continue;
    failures.push_back(checkFields(check));
    if (fold) failures.back().set("blockers", pageText(join(check.blockedBy, ", ")));
  }
  return failures;
}

PageFields remarkFields(const Remark& remark) {
  return {{"about", pageText(remark.place)},
          {"text", pageText(remark.text)},
          {"quote", pageText(trimmed(remark.quote))}};
}

PageFields mendFields(const LineEdit& edit) {
  return {{"about", pageText(fmt::format("{}, line {}", edit.file, edit.line))},
          {"before", pageText(edit.before)},
          {"after", pageText(edit.after)}};
}

PageFields fileFields(const std::string& file) {
  return {{"link", pageLink(file)}, {"label", pageText(fs::path(file).filename())}};
}

}  // namespace

std::string handoutPage(const Assignment& assignment) {
  return "docs/handouts/" + assignment.name + ".html";
}

std::string studentPage(const Result& result, const Assignment& assignment,
                        const Surroundings& around) {
  const bool stills = !around.stillsFolder.empty();
  PageList compileErrors = pageList(result.compileErrors, messageFields);
  if (!compileErrors.empty()) compileErrors.front().set("leads", true);
  const PageList failures = failureFields(result);
  const PageList files = stills ? PageList() : pageList(result.submittedFiles, fileFields);
  std::vector<std::string> pdfs = stills ? std::vector<std::string>() : result.submittedFiles;
  std::erase_if(pdfs, std::not_fn(isReportFile));
  const PageFields fields{
      {"script", stills ? PageValue(false) : PageValue(templateText("report.js"))},
      {"style", templateText("page.css")},
      {"assignment", pageText(assignment.fullTitle())},
      {"name", pageText(result.student.name)},
      {"student", pageText(result.student.id == result.student.name ? "" : result.student.id)},
      {"total", pageText(result.score ? showPoints(*result.score) : "")},
      {"outOf", showPoints(result.maxScore)},
      {"provisional", result.provisional},
      {"problem", pageText(result.problem)},
      {"graderFault", result.status == SubmissionStatus::GraderFault},
      {"comment", pageText(result.comment)},
      {"hasRemarks", !result.remarks.empty()},
      {"remarks", pageList(result.remarks, remarkFields)},
      {"hasMends", !result.mends.empty()},
      {"mends", pageList(result.mends, mendFields)},
      {"capNote", pageText(capNote(result))},
      {"adjustments", pageList(result.adjustments, adjustmentFields)},
      {"hasParts", !result.parts.empty()},
      {"parts", partFields(result, assignment)},
      {"compileErrors", compileErrors},
      {"handout", pageText(around.handout)},
      {"handoutInKit", handoutPage(assignment)},
      {"first", firstToFix(result, assignment)},
      {"hasFailures", !failures.empty()},
      {"failures", failures},
      {"secretSeed", !result.provenance.seed},
      {"hasClips", !result.clips.empty()},
      {"clips", clipFields(result, around)},
      {"stills", stills},
      {"hasLinks", !pdfs.empty() || !around.classPage.empty()},
      {"classPage", pageText(around.classPage)},
      {"pdfs", pageList(pdfs, fileFields)},
      {"hasFiles", !files.empty()},
      {"files", files},
      {"hasNotes", !result.notes.empty()},
      {"notes", pageList(result.notes, pageText)},
      {"version", pageText(result.provenance.graderVersion)},
      {"compiler", pageText(result.provenance.compilerVersion)},
      {"kit", pageText(result.kitRevision ? std::to_string(*result.kitRevision) : "")},
      {"hash", pageText(result.provenance.submissionHash.substr(0, 12))}};
  return fillTemplate("report.html", fields);
}

}  // namespace tumble
