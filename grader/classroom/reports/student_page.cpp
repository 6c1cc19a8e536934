#include "grader/classroom/reports/student_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/classroom/reports/page.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Maps a range of values to a range of places in the SVG's own units; see templates/plot.html.
struct Axis {
  double low, high;
  double start, end;

  double place(double value) const { return start + (end - start) * (value - low) / (high - low); }

  /// At 1, 2 or 5 times a power of ten apart.
  PageList ticks() const {
    const double power = std::pow(10, std::floor(std::log10((high - low) / 2.5)));
    const double digit = (high - low) / 2.5 / power;
    const double step = power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
    const double largest = std::max(std::abs(low), std::abs(high));
    const int digits = std::max(3, 1 + static_cast<int>(std::ceil(std::log10(largest / step))));
    PageList list;
    for (int n = 0; n < 10; ++n) {
      const double value = (std::ceil(low / step) + n) * step + 0.0;  // no negative zero
      if (!(value <= high + step / 1e6)) break;
      list.push_back(PageFields{{"at", fmt::format("{:.1f}", place(value))},
                                {"label", fmt::format("{:.{}g}", value, digits)}});
    }
    return list;
  }
};

/// A size, such as a gap, is never negative, so neither is its band.
bool isSize(const Plot& plot) {
  return std::ranges::all_of(
      plot.points, [](const PlotPoint& point) { return point.expected == 0 && point.actual >= 0; });
}

Axis valueAxis(const Plot& plot) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const PlotPoint& point : plot.points) {
    low = std::min({low, point.actual, point.expected - point.tolerance});
    high = std::max({high, point.actual, point.expected + point.tolerance});
  }
  if (isSize(plot)) low = 0;
  const double margin = std::max({0.08 * (high - low), 1e-5 * std::abs(high), 1e-12});
  return {low - margin, high + margin, 168, 8};
}

double excess(const PlotPoint& point) {
  return std::abs(point.actual - point.expected) - point.tolerance;
}

/// The markup of a <figure>: SVG, which needs no script and takes the page's colours. The plot must
/// have a point.
std::string plotFigure(const Plot& plot) {
  const Axis across{0, std::max(plot.points.back().time, 1e-9), 62, 350};
  const Axis up = valueAxis(plot);
  const auto at = [&](double time, double value) {
    return fmt::format("{:.1f},{:.1f} ", across.place(time), up.place(value));
  };
  const bool size = isSize(plot);
  std::string actual;
  std::string expected;
  std::string band;
  for (const PlotPoint& point : plot.points) {
    actual += at(point.time, point.actual);
    expected += at(point.time, point.expected);
    band.insert(0, at(point.time, size ? 0 : point.expected - point.tolerance));
    band += at(point.time, point.expected + point.tolerance);
  }
  const PlotPoint& worst = *std::ranges::max_element(plot.points, {}, excess);
  const bool hasBand = std::ranges::any_of(plot.points, &PlotPoint::tolerance);
  return fillTemplate(
      "plot.html",
      PageFields{{"quantity", pageText(plot.quantity)},
                 {"summary", fmt::format("Furthest off at {:.3g} s: expected {:.5g}, got {:.5g}.",
                                         worst.time, worst.expected, worst.actual)},
                 {"actual", actual},
                 {"expected", expected},
                 {"band", pageText(hasBand ? band : "")},
                 {"worstX", fmt::format("{:.1f}", across.place(worst.time))},
                 {"worstY", fmt::format("{:.1f}", up.place(worst.actual))},
                 {"times", across.ticks()},
                 {"values", up.ticks()}});
}

const char* toneOf(double score, double maxScore, bool attempted) {
  if (!attempted && score == 0) return "idle";
  return score >= maxScore - 1e-9 ? "good" : score > 0 ? "fair" : "poor";
}

PageValue checkFields(const CheckResult& check) {
  const bool passed = check.status == CheckStatus::Passed;
  const char* tone = passed ? "good" : check.fellShort() ? "poor" : "idle";
  std::string plots;
  for (const Plot& plot : check.plots) plots += plot.points.empty() ? "" : plotFigure(plot);
  return PageFields{{"id", check.id},
                    {"passed", passed},
                    {"plots", plots.empty() ? PageValue(false) : PageValue(plots)},
                    {"watch", pageText(check.watch)},
                    {"status", inWords(statusName(check.status))},
                    {"tone", check.status == CheckStatus::Blocked ? "fair" : tone},
                    {"score", showPoints(check.score)},
                    {"max", showPoints(check.maxScore)},
                    {"hidden", check.hidden},
                    {"place", pageText(check.place)},
                    {"message", pageText(trimmed(check.message))},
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
                             {"tone", toneOf(score, maxScore, result.attempts(task.id))},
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
                      {"attempted", result.attempts(part.id)},
                      {"tone", toneOf(part.score, part.maxScore, result.attempts(part.id))},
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
  const auto waiting = std::ranges::count_if(result.checks, [&](const CheckResult& other) {
    return std::ranges::count(other.blockedBy, check->task) > 0;
  });
  PageValue fields = checkFields(*check);
  fields.set("failed", failed);
  fields.set("title", assignment.taskOf(check->id).title);
  fields.set("waiting", pageText(waiting > 0 ? std::to_string(waiting) : ""));
  return fields;
}

std::string jpegUrl(const std::string& bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:image/jpeg;base64,";
  unsigned group = 0, bits = 0;  // the lowest `bits` bits of the group are still to be written
  for (const char byte : bytes) {
    group = group << 8 | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) url += digits[group >> (bits - 6) & 63];
  }
  if (bits > 0) url += digits[group << (6 - bits) & 63];
  return url + std::string((3 - bytes.size() % 3) % 3, '=');
}

/// Each video, beside the reference's of the same scene if there is one. With a `folder`, the
/// posters are read from there into the page.
PageList clipFields(const Result& result, const ModelVideos& model, const fs::path& folder) {
  const auto posterOf = [&](const std::string& path) {
    return folder.empty() ? pageLink(path) : jpegUrl(readFile(folder / path));
  };
  return pageList(result.clips, [&](const Clip& clip) {
    PageValue fields = PageFields{{"scene", pageText(clip.scene)},
                                  {"own", clip.ownScene},
                                  {"failure", pageText(clip.failure)},
                                  {"file", pageLink(clip.file)},
                                  {"poster", posterOf(clip.poster)}};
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

/// Says how parts of more than the cap come to the score.
std::string capNote(const Result& result) {
  double sum = 0;
  for (const PartResult& part : result.parts) sum += part.score;
  double counted = result.score.value_or(sum);
  for (const Adjustment& change : result.adjustments) counted -= change.points;
  if (sum < counted + 1e-6) return {};
  return fmt::format("The parts come to {}, of which {} count.", showPoints(sum),
                     showPoints(std::round(counted * 1e4) / 1e4));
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

PageFields fileFields(const std::string& file) {
  return {{"link", pageLink(file)}, {"label", pageText(fs::path(file).filename())}};
}

}  // namespace

std::string studentPage(const Result& result, const Assignment& assignment,
                        const ModelVideos& model, const fs::path& stillsFolder) {
  const bool stills = !stillsFolder.empty();
  const PageList failures = failureFields(result);
  const PageList files = stills ? PageList() : pageList(result.submittedFiles, fileFields);
  const PageFields fields{
      {"script", stills ? PageValue(false) : PageValue(templateText("report.js"))},
      {"style", templateText("page.css")},
      {"assignment", assignment.title},
      {"name", pageText(result.student.name)},
      {"student", pageText(result.student.id == result.student.name ? "" : result.student.id)},
      {"total", pageText(result.score ? showPoints(*result.score) : "")},
      {"outOf", showPoints(result.maxScore)},
      {"provisional", result.provisional},
      {"problem", pageText(result.problem)},
      {"graderFault", result.status == SubmissionStatus::GraderFault},
      {"comment", pageText(result.comment)},
      {"capNote", pageText(capNote(result))},
      {"adjustments", pageList(result.adjustments, adjustmentFields)},
      {"hasParts", !result.parts.empty()},
      {"parts", partFields(result, assignment)},
      {"compileErrors", pageList(result.compileErrors, pageText)},
      {"first", firstToFix(result, assignment)},
      {"hasFailures", !failures.empty()},
      {"failures", failures},
      {"secretSeed", !result.provenance.seed},
      {"hasClips", !result.clips.empty()},
      {"clips", clipFields(result, model, stillsFolder)},
      {"stills", stills},
      {"hasFiles", !files.empty()},
      {"files", files},
      {"hasNotes", !result.notes.empty()},
      {"notes", pageList(result.notes, pageText)},
      {"version", pageText(result.provenance.graderVersion)},
      {"compiler", pageText(result.provenance.compilerVersion)},
      {"hash", pageText(result.provenance.submissionHash.substr(0, 12))}};
  return fillTemplate("report.html", fields);
}

}  // namespace tumble
